// Showing a card. The pictures are the page's <symbol>s, which red7/web/cards.py draws.
import { button, byId, make, makeSvg } from "./dom.js";

export const vocabulary = JSON.parse(byId("vocabulary").textContent);
export const CARD_WORDS = new Map(vocabulary.cards);
export const RULES = new Map(vocabulary.rules.map(([letter, words, colour]) => [letter, { words, colour }]));

/** The names in a text such as "R7G2??". */
export function cardsIn(text) {
  return text.match(/\w\d|\?/g) ?? [];
}

export function picture(symbol, isCropped = false) {
  const face = makeSvg("use", { href: `#${symbol}`, width: 44, height: 62 });
  return makeSvg("svg", { viewBox: isCropped ? "0 1 44 39" : "0 0 44 62", "aria-hidden": true }, face);
}

/** With `onTap` it is a button. A cropped card shows only its letter and number. */
export function card(name, { onTap, isMatching = false, isCropped = false } = {}) {
  const label = (CARD_WORDS.get(name) ?? "hidden card") + (isMatching ? ", matching" : "");
  const style = `.card${isMatching ? ".matching" : ""}${isCropped ? ".cropped" : ""}${name === "?" ? ".back" : ""}`;
  const face = picture(name === "?" ? "card-back" : `card-${name}`, isCropped);
  const attributes = { "aria-label": label, "data-card": name };
  if (onTap) return button(face, () => onTap(name), style, attributes);
  return make(`span${style}`, { role: "img", ...attributes }, face);
}
