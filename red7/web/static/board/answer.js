// The engine's answer for a position, which appears at once and then deepens.
import { card } from "../shared/cards.js";
import { button, fill, focusOn, make } from "../shared/dom.js";
import { ask } from "./server.js";

const UNASKED_STAGES = 2; // and one more on request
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
  #foot = make("div.stack");
  #why = make("section#why.panel");
  #reads = make("section#reads.panel");
  #moves = make("section.panel", make("h3", "Every move, best first"), this.#list, this.#foot);

  rows = [];
  verdict = make("div#verdict.verdict", { role: "status" });
  details = [this.#why, this.#moves, this.#reads];

  /** `onChoose` gets a row that is pressed, and `onChange` hears of each deeper answer. */
  constructor(onChoose, onChange = () => {}) {
    Object.assign(this, { onChoose, onChange });
    this.#moves.hidden = true;
  }

  /** For a position that needs no search. */
  tell(headline, tone) {
    this.#draw({ headline, tone });
    this.verdict.dataset.state = "done";
  }

  async search(round, signal, stages = UNASKED_STAGES) {
    this.#buttons.clear();
    this.rows = [];
    this.#list.inert = true; // its moves are those of the last position
    this.verdict.dataset.state = "searching";
    try {
      let answer = await ask("first-answer", round, signal);
      for (let stage = 1; stage <= stages && !answer.isFinal; stage += 1) {
        this.#draw(answer);
        answer = await ask("answer", { ...round, stage }, signal);
      }
      this.#draw(answer);
      if (!answer.isFinal)
        this.#foot.append(button("Search longer", () => this.#searchLonger(round, signal)));
    } catch (error) {
      if (!signal.aborted && !this.rows.length) this.#draw({ headline: "No answer." });
      throw error;
    } finally {
      if (!signal.aborted) this.verdict.dataset.state = "done";
    }
  }

  async #searchLonger(round, signal) {
    this.verdict.dataset.state = "searching";
    this.#foot.lastChild.disabled = true;
    this.#draw(await ask("answer", { ...round, stage: UNASKED_STAGES + 1 }, signal));
    this.verdict.dataset.state = "done";
  }

  #draw({
    headline,
    detail,
    tone,
    doom,
    why = [],
    othersDoomed = [],
    rows = [],
    line = [],
    reads = [],
    depth,
    model,
  }) {
    const notes = [doom && doom !== headline && headline, detail, ...othersDoomed].filter(Boolean);
    this.rows = rows;
    this.verdict.className = `verdict ${tone ?? ""}`;
    fill(this.verdict, make("h2", doom ?? headline), make("p", notes.join(" ")));
    fill(
      this.#why,
      why.length > 0 && [
        make("h3", "Why it is lost"),
        make(
          "ul",
          why.map((each) => make("li", each)),
        ),
      ],
    );
    fill(
      this.#reads,
      reads.length > 0 && [make("h3", "What they probably hold (estimates)"), reads.map(readView)],
    );
    fill(
      this.#foot,
      line.length > 1 && make("p", `Best line: ${line.join("  ")}`),
      make("p.faint", depth, " ", model),
    );
    this.#moves.hidden = !rows.length;
    this.#drawRows(FIRST_ROWS);
    this.onChange();
  }

  #drawRows(most) {
    const focused = this.#list.contains(document.activeElement) && document.activeElement;
    const more =
      this.rows.length > most && button(`Show all ${this.rows.length}`, () => this.#drawRows(Infinity));
    fill(
      this.#list,
      this.rows.slice(0, most).map((row, rank) => this.#rowButton(row, rank)),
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
    const name = make(
      "span",
      make("b", row.move),
      " ",
      make("span.faint", row.words),
      make("div.faint", row.detail),
    );
    return fill(element, name, make(`span.worth${row.tone ? `.${row.tone}` : ""}`, row.worth));
  }
}
