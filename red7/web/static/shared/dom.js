// Building elements. A string always becomes text, never markup.

const SVG = document.querySelector("svg").namespaceURI;

export const byId = (id) => document.getElementById(id);
export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Children may be nested lists, and those that are false, null or empty are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

function dress(element, selector, children) {
  for (const [, sign, name] of selector.matchAll(/([.#])([\w-]+)/g)) {
    if (sign === "#") element.id = name;
    else element.classList.add(name);
  }
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") || value || value === 0) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** As in make("p#note.faint", { role: "status" }, "text"); the attributes may be left out. */
export function make(selector, ...children) {
  return dress(document.createElement(selector.match(/^\w+/)[0]), selector, children);
}

export function makeSvg(selector, ...children) {
  return dress(document.createElementNS(SVG, selector.match(/^\w+/)[0]), selector, children);
}

export function button(label, onclick, style = "", attributes = {}) {
  return make(`button${style}`, { type: "button", onclick, ...attributes }, label);
}

export function focusOn(element) {
  element?.focus({ preventScroll: true });
}

/** Calls the action named by a plain key press, unless the user is typing or the element is off the page. */
export function onKeys(element, actions) {
  addEventListener("keydown", (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const isElsewhere = !element.isConnected || event.target.closest?.("input, select, textarea, dialog");
    if (isModified || isElsewhere || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
