// Setting up any position by tapping. It only writes notation: the server judges it.
// The browser keeps the draft, with its earlier states for Undo, for each position that it began from.
import { cardsIn, RULES } from "../shared/cards.js";
import { button, fill, make } from "../shared/dom.js";
import { go } from "./address.js";
import { keepFor, onChangeElsewhere, recallFor } from "./drafts.js";
import { choices, field, select, textInput, upTo } from "./forms.js";
import { PileEditor } from "./piles.js";
import { ask } from "./server.js";

const MOST_SEATS = choices.players.at(-1);
const MOST_UNDOS = 60;
const EMPTY = {
  seats: [{}, {}],
  rule: "R",
  turn: "",
  mode: "basic",
  deck: "",
  underDeck: null,
  gone: "",
  others: "",
};

export function setupScreen() {
  let origin, states, seats, deck, gone;
  const players = select(choices.players);
  const mode = select(choices.modes);
  const rule = select([...RULES].map(([letter, { words }]) => [letter, words]));
  const turn = select([]);
  const underDeck = make("input", { type: "number", min: 0, placeholder: "all the rest" });
  const others = textInput("score=12,30 start=left");
  const undoButton = button("Undo", () => load(states.slice(0, -1), { saves: true }), ".retreat");
  const clearButton = button("Clear", () => load([...states, EMPTY], { saves: true }));
  const againButton = button("Start again from the position", startAgain);
  const editor = new PileEditor([button("Analyse", analyse, ".primary"), clearButton, undoButton], save);

  function draft() {
    return {
      seats: seats.map((seat) => ({ ...seat, hand: seat.hand.join(""), palette: seat.palette.join("") })),
      rule: rule.value,
      turn: turn.value,
      mode: mode.value,
      deck: deck.join(""),
      underDeck: underDeck.value === "" ? null : underDeck.valueAsNumber,
      gone: gone.join(""),
      others: others.value,
    };
  }

  function save() {
    load([...states, draft()].slice(-MOST_UNDOS), { saves: true });
  }

  function tool(label, description, change) {
    const changed = () => {
      change();
      save();
    };
    return button(label, changed, "", { "aria-label": description });
  }

  /** Hiding a hand and putting a seat out keep its cards, so that the same button brings them back. */
  function seatPiles(seat, index) {
    const number = index + 1;
    const [hide, out] = [seat.isHidden ? "Show" : "Hide", seat.isOut ? "Is out" : "Is in"];
    const handTools = () => [
      tool("+ ?", `Add a hidden card to seat ${number}`, () => seat.hand.push("?")),
      tool(hide, `${hide} the hand of seat ${number}`, () => (seat.isHidden = !seat.isHidden)),
    ];
    const outTool = () =>
      seats.length > 2 &&
      tool(out, `Seat ${number} ${out.toLowerCase()}; change that`, () => (seat.isOut = !seat.isOut));
    return [
      {
        label: `Seat ${number} hand`,
        cards: seat.hand,
        tools: handTools,
        isDimmed: seat.isHidden || seat.isOut,
      },
      {
        label: `Seat ${number} palette`,
        short: "palette",
        cards: seat.palette,
        tools: outTool,
        isDimmed: seat.isOut,
      },
    ];
  }

  function changeSeats() {
    const count = Number(players.value);
    seats = upTo(count).map((seat) => seats[seat - 1] ?? { hand: [], palette: [] });
    if (count === 2) for (const seat of seats) seat.isOut = false;
    const fitted = (scores) => upTo(count).map((seat) => scores.split(",")[seat - 1]?.trim() ?? 0);
    others.value = others.value.replace(
      /score\s*=\s*(\d+(?:\s*,\s*\d+)*)/i,
      (_, scores) => `score=${fitted(scores)}`,
    );
  }

  function notation() {
    const held = ({ hand, isHidden }) => (isHidden ? "?".repeat(hand.length) : hand.join(""));
    const seatText = (seat) => (seat.isOut ? "out" : `${held(seat)}/${seat.palette.join("")}`);
    const left = seats.filter(({ isOut }) => isOut).map((seat) => held(seat) + seat.palette.join(""));
    const allGone = [...gone, ...left].join("");
    const count = underDeck.valueAsNumber;
    const under = Number.isNaN(count) ? "..." : count === 0 ? "" : `?x${count}`;
    const options = [`rule=${rule.value}`, turn.value && `turn=${turn.value}`, `mode=${mode.value}`];
    const piles = [`deck=${deck.join("")}${under}`, allGone && `gone=${allGone}`];
    return [seats.map(seatText).join(" | "), ...options, ...piles, others.value].filter(Boolean).join(" ");
  }

  async function analyse() {
    go("analyse", { position: (await ask("draft", { position: notation() })).position });
  }

  /** Shows the last of the states. */
  function load(given, { saves = false } = {}) {
    states = given;
    if (saves) keepFor("setups", origin, states);
    const shown = states.at(-1);
    seats = shown.seats.map((seat) => ({
      ...seat,
      hand: cardsIn(seat.hand ?? ""),
      palette: cardsIn(seat.palette ?? ""),
    }));
    [deck, gone] = [cardsIn(shown.deck), cardsIn(shown.gone)];
    const movers = upTo(MOST_SEATS).filter((seat) => seats[seat - 1] && !seats[seat - 1].isOut);
    fill(
      turn,
      new Option("By the rules", ""),
      movers.map((seat) => new Option(`Seat ${seat}`, seat)),
    );
    turn.value = movers.includes(Number(shown.turn)) ? shown.turn : "";
    [players.value, mode.value, rule.value, others.value] = [
      seats.length,
      shown.mode,
      shown.rule,
      shown.others,
    ];
    underDeck.value = shown.underDeck ?? "";
    undoButton.disabled = states.length < 2;
    const goneTools = () => tool("+ ?", "Add a face-down card to those gone", () => gone.push("?"));
    const piles = [
      { label: "Deck, top first", cards: deck },
      { label: "Gone", cards: gone, tools: goneTools },
    ];
    editor.edit([...seats.flatMap(seatPiles), ...piles]);
  }

  async function startAgain() {
    load([...states, await ask("draft", { position: origin })], { saves: true });
  }

  async function show({ position = "" }, signal) {
    origin = position;
    againButton.hidden = !position;
    const kept = recallFor("setups", origin);
    load(kept ?? [EMPTY]);
    if (position && !kept) load([await ask("draft", { position }, signal)]);
  }

  function onchange({ target }) {
    if (target === players) changeSeats();
    save();
  }

  const element = make(
    "div.columns.setup",
    make(
      "div.brief",
      make("h2", "Set up a position"),
      make("p.faint", "Choose a pile, then tap cards into it. Tap a placed card to take it out."),
    ),
    editor.element,
    make(
      "div.panel",
      { onchange },
      make("div.fields", field("Players", players), field("Mode", mode), field("To move", turn)),
      field("Rule", rule),
      field("Unknown cards under the deck's known ones", underDeck),
      field("Other options, in notation", others),
      againButton,
    ),
  );
  onChangeElsewhere("setups", element, () => load(recallFor("setups", origin) ?? states));
  return { element, show };
}
