// A range as a square of cards by cards: each hand's move above the diagonal, and its chance below.
import { cardsIn } from "../shared/cards.js";
import { fill, make, makeSvg } from "../shared/dom.js";
import { select } from "./forms.js";

const MARGIN = 2; // cells, for the names of the cards

export function rangeView({ title, cards, own, kinds, hands }) {
  const nameOf = (held) => cards.filter((each) => held.includes(each)).join("");
  const choosers = cardsIn(own).map((held, index) =>
    Object.assign(select(cards, held), { ariaLabel: `Card ${index + 1} of a hand`, onchange: draw }),
  );
  const chosen = () => choosers.map((each) => each.value);
  const isStrip = choosers.length === 1; // one card: a row of moves above a row of chances
  const rows = isStrip ? ["", ""] : cards;
  const size = `0 0 ${cards.length + MARGIN} ${rows.length + MARGIN}`;
  const grid = makeSvg("svg.range", { viewBox: size, role: "img", "aria-label": title, onclick: choose });
  const caption = make("p", { role: "status" });

  /** All but the last two of the chosen cards are in every hand of the picture. */
  const handAt = (row, column) => nameOf([...chosen().slice(0, -2), rows[row], cards[column]]);

  function choose({ target }) {
    const { row, column } = target.dataset;
    if (!row) return;
    choosers.at(-1).value = cards[column];
    if (!isStrip) choosers.at(-2).value = cards[row];
    draw();
  }

  function cell(row, column, current) {
    const name = handAt(row, column);
    if (!hands[name]) return null;
    const [kind, chance] = hands[name];
    const isMove = isStrip ? row === 0 : row < column;
    const place = { x: column + MARGIN, y: row + MARGIN, width: 1, height: 1 };
    const look = `rect.${isMove ? kind : "chance"}${name === current ? ".chosen" : ""}`;
    const shade = !isMove && String(0.04 + 0.96 * chance);
    return makeSvg(look, { ...place, "fill-opacity": shade, "data-row": row, "data-column": column });
  }

  function draw() {
    const current = nameOf(chosen());
    const label = (x, y, text) => makeSvg("text", { x, y }, text);
    const cells = rows.flatMap((_, row) => [...cards.keys()].map((column) => cell(row, column, current)));
    fill(
      grid,
      cards.map((each, at) => [...each].map((sign, line) => label(at + MARGIN + 0.5, line + 0.8, sign))),
      rows.map((each, at) => label(MARGIN / 2, at + MARGIN + 0.8, each)),
      cells,
    );
    grid.append(...grid.querySelectorAll(".chosen")); // so that no neighbour covers their outlines
    caption.textContent = hands[current]?.[2] ?? "Choose different cards.";
  }

  draw();
  grid.style.maxWidth = `${28 * (cards.length + MARGIN)}px`;
  const used = new Set(Object.values(hands).map(([kind]) => kind));
  const keys = Object.entries(kinds).map(([kind, words]) => used.has(kind) && make(`span.${kind}`, words));
  const [moves, chances] = isStrip ? ["Above", "below"] : ["Above the diagonal", "below it"];
  const fixed = choosers.length > 2 ? " It shows the hands that hold all but the last two chosen cards." : "";
  return [
    make("h3", title),
    make("div.controls", choosers),
    caption,
    grid,
    make("div.kinds", keys),
    make("p.faint", `${moves} is each hand's move, and ${chances} its chance: the stronger, the better.${fixed}`),
  ];
}
