// Starts the service worker, says whether the site works offline, and offers an update.
import { button, byId, fill } from "../shared/dom.js";

const UNSAVED = "Not saved for offline use yet.";
const say = (...words) => fill(byId("offline"), words);

function describe({ active, installing, waiting }) {
  if (active && waiting) say("A new version is ready. Your games are kept.", button("Update", () => waiting.postMessage("")));
  else if (active?.state === "activated") say("Ready to work offline.");
  else if (active || installing || waiting) say("Saving the engine for offline use…");
  else say(UNSAVED);
}

function watch(registration) {
  const { active, installing, waiting } = registration;
  for (const worker of [active, installing, waiting]) if (worker) worker.onstatechange = () => watch(registration);
  describe(registration);
}

// An update removes the files that this page would go on to fetch. The address and the store hold its state.
let controller = navigator.serviceWorker?.controller;
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (controller) location.reload();
  ({ controller } = navigator.serviceWorker);
});

async function register() {
  let registration;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    say(isSecureContext ? UNSAVED : "To work offline, the site needs an https address.");
    return;
  }
  registration.onupdatefound = () => watch(registration);
  watch(registration);
  if (registration.active) registration.update().catch(() => {}); // it fails offline
}

/** It tries again whenever the page comes back, since an installed app may stay open for weeks. */
export function keepOffline() {
  document.addEventListener("visibilitychange", () => document.hidden || register());
  addEventListener("online", register);
  register();
}
