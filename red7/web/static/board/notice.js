// The one place where a failure is told.
import { button, byId, fill, make } from "../shared/dom.js";

export function clearNotice() {
  fill(byId("notice"));
}

export function showNotice(message, retry) {
  const sentence = message[0].toUpperCase() + message.slice(1);
  fill(
    byId("notice"),
    make("p", sentence),
    retry && button("Try again", retry),
    button("Dismiss", clearNotice),
  );
}
