// Keeps every file of one release, and answers from them. The build puts RELEASE above this line.
// A new release waits until it is whole, and then until the user asks for it or has closed the site.
// It never touches the games, which are in IndexedDB.
/* global RELEASE */

const { scope } = self.registration;
const FAMILY = `red7 ${scope} `; // other copies of the site may share the origin
const CACHE = FAMILY + RELEASE.version;

async function fetched(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(`${path} could not be fetched: ${response.status}`);
  return response;
}

async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetched("./", { cache: "reload" });
  if (!(await page.clone().text()).includes(RELEASE.version)) throw new Error("the page is of another release");
  // These are named after their content, so an earlier release may already have them.
  const named = Object.entries(RELEASE.checksums).map(async ([path, integrity]) => {
    const checked = () => fetched(path, { integrity }).catch(() => fetched(path, { integrity, cache: "reload" }));
    await cache.put(path, (await caches.match(path)) ?? (await checked()));
  });
  const others = RELEASE.others.map(async (path) => cache.put(path, await fetched(path, { cache: "reload" })));
  await Promise.all([cache.put("./", page), ...named, ...others]);
}

async function activate() {
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const path = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
