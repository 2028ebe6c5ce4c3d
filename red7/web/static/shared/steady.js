// A control that appears under the pointer waits a moment, so that a double click cannot press it too.

const HOLD_MS = 350;
const CONTROLS = "button, a, summary";

let pointer = null;
let underPointer = null;
let lastPressed = null;

function controlUnderPointer() {
  return pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest(CONTROLS);
}

function trackPointer(event) {
  pointer = { x: event.clientX, y: event.clientY };
  underPointer = event.target.closest?.(CONTROLS);
}

function holdNewcomer() {
  const control = controlUnderPointer();
  if (control && control !== underPointer) {
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => control.removeAttribute("aria-disabled"), HOLD_MS);
  }
  underPointer = control;
}

function screenClick(event) {
  const control = event.target.closest?.(CONTROLS);
  if (!event.detail) return; // from the keyboard
  // A slow double click outlasts the hold, but the browser still counts it as one.
  const isEcho =
    event.detail > 1 && control !== lastPressed?.control && control?.contains(elementAt(lastPressed));
  if (isEcho || control?.getAttribute("aria-disabled")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastPressed = { control, x: event.clientX, y: event.clientY };
  }
}

function elementAt(point) {
  return point && document.elementFromPoint(point.x, point.y);
}

function screenKey(event) {
  pointer = null;
  if (event.repeat && event.key === "Enter") event.preventDefault(); // the focus moves on, too
}

addEventListener("pointermove", trackPointer, true);
addEventListener("pointerdown", trackPointer, true);
addEventListener("click", screenClick, true);
addEventListener("keydown", screenKey, true);
new MutationObserver(holdNewcomer).observe(document.body, { childList: true, subtree: true });
