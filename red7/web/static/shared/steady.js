// A control that appears under the pointer waits a moment, so that a double click cannot press it too.

const HOLD_MS = 350;
const FINGER_PX = 16;
const CONTROLS = "button, a, summary";

let pointer = null;
let underPointer = null;
let lastPressed = null;

function controlUnderPointer() {
  return pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest(CONTROLS);
}

function trackPointer(event) {
  pointer = { x: event.clientX, y: event.clientY, isFinger: event.pointerType === "touch" };
  underPointer = event.target.closest?.(CONTROLS);
}

/** Also for a control that has just moved, since a finger may be on its way to what was there. */
export function hold(control) {
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => control.removeAttribute("aria-disabled"), HOLD_MS);
}

function holdNewcomer() {
  const control = controlUnderPointer();
  if (control && control !== underPointer) hold(control);
  underPointer = control;
}

function screenClick(event) {
  const control = event.target.closest?.(CONTROLS);
  if (!event.detail) return; // from the keyboard
  if (isEcho(event, control) || control?.getAttribute("aria-disabled")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastPressed = { control, x: event.clientX, y: event.clientY, ...pointer, time: event.timeStamp };
  }
}

/** Whether this is the second half of a double click, and has met another control than the first. */
function isEcho(event, control) {
  if (!control || !lastPressed || control === lastPressed.control) return false;
  const { x, y, time } = lastPressed;
  // A slow double click outlasts the hold, but the browser still counts it as one.
  const isSecond = event.detail > 1;
  if (isSecond && control.contains(document.elementFromPoint(x, y))) return true;
  // The browser gives a tap that just misses a control to that control, though it was never under the finger.
  const isSameSpot = pointer?.isFinger && Math.hypot(pointer.x - x, pointer.y - y) < FINGER_PX;
  return isSameSpot && (isSecond || event.timeStamp - time < HOLD_MS);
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
