// The address is #/screen?name=value, and holds all that a link needs.

export function addressOf(name, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  const query = String(new URLSearchParams(given)).replace(/%(2F|3A|3F)/g, decodeURIComponent);
  return `#/${name}${query && "?"}${query}`;
}

export function currentAddress() {
  const [, name, query] = location.hash.match(/^#?\/?(\w*)\??(.*)$/);
  return { name, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function onAddress(listener) {
  addEventListener("hashchange", listener);
}

/** For a screen that already shows this. */
export function setAddress(name, parameters) {
  history.replaceState(null, "", addressOf(name, parameters));
}

/** Shows the screen afresh, even if the address stays the same. */
export function go(name, parameters, { replaces = false } = {}) {
  const address = addressOf(name, parameters);
  if (replaces || address === location.hash) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
