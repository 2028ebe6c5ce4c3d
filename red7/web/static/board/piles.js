// Filling piles by tapping cards: choose a pile, then cards in the picker. Tapping a placed card takes it out.
import { card } from "../shared/cards.js";
import { button, fill, focusOn, make } from "../shared/dom.js";
import { Picker } from "../shared/picker.js";

export class PileEditor {
  #list = make("div.piles");
  #message = make("p#message", { role: "status" });
  #actions = make("div#actions");
  #picker = new Picker((name) => this.#add(name));
  #piles = [];
  #excluded = [];
  #active = null;

  element = make(
    "div#board.editor",
    this.#list,
    make("div#prompt", this.#message, this.#picker.element, this.#actions),
  );

  /** `onChange` hears of each card that is put in or taken out. */
  constructor(actions, onChange) {
    this.onChange = onChange;
    fill(this.#actions, actions);
  }

  /** A pile has a `label` and its `cards`, which are changed in place. It may have a `short` label,
   * a `size`, `tools` and `isDimmed`. */
  edit(piles, excluded = []) {
    this.#piles = piles;
    this.#excluded = excluded;
    this.#active =
      piles.find(({ label }) => label === this.#active?.label && !piles[0].size) ?? this.#firstUnfilled();
    this.draw();
  }

  get isFilled() {
    return !this.#firstUnfilled();
  }

  draw() {
    const focused = [...this.#list.querySelectorAll("button")].indexOf(document.activeElement);
    const placed = [...this.#piles.flatMap(({ cards }) => cards), ...this.#excluded];
    fill(
      this.#list,
      this.#piles.map((pile) => this.#pileView(pile)),
    );
    this.#picker.offer((name) => this.#active && !placed.includes(name));
    const { label, size, cards } = this.#active ?? {};
    const progress = size > 1 ? ` (${cards.length} of ${size})` : "";
    fill(
      this.#message,
      label ? `${label}: tap ${size === 1 ? "its card" : "its cards"}${progress}.` : "All set.",
    );
    const buttons = this.#list.querySelectorAll("button");
    if (focused >= 0) focusOn(buttons[Math.min(focused, buttons.length - 1)]);
  }

  #firstUnfilled() {
    return this.#piles.find(({ cards, size }) => cards.length < (size ?? Infinity));
  }

  #add(name) {
    const { cards, size } = this.#active;
    if (cards.length === size) cards.pop();
    cards.push(name);
    if (cards.length === size) this.#active = this.#firstUnfilled();
    this.draw();
    this.onChange();
    this.#list.querySelector(".active")?.scrollIntoView({ block: "nearest" });
    if (!this.#active) focusOn(this.#actions.firstChild);
  }

  #pileView(pile) {
    const choose = () => {
      this.#active = pile;
      this.draw();
    };
    const placed = pile.cards.map((name, index) => {
      const remove = () => {
        pile.cards.splice(index, 1);
        choose();
        this.onChange();
      };
      const element = card(name, { onTap: remove });
      element.ariaLabel = `Take out ${element.ariaLabel}`;
      return element;
    });
    const name = button(pile.short ?? pile.label, choose, ".pile-name", {
      "aria-label": pile.label,
      "aria-pressed": pile === this.#active,
    });
    const onclick = (event) => !event.target.closest("button") && choose();
    const style = `${pile === this.#active ? ".active" : ""}${pile.size === 1 ? ".single" : ""}${pile.isDimmed ? ".dimmed" : ""}`;
    return make(
      `div.slot${style}`,
      { onclick },
      make("div.slot-head", name, pile.tools?.()),
      make("div.cards", placed),
    );
  }
}
