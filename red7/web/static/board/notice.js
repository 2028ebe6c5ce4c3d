// The one place where a failure is told.
import { button, byId, fill, make } from "../shared/dom.js";

export const sentence = (message) => message[0].toUpperCase() + message.slice(1);

export function clearNotice() {
  fill(byId("notice"));
}

export function showNotice(message, retry) {
  fill(
    byId("notice"),
    make("p", sentence(message)),
    retry && button("Try again", retry),
    button("Dismiss", clearNotice),
  );
}
