// All 49 cards in a fixed grid, a colour to a row, for naming a card that is not on the table.
import { card, RULES } from "./cards.js";
import { focusOn, make } from "./dom.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7];
const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -NUMBERS.length, ArrowDown: NUMBERS.length };

export class Picker {
  constructor(onPick) {
    const names = [...RULES.keys()].flatMap((letter) => NUMBERS.map((number) => letter + number));
    this.cards = names.map((name) => card(name, { onTap: onPick, isCropped: true }));
    const attributes = { role: "group", "aria-label": "Cards; the arrow keys move among them" };
    this.element = make("div.picker", { ...attributes, onkeydown: (event) => this.#walk(event) }, this.cards);
  }

  /** The grid is one stop for the Tab key. */
  offer(isOffered) {
    const focused = this.cards.indexOf(document.activeElement);
    for (const each of this.cards) each.disabled = !isOffered(each.dataset.card);
    const stop = [...this.cards.slice(Math.max(focused, 0)), ...this.cards].find((each) => !each.disabled);
    this.#stopAt(stop);
    if (focused >= 0) focusOn(stop);
  }

  #stopAt(stop) {
    for (const each of this.cards) each.tabIndex = each === stop ? 0 : -1;
  }

  #walk(event) {
    const stride = ARROW_STEPS[event.key];
    if (!stride) return;
    event.preventDefault();
    event.stopPropagation();
    let at = this.cards.indexOf(event.target) + stride;
    while (this.cards[at]?.disabled) at += stride;
    if (!this.cards[at]) return;
    this.#stopAt(this.cards[at]);
    this.cards[at].focus();
  }
}
