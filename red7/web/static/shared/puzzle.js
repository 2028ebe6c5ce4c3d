// Playing one puzzle. Every table and reply comes with its data, from red7/web/puzzles.py.
import { CARD_WORDS } from "./cards.js";
import { button, fill, focusOn, isStill, make } from "./dom.js";
import { MoveEntry } from "./entry.js";

const REPLY_MS = 1000;

export class PuzzlePlayer {
  #entry = new MoveEntry();
  #task = make("h2#task", { tabindex: -1 });
  #details = make("p#details.faint");
  #instructions = make("p#instructions");
  #log = make("ol#log.log", { "aria-label": "Moves so far" });
  #explanation = make("section#explanation", { "aria-label": "The solution explained" });
  #themes = make("dl#themes");
  #hintButton = button("Hint", () => this.#hint());
  #puzzle;
  #turn; // the index of the step being asked
  #frames; // the moves made so far
  #hints;
  #timer;

  /** `onResult` hears "hinted", "failed", "revealed" or "solved". `ending` gives the last words and button. */
  constructor({ onResult, ending, nextButton, aside }) {
    Object.assign(this, { onResult, ending });
    const controls = [button("Retry", () => this.#retry()), button("Solution", () => this.#reveal())];
    this.element = make(
      "div#game.columns",
      make("div.brief", this.#task, this.#details, this.#instructions),
      this.#entry.element,
      make(
        "div.side",
        make("div.controls", this.#hintButton, controls, nextButton),
        this.#explanation,
        this.#log,
        this.#themes,
        aside,
      ),
    );
  }

  open(puzzle, title) {
    this.#puzzle = puzzle;
    this.#turn = 0;
    this.#entry.look = { you: puzzle.seat + 1 };
    const stars = "★".repeat(puzzle.difficulty) + "☆".repeat(5 - puzzle.difficulty);
    const grade = make("span", { role: "img", "aria-label": `${puzzle.difficulty} of 5` }, stars);
    fill(this.#task, puzzle.task);
    fill(this.#details, `${title} · ${puzzle.mode} mode · difficulty\u00a0`, grade);
    fill(this.#instructions, puzzle.instructions);
    this.#ask();
    focusOn(this.#task);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  get #step() {
    return this.#puzzle.steps[this.#turn];
  }

  get #phase() {
    return this.element.dataset.phase;
  }

  #enter(phase) {
    this.stop();
    this.element.dataset.phase = phase;
    this.#hintButton.disabled = phase !== "asking";
    this.#drawLog();
  }

  #describe({ seat, words }) {
    return `${seat === this.#puzzle.seat ? "You" : `Seat ${seat + 1}`}: ${words}`;
  }

  #drawLog(current = this.#frames.length - 1) {
    const disabled = this.#phase === "asking" || this.#phase === "showing";
    const entries = this.#frames.map((frame, index) => {
      const revisit = () => {
        this.#entry.show(frame.table);
        this.#drawLog(index);
        focusOn(this.#log.children[index].firstChild);
      };
      const attributes = { disabled, title: frame.move, "aria-current": index === current };
      return make("li", button(this.#describe(frame), revisit, "", attributes));
    });
    fill(this.#log, entries);
  }

  #ask(message, tone, hints = 0) {
    this.#frames = this.#puzzle.steps.slice(0, this.#turn).flatMap((earlier) => earlier.attempts[0].frames);
    this.#hints = hints;
    fill(this.#explanation);
    fill(this.#themes);
    this.#enter("asking");
    this.#entry.ask(this.#step.entry, { onMove: (move) => this.#judge(move), message, tone });
  }

  #play(line, lead, tone, done) {
    this.#enter("showing");
    const showFrame = (index) => {
      this.#frames.push(line[index]);
      this.#entry.show(line[index].table);
      this.#drawLog();
      this.#entry.say(`${lead} ${this.#describe(line[index])}.`, tone);
      if (index + 1 < line.length) this.#timer = setTimeout(showFrame, isStill() ? 0 : REPLY_MS, index + 1);
      else done();
    };
    showFrame(0);
  }

  #judge(move) {
    const index = this.#step.attempts.findIndex((attempt) => attempt.move === move);
    const { frames: line, outcome } = this.#step.attempts[index];
    if (index >= this.#step.accepted) {
      this.onResult("failed");
      this.#play(line, "Not this one.", "wrong", () => {
        this.#enter("failed");
        const answer = line[1] ? `${this.#describe(line[1])}. In the end,` : "With that,";
        const again = button("Try again", () => this.#retry(), ".primary");
        this.#entry.say(`Not this one. ${answer} ${outcome}.`, "wrong", [again]);
        this.#entry.focus();
      });
    } else if (this.#turn + 1 < this.#puzzle.steps.length) {
      this.#play(line, "Right.", "right", () => {
        this.#turn += 1;
        this.#ask(`Right. ${this.#describe(line.at(-1))}. Your move.`, "right");
        this.#entry.focus();
      });
    } else {
      this.onResult("solved");
      this.#play(line, "Right.", "right", () => this.#finish(`Solved: ${outcome}.`, "right"));
    }
  }

  #finish(message, tone) {
    this.#enter("finished");
    const { words, label, action } = this.ending();
    this.#entry.say(words ? `${message} ${words}` : message, tone, [button(label, action, ".primary")]);
    fill(
      this.#explanation,
      this.#puzzle.explanation.map((paragraph) => make("p", paragraph)),
    );
    fill(
      this.#themes,
      this.#puzzle.themes.map(([name, meaning]) => [make("dt", name), make("dd", meaning)]),
    );
    this.#entry.focus();
  }

  #hint() {
    const { hint, attempts } = this.#step;
    const first = hint ? `start with ${CARD_WORDS.get(hint)}` : "keep your cards";
    this.onResult("hinted");
    this.#ask(`Hint: ${this.#hints ? attempts[0].frames[0].words : first}.`, "", this.#hints + 1);
    this.#entry.highlight([hint]);
  }

  #retry() {
    if (this.#phase === "asking" || this.#phase === "finished") this.#turn = 0;
    this.#ask();
    this.#entry.focus();
  }

  #reveal() {
    const answers = this.#puzzle.steps.slice(this.#turn).map((step) => step.attempts[0]);
    const done = () => this.#finish(`That is the solution: ${answers.at(-1).outcome}.`, "");
    this.onResult("revealed");
    this.#ask();
    this.#play(
      answers.flatMap((answer) => answer.frames),
      "Solution.",
      "",
      done,
    );
  }
}
