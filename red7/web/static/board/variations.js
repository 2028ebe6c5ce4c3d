// The lines tried from one starting position. A line is a list of moves.
import { keep, recall } from "../shared/storage.js";

const MOST_STARTS = 30;

const beginsWith = (line, moves) => moves.every((move, index) => line[index] === move);

function linesFrom(start) {
  return new Map(recall("variations", [])).get(start) ?? [];
}

export function noteLine(start, line) {
  const known = linesFrom(start);
  if (known.some((each) => beginsWith(each, line))) return;
  const lines = [...known.filter((each) => !beginsWith(line, each)), line];
  const others = recall("variations", []).filter(([position]) => position !== start);
  keep("variations", [...others, [start, lines]].slice(-MOST_STARTS));
}

/** These moves with what followed them before, by preference in the line now shown. */
export function continued(start, moves, shown) {
  return [shown, ...linesFrom(start)].find((line) => beginsWith(line, moves)) ?? moves;
}

/** Every other line, with the number of moves that it shares with this one. */
export function branchesOff(start, line) {
  return linesFrom(start)
    .map((moves) => ({ moves, shared: moves.findIndex((move, index) => move !== line[index]) }))
    .filter(({ shared }) => shared >= 0);
}
