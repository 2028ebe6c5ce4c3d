// The table with its prompt, and entering a move on it: tap a card, then where it goes.
// It knows no rules. The steps come from red7/web/entry.py.
import "./steady.js";
import { CARD_WORDS, cardsIn, vocabulary } from "./cards.js";
import { button, fill, focusOn, make, onKeys } from "./dom.js";
import { Picker } from "./picker.js";
import { drawTable } from "./table.js";

export class MoveEntry {
  #table = make("div#table");
  #message = make("p#message", { role: "status" });
  #actions = make("div#actions");
  #picker = new Picker((name) => this.#onPick(name));
  #tray = make("div.tray");
  #prompt = make("div#prompt", this.#message, this.#tray, this.#actions);
  #asked = null;
  #path = []; // the steps taken in this turn
  #selected = null;
  #drawing = null; // a move that waits for the name of the card it drew

  element = make("div#board", this.#table, this.#prompt);
  /** Passed to drawTable: `you` and `seatTool`. */
  look = {};

  constructor() {
    onKeys(this.element, { Escape: () => this.#back() });
  }

  /** Shows a table on which no move can be made. */
  show(table) {
    this.#asked = null;
    this.#keepingFocus(() => {
      drawTable(this.#table, table, this.look);
      fill(this.#tray);
    });
  }

  say(message, tone = "", actions = []) {
    this.#keepingFocus(() => {
      this.#prompt.className = tone;
      this.#message.textContent = message;
      fill(this.#actions, actions);
    });
  }

  /**
   * `onMove` gets the move's text. `fetchStep` gives a step that `first` only names. With `drawable`, the
   * user names which of those cards is drawn. `extras` makes more buttons for the start of the turn.
   * `refusal` is what to say of a card with no choices, where the steps leave legal moves out.
   */
  ask(first, { onMove, fetchStep, drawable, mayDrawAtRandom, extras, refusal, message, tone }) {
    this.#asked = { onMove, fetchStep, drawable, mayDrawAtRandom, extras, refusal };
    this.#path = [first];
    this.#offer(message, tone);
  }

  /** Makes a whole move, as if it had been tapped in. */
  finish({ move, draws }) {
    if (!this.#asked) return;
    const { onMove, drawable, mayDrawAtRandom } = this.#asked;
    if (!draws || !drawable) {
      this.#asked = null;
      onMove(move);
      return;
    }
    const names = cardsIn(drawable);
    const random = () => this.#onPick(names[Math.floor(Math.random() * names.length)]);
    this.#drawing = move;
    this.#mark(null, []);
    this.#showPicker((name) => names.includes(name));
    const actions = [
      mayDrawAtRandom && button("A random card", random),
      button("Cancel", () => this.#back(), ".retreat"),
    ];
    this.say("Which card is drawn?", "", actions);
    this.#revealPrompt();
    this.focus();
  }

  /** Whether a move is asked for, and nothing of it is tapped yet. */
  get isAtStart() {
    return Boolean(this.#asked) && this.#path.length === 1 && !this.#selected && !this.#drawing;
  }

  /** Takes no more taps, as the table is about to change. */
  suspend() {
    this.#asked = null;
  }

  highlight(names) {
    for (const name of names) this.#cardButton(name)?.classList.add("hinted");
  }

  focus() {
    const wanted = ['.picker [tabindex="0"]', "#table .usable", "#table button.card", "#actions button"];
    focusOn(wanted.map((selector) => this.element.querySelector(selector)).find(Boolean));
  }

  get #step() {
    return this.#path.at(-1);
  }

  #cardButton(name) {
    return this.element.querySelector(`button[data-card="${name}"]:enabled`);
  }

  #keepingFocus(change) {
    const hadFocus = this.element.contains(document.activeElement);
    change();
    if (!hadFocus || this.element.contains(document.activeElement)) return;
    // The message holds the focus while there is nothing to press.
    this.#message.tabIndex = -1;
    focusOn(this.#message);
  }

  /** For a screen too small to hold the whole board. */
  #revealPrompt() {
    this.#prompt.scrollIntoView({ block: "nearest" });
  }

  #showPicker(isOffered) {
    this.#picker.offer(isOffered);
    if (!this.#tray.firstChild) fill(this.#tray, this.#picker.element);
  }

  #turnButtons() {
    const isBegun = this.#path.length > 1;
    const endings = this.#step.endings.map((ending) =>
      button(ending.label, () => this.finish(ending), isBegun && !ending.passes ? ".primary" : ""),
    );
    return [endings, isBegun ? button("Take back", () => this.#back(), ".retreat") : this.#asked.extras?.()];
  }

  #offer(message = this.#step.prompt, tone = "") {
    const { table, cards } = this.#step;
    const hadFocus = this.element.contains(document.activeElement);
    this.#selected = this.#drawing = null;
    drawTable(this.#table, table, { ...this.look, targets: cards, onTap: (name) => this.#select(name) });
    const onTable = new Map(
      [...this.#table.querySelectorAll("button.card")].map((each) => [each.dataset.card, each]),
    );
    if (this.#path.length > 1)
      for (const name of Object.keys(cards)) onTable.get(name)?.classList.add("usable");
    const isUnseen = (name) => name in cards && !onTable.has(name);
    if (Object.keys(cards).some(isUnseen)) this.#showPicker(isUnseen);
    else fill(this.#tray);
    this.#mark(null, []);
    this.say(message, tone, this.#turnButtons());
    if (!hadFocus) return;
    if (Object.keys(cards).length) this.focus();
    else focusOn(this.#actions.firstChild);
  }

  #onPick(name) {
    if (!this.#asked) return undefined;
    if (this.#drawing) return this.finish({ move: `${this.#drawing}(${name})` });
    const choices = this.#step.cards[name];
    return this.#path.length > 1 && choices.length === 1 ? this.#advance(choices[0]) : this.#select(name);
  }

  #select(name) {
    if (!this.#asked) return;
    if (this.#drawing) this.#offer();
    const [choices, words] = [this.#step.cards[name] ?? [], CARD_WORDS.get(name)];
    this.#mark(choices.length ? name : null, choices);
    if (!choices.length) {
      const why = this.#asked.refusal ?? vocabulary.unusable.replace("{card}", words);
      this.say(this.#step.acting ? this.#step.prompt : why, "", this.#turnButtons());
      return;
    }
    const actions = choices.map((choice) => button(choice.label, () => this.#advance(choice), ".primary"));
    this.say(`Where does ${words} go?`, "", [actions, button("Cancel", () => this.#back(), ".retreat")]);
    this.#revealPrompt();
    focusOn(actions[0]);
  }

  /** Lifts a card, and lights the places that it can go to. Those repeat the prompt's buttons, for a pointer. */
  #mark(name, choices) {
    this.#selected = name;
    for (const each of this.element.querySelectorAll("button.card")) {
      each.setAttribute("aria-pressed", each.dataset.card === name);
    }
    for (const each of this.#table.querySelectorAll(".drop")) each.remove();
    for (const choice of choices) {
      const drop = button("", () => this.#advance(choice), ".drop", { tabindex: -1, "aria-hidden": true });
      this.#table.querySelector(`[data-place=${choice.place}]`)?.append(drop);
    }
  }

  async #advance(choice) {
    const [asked, from] = [this.#asked, this.#step];
    if (!asked) return;
    const step = choice.step ?? (await asked.fetchStep(choice.soFar));
    if (asked !== this.#asked || from !== this.#step) return;
    if (step.ends) return this.finish(step.ends);
    this.#path.push(step);
    this.#offer();
  }

  #back() {
    if (!this.#asked) return;
    const selected = this.#selected;
    if (!selected && !this.#drawing && this.#path.length > 1) this.#path.pop();
    this.#offer();
    focusOn(this.#cardButton(selected));
  }
}
