// What the screens that follow a round have in common.
import { make } from "../shared/dom.js";

const MOST_TOLD = 4;

/** A round from the server, as the arguments that name it. */
export function named({ start, moves }) {
  return { position: start, moves: moves.map(({ move }) => move).join(" ") };
}

export const seatName = (seat, you) => (seat === you ? "You" : `Seat ${seat}`);

export function moveLog({ moves }, you) {
  const rows = moves.map(({ seat, move, words }) =>
    make("li", `${seatName(seat, you)}: ${words} `, make("span.faint", move)),
  );
  return rows.length > 0 && make("section.panel", make("h3", "Moves"), make("ol.history", rows));
}

/** What the others have done since your last move, as far as it fits above the buttons. The log has the rest. */
export function latestMoves({ moves, entry }, you) {
  const since = moves.slice(moves.findLastIndex(({ seat }) => seat === you) + 1);
  return since.slice(entry ? -MOST_TOLD : -1).map(({ seat, words }) => `Seat ${seat}: ${words}. `).join("");
}

export function scoreboard({ title, scores }, you) {
  const cells = scores.map((score, index) => make("span", `${seatName(index + 1, you)} `, make("b", score)));
  return make("p.scores", make("span.faint", title), cells);
}
