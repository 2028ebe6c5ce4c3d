// Shows the screen that the address names. A screen has an `element`, and `show(parameters, signal)`.
import { byId, fill } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";
import { addressOf, currentAddress, onAddress } from "./address.js";
import { analyseScreen } from "./analyse.js";
import { coachScreen } from "./coach.js";
import { drillsScreen } from "./drills.js";
import { gamesScreen } from "./games.js";
import { clearNotice, showNotice } from "./notice.js";
import { playScreen } from "./play.js";
import { puzzlesScreen } from "./puzzles.js";
import { reviewScreen } from "./review.js";
import { ServerError } from "./server.js";
import { setupScreen } from "./setup.js";
import { tableScreen } from "./table.js";

const SCREENS = new Map([
  ["analyse", analyseScreen()],
  ["setup", setupScreen()],
  ["table", tableScreen()],
  ["play", playScreen()],
  ["review", reviewScreen()],
  ["coach", coachScreen()],
  ["drills", drillsScreen()],
  ["games", gamesScreen()],
  ["puzzles", puzzlesScreen()],
]);
const TABS = { setup: "analyse", drills: "coach" }; // of the screens that have none of their own
let visit = new AbortController();

function markTab(name) {
  for (const tab of document.querySelectorAll("[data-tab]")) {
    const isCurrent = tab.dataset.tab === (TABS[name] ?? name);
    tab.setAttribute("aria-current", isCurrent && "page");
    if (isCurrent) document.title = `${tab.innerText} · Red7`;
    // So that a tab returns to where it was. The coach's is the way back from its drills.
    if (isCurrent && name !== "drills") tab.href = location.hash || tab.href;
  }
}

function showScreen() {
  // Dropping a request is what stops its search on the server.
  visit.abort();
  visit = new AbortController();
  const { name, parameters } = currentAddress();
  const screen = SCREENS.get(name) ?? SCREENS.get("analyse");
  clearNotice();
  keep("screen", name);
  markTab(SCREENS.has(name) ? name : "analyse");
  if (!screen.element.isConnected) {
    fill(byId("screen"), screen.element);
    scrollTo(0, 0);
  }
  screen.show(parameters, visit.signal);
}

// A request that fails or is dropped ends whatever was waiting for it, and is reported here.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof ServerError) showNotice(reason.message, reason.mayPass && showScreen);
  if (reason instanceof ServerError || reason?.name === "AbortError") event.preventDefault();
});

// The token is now in a cookie, and must not travel with a copied link. A phone that scans a new one goes
// back to its game.
if (location.search) {
  const resumed = ["table", "play"].includes(recall("screen")) ? addressOf(recall("screen")) : "";
  history.replaceState(null, "", location.pathname + (location.hash || resumed));
}
onAddress(showScreen);
// A screen that failed to open gets another try from its own tab.
for (const tab of document.querySelectorAll("[data-tab]"))
  tab.addEventListener("click", () => tab.hash === location.hash && showScreen());
showScreen();
