// The lines tried from one starting position. A line is a list of moves.
import { keepFor, recallFor } from "./drafts.js";

const beginsWith = (line, moves) => moves.every((move, index) => line[index] === move);

export class Variations {
  #subject;

  /** A hidden hand may play cards that the shown one lacks, so each choice of `hide` has its own lines. */
  constructor(start, hide) {
    this.#subject = hide ? `${start} hide=${[...hide].sort().join("")}` : start;
  }

  get #lines() {
    return recallFor("variations", this.#subject) ?? [];
  }

  #keep(lines) {
    keepFor("variations", this.#subject, lines.length > 0 && lines);
  }

  note(line) {
    if (!line.length || this.#lines.some((each) => beginsWith(each, line))) return;
    this.#keep([...this.#lines.filter((each) => !beginsWith(line, each)), line]);
  }

  /** Every line that begins with these moves. */
  forget(moves) {
    this.#keep(this.#lines.filter((each) => !beginsWith(each, moves)));
  }

  /** These moves with what followed them before, by preference in the line now shown. */
  continued(moves, shown = []) {
    return [shown, ...this.#lines].find((line) => beginsWith(line, moves)) ?? moves;
  }

  /** Every other line, with the number of moves that it shares with this one. */
  branchesOff(line) {
    return this.#lines
      .map((moves) => ({ moves, shared: moves.findIndex((move, index) => move !== line[index]) }))
      .filter(({ shared }) => shared >= 0);
  }
}
