// Drawing a table, from the data of red7/web/tables.py.
import { card, cardsIn, picture, RULES } from "./cards.js";
import { fill, isStill, make } from "./dom.js";

const SLIDE_MS = 220;
const OVERLAP = 0.72; // of hidden cards, as in table.css

function pile(name, label, cards, place = null) {
  const attributes = { role: "group", "aria-label": label, "data-place": place };
  const caption = make("div.label", { "aria-hidden": true }, label);
  return make(`div.pile.${name}`, attributes, caption, make("div.cards", cards));
}

function seatView(
  [hand, palette, matching, ...states],
  number,
  { you, onTap, targets = {}, seatTool, isNumbered },
) {
  const isMoving = states.includes("to move");
  const inHand = (name) => card(name, { onTap: isMoving && name !== "?" && onTap });
  const inPalette = (name) =>
    card(name, { onTap: name in targets && onTap, isMatching: matching.includes(name) });
  const name = `Seat ${number}${number === you ? " (you)" : ""}`;
  const isYou = number === you && !isNumbered;
  const badges = states.map((state) =>
    make(`span.state.${state.replace(" ", "-")}`, isYou ? state.replace(/s$/, "") : state),
  );
  const held = cardsIn(hand);
  const backs = held.filter((each) => each === "?").length;
  const style = `${number === you ? ".own" : ""}${isMoving ? ".moving" : ""}${states.includes("out") ? ".out" : ""}`;
  const seat = make(
    `section.seat${style}`,
    { "aria-label": name },
    make("div.seat-name", make("h3", isYou ? "You" : name), badges, seatTool?.(number)),
    (hand || palette || !states.includes("out")) && [
      pile("hand", backs ? `hand of ${held.length}` : "hand", held.map(inHand)),
      pile("palette", "palette", cardsIn(palette).map(inPalette), isMoving && "palette"),
    ],
  );
  // The cards shrink to stay in one row, so that the table keeps its height.
  const handWidth = held.length - OVERLAP * Math.max(backs - 1, 0);
  seat.style.setProperty("--across", Math.max(handWidth, 2) + Math.max(cardsIn(palette).length, 1));
  if (backs) seat.querySelector(".hand .card:last-child").dataset.count = backs;
  return seat;
}

function middleView({ rule, deck, gone }) {
  const shown = (text) => cardsIn(text).map((name) => card(name));
  const words = make("div", make("div.label", "canvas"), make("b", RULES.get(rule).words));
  const middle = make(
    "div.middle",
    make("div.rule", { "data-place": "canvas" }, make("span.card", picture(`rule-${rule}`)), words),
    deck && pile("deck", `deck of ${deck[0]}`, shown(deck[1]), "deck"),
    gone && pile("gone", "out of play", shown(gone)),
  );
  middle.style.setProperty("--rule", RULES.get(rule).colour);
  return middle;
}

/**
 * The seat `you`, if any, sits at the bottom, and keeps its number if the words around it are `isNumbered`.
 * With `onTap`, the mover's hand and the `targets` are buttons.
 */
export function drawTable(element, table, options = {}) {
  const faceUp = () => (isStill() ? [] : [...element.querySelectorAll("[data-card]:not(.back)")]);
  const places = new Map(faceUp().map((each) => [each.dataset.card, each.getBoundingClientRect()]));
  const seats = table.seats.map((seat, index) => seatView(seat, index + 1, options));
  const { you } = options;
  element.dataset.seats = seats.length;
  if (you) fill(element, seats.slice(you), seats.slice(0, you - 1), middleView(table), seats[you - 1]);
  else fill(element, middleView(table), seats);
  for (const each of faceUp()) {
    const [from, to] = [places.get(each.dataset.card), each.getBoundingClientRect()];
    if (from && (from.x !== to.x || from.y !== to.y)) {
      each.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, SLIDE_MS);
    }
  }
}
