// The engine's answer for a position, which appears at once and then deepens.
import { card } from "../shared/cards.js";
import { button, fill, focusOn, make } from "../shared/dom.js";
import { hold } from "../shared/steady.js";
import { ask } from "./server.js";

const LONGEST_STAGE = 3; // which runs only on request
const FIRST_ROWS = 200;

function readView({ title, likely, unlikely }) {
  const row = (label, pairs) => [
    make("div.label", label),
    make(
      "div.read",
      pairs.map(([name, chance]) => make("span", card(name, { isCropped: true }), chance)),
    ),
  ];
  return make("div", make("p", title), row("likeliest", likely), row("least likely", unlikely));
}

export class Answer {
  #buttons = new Map(); // by move: a row that stays must not change under a finger
  #list = make("div#moves.moves");
  #moves = make("section.panel", { hidden: true }, make("h3", "Every move, best first"), this.#list);
  #notes = make("div.stack");
  #further; // the stages that the button below runs
  #longer = button("", () => this.#deepen(this.#further), "", { hidden: true });
  #foot = make("section#depth.panel", { hidden: true }, this.#notes, this.#longer);
  #because = make("section#because.panel", { hidden: true, tabindex: 0, "aria-label": "Why" });
  #why = make("section#why.panel");
  #reads = make("section#reads.panel");
  #rows = [];
  #round;
  #visit;
  #running = new AbortController();
  #isFinal = true;

  verdict = make("div#verdict.verdict", { role: "status" });
  details = [this.#because, this.#moves, this.#foot, this.#why, this.#reads];

  /**
   * `onChoose` gets a row that is pressed, and `onChange` hears of a new `best`. A steady answer comes once
   * and then stays, where the usual one comes at once and deepens.
   */
  constructor(onChoose, { onChange = () => {}, isSteady = false } = {}) {
    Object.assign(this, { onChoose, onChange, isSteady });
  }

  get best() {
    const mayChange = this.isSteady && this.verdict.dataset.state === "searching";
    return mayChange || this.#list.inert ? undefined : this.#rows[0];
  }

  /** The position is about to change, so its moves must not be pressed. */
  stop() {
    this.#running.abort();
    this.#list.inert = true;
    this.#longer.disabled = true;
  }

  /** The position stayed after all. */
  resume(signal) {
    this.#visit = signal;
    this.#list.inert = false;
    this.#settle();
  }

  /** For a position that needs no search. */
  tell(headline, tone) {
    this.stop();
    this.#draw({ headline, tone, isFinal: true });
    this.#settle();
  }

  search(round, signal) {
    [this.#round, this.#visit] = [round, signal];
    this.stop();
    this.#buttons.clear();
    if (this.isSteady) this.#draw({ headline: "Thinking…" });
    return this.#deepen(this.isSteady ? [1] : [0, 1, 2]);
  }

  async #deepen(stages) {
    const [running, visit] = [(this.#running = new AbortController()), this.#visit];
    visit.addEventListener("abort", () => running.abort(), { signal: running.signal });
    this.verdict.dataset.state = "searching";
    this.#longer.disabled = true;
    this.onChange();
    try {
      for (const stage of stages) {
        this.#draw(await ask(stage ? "answer" : "first-answer", { ...this.#round, stage }, running.signal));
        if (this.#isFinal) break;
      }
    } catch (error) {
      const hasNone = this.#list.inert || (this.isSteady && stages[0] < LONGEST_STAGE);
      if (!running.signal.aborted && hasNone) {
        this.#draw({ headline: "No answer." });
        this.#offerFurther("Search again", stages);
      }
      throw error;
    } finally {
      if (!running.signal.aborted) this.#settle();
    }
  }

  #offerFurther(label, stages) {
    this.#longer.textContent = label;
    this.#further = stages;
  }

  #settle() {
    this.verdict.dataset.state = "done";
    this.#longer.disabled = false;
    this.onChange();
  }

  #draw({ headline, detail, tone, because, why = [], notes = [], rows = [], reads = [], isFinal = false }) {
    const oldRanks = new Map(this.#list.inert ? [] : this.#rows.map(({ move }, rank) => [move, rank]));
    [this.#rows, this.#isFinal] = [rows, isFinal];
    this.verdict.className = `verdict ${tone ?? ""}`;
    fill(this.verdict, make("h2", headline), make("p", detail));
    fill(this.#because, make(because ? "p" : "p.faint", because || "The reasons follow the search."));
    this.#because.hidden = !rows.length || because === "";
    const reasons = why.map((each) => make("li", each));
    fill(this.#why, why.length > 0 && [make("h3", "Why it is lost"), make("ul", reasons)]);
    fill(
      this.#reads,
      reads.length > 0 && [make("h3", "What they probably hold (estimates)"), reads.map(readView)],
    );
    fill(
      this.#notes,
      notes.map((each) => make("p", each)),
    );
    this.#offerFurther("Search longer", [LONGEST_STAGE]);
    this.#longer.hidden = isFinal;
    this.#foot.hidden = isFinal && !notes.length;
    this.#moves.hidden = !rows.length;
    this.#drawRows(FIRST_ROWS);
    const moved = rows.slice(0, FIRST_ROWS).filter(({ move }, rank) => (oldRanks.get(move) ?? rank) !== rank);
    for (const { move } of moved) hold(this.#buttons.get(move));
  }

  #drawRows(most) {
    const focused = this.#list.contains(document.activeElement) && document.activeElement;
    const more =
      this.#rows.length > most && button(`Show all ${this.#rows.length}`, () => this.#drawRows(Infinity));
    fill(
      this.#list,
      this.#rows.slice(0, most).map((row, rank) => this.#rowButton(row, rank)),
      more,
    );
    this.#list.inert = false;
    if (focused) focusOn(focused.isConnected ? focused : this.#list.firstChild);
  }

  #rowButton(row, rank) {
    const element =
      this.#buttons.get(row.move) ?? button("", () => this.onChoose(row), ".move", { "data-move": row.move });
    this.#buttons.set(row.move, element);
    element.classList.toggle("best", rank === 0);
    element.style.setProperty("--chance", `${100 * row.chance}%`);
    const name = make("span", make("b", row.move), " ", make("span.faint", row.words));
    const worth = make(`span.worth${row.tone ? `.${row.tone}` : ""}`, row.worth);
    return fill(element, name, worth, row.detail && make("span.faint.figures", row.detail));
  }
}
