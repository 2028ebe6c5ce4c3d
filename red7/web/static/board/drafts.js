// What is tapped in but is no game yet, kept in the browser for each of the latest few subjects.
import { keep, recall } from "../shared/storage.js";

const MOST_SUBJECTS = 30;

export function recallFor(name, subject) {
  return new Map(recall(name, [])).get(subject);
}

/** With no value, forgets it. */
export function keepFor(name, subject, value) {
  const others = recall(name, []).filter(([each]) => each !== subject);
  keep(name, value ? [...others, [subject, value]].slice(-MOST_SUBJECTS) : others);
}

/** So that a tab never writes an old draft over a newer one. */
export function onChangeElsewhere(name, element, listener) {
  addEventListener("storage", ({ key }) => key === `red7-${name}` && element.isConnected && listener());
}
