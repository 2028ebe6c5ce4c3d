// Setting up any position by tapping. It only writes notation: the server judges it.
import { cardsIn, RULES } from "../shared/cards.js";
import { button, make } from "../shared/dom.js";
import { go } from "./address.js";
import { choices, field, select, textInput, upTo } from "./forms.js";
import { PileEditor } from "./piles.js";
import { ask } from "./server.js";

const MOST_SEATS = choices.players.at(-1);
const EMPTY = {
  seats: [],
  rule: "R",
  turn: "",
  mode: "basic",
  deck: "",
  underDeck: null,
  gone: "",
  others: "",
};

export function setupScreen() {
  let seats, deck, gone;
  const players = select(choices.players);
  const mode = select(choices.modes);
  const rule = select([...RULES].map(([letter, { words }]) => [letter, words]));
  const turn = select([["", "By the rules"], ...upTo(MOST_SEATS).map((seat) => [seat, `Seat ${seat}`])]);
  const underDeck = make("input", { type: "number", min: 0, placeholder: "all the rest" });
  const others = textInput("score=12,30 start=left");
  const editor = new PileEditor([button("Analyse", analyse, ".primary"), button("Clear", () => load(EMPTY))]);
  const seated = () => seats.slice(0, Number(players.value));

  function tool(label, description, change) {
    const changed = () => {
      change();
      editPiles();
    };
    return button(label, changed, "", { "aria-label": description });
  }

  function seatPiles(seat, index) {
    const name = `Seat ${index + 1}`;
    const handTools = () => [
      tool("+ ?", `Add a hidden card to seat ${index + 1}`, () => seat.hand.push("?")),
      tool("Hide", `Hide the hand of seat ${index + 1}`, () => seat.hand.fill("?")),
    ];
    const toggleOut = () => {
      if (!seat.isOut) gone.push(...seat.hand.splice(0), ...seat.palette.splice(0));
      seat.isOut = !seat.isOut;
    };
    const label = seat.isOut ? "Is out" : "Is in";
    const outTool = () =>
      seated().length > 2 && tool(label, `${name} ${label.toLowerCase()}; change that`, toggleOut);
    return [
      { label: `${name} hand`, cards: seat.hand, tools: handTools },
      { label: `${name} palette`, cards: seat.palette, tools: outTool },
    ];
  }

  function editPiles() {
    const goneTools = () => tool("+ ?", "Add a face-down card to those gone", () => gone.push("?"));
    const piles = [
      { label: "Deck, top first", cards: deck },
      { label: "Gone", cards: gone, tools: goneTools },
    ];
    editor.edit([...seated().flatMap(seatPiles), ...piles]);
  }

  function notation() {
    const seatText = ({ hand, palette, isOut }) =>
      isOut && !hand.length && !palette.length ? "out" : `${hand.join("")}/${palette.join("")}`;
    const count = underDeck.valueAsNumber;
    const under = Number.isNaN(count) ? "..." : count === 0 ? "" : `?x${count}`;
    const options = [`rule=${rule.value}`, turn.value && `turn=${turn.value}`, `mode=${mode.value}`];
    const piles = [`deck=${deck.join("")}${under}`, gone.length > 0 && `gone=${gone.join("")}`];
    return [seated().map(seatText).join(" | "), ...options, ...piles, others.value].filter(Boolean).join(" ");
  }

  async function analyse() {
    go("analyse", { position: (await ask("draft", { position: notation() })).position });
  }

  function load(draft) {
    seats = upTo(MOST_SEATS).map((seat) => {
      const { hand = "", palette = "", isOut = false } = draft.seats[seat - 1] ?? {};
      return { hand: cardsIn(hand), palette: cardsIn(palette), isOut };
    });
    [deck, gone] = [cardsIn(draft.deck), cardsIn(draft.gone)];
    players.value = draft.seats.length || players.value;
    [mode.value, rule.value, turn.value, others.value] = [draft.mode, draft.rule, draft.turn, draft.others];
    underDeck.value = draft.underDeck ?? "";
    editPiles();
  }

  async function show({ position }, signal) {
    load(EMPTY);
    if (position) load(await ask("draft", { position }, signal));
  }

  players.addEventListener("change", editPiles);
  const element = make(
    "div.columns",
    make(
      "div.brief",
      make("h2", "Set up a position"),
      make("p.faint", "Choose a pile, then tap cards into it. Tap a placed card to take it out."),
    ),
    editor.element,
    make(
      "div.panel",
      make("div.fields", field("Players", players), field("Mode", mode), field("To move", turn)),
      field("Rule", rule),
      field("Unknown cards under the deck's known ones", underDeck),
      field("Other options, in notation", others),
    ),
  );
  return { element, show };
}
