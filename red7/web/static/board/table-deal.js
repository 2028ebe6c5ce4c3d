// Entering a real deal: your hand and everyone's face-up card. You are seat 1.
import { cardsIn } from "../shared/cards.js";
import { button, fill, make } from "../shared/dom.js";
import { choices, field, select, textInput, upTo } from "./forms.js";
import { PileEditor } from "./piles.js";

/** A draft is { players, mode, options, hand, palettes }, and in a later round has `scores` and `scored` too. */
export function newDraft(settings) {
  const palettes = upTo(choices.players.at(-1)).map(() => []);
  return { players: 3, mode: "basic", options: "", ...settings, hand: [], palettes };
}

function notation({ players, mode, options, hand, palettes, scores, scored }) {
  const seats = upTo(players).map(
    (seat) => `${seat === 1 ? hand.join("") : `?x${hand.length}`}/${palettes[seat - 1]}`,
  );
  const match = scores ? `score=${scores} gone=${scored}` : "";
  return `${seats.join(" | ")} mode=${mode} ${match} ${options}`;
}

export function dealEntry({ onChange, onStart, onBack }) {
  let draft;
  const [players, mode, options] = [select(choices.players), select(choices.modes), textInput("start=left")];
  const startButton = button("Start the round", () => onStart(notation(draft)), ".primary");
  const backButton = button("Last round", onBack);
  const heading = make("div.brief");
  const editor = new PileEditor([startButton, backButton], () => {
    startButton.disabled = !editor.isFilled;
    onChange(draft);
  });

  function editPiles() {
    const faceUp = upTo(draft.players).map((seat) => ({
      label: seat === 1 ? "Your palette" : `Seat ${seat}`,
      cards: draft.palettes[seat - 1],
      size: 1,
    }));
    editor.edit(
      [{ label: "Your hand", cards: draft.hand, size: choices.handSize }, ...faceUp],
      cardsIn(draft.scored ?? ""),
    );
  }

  function onchange() {
    Object.assign(draft, { players: Number(players.value), mode: mode.value, options: options.value });
    for (const palette of draft.palettes.slice(draft.players)) palette.length = 0;
    editPiles();
  }

  function show(given, standing) {
    draft = given;
    [players.value, mode.value, options.value] = [draft.players, draft.mode, draft.options];
    players.disabled = mode.disabled = Boolean(standing);
    backButton.hidden = !standing;
    fill(
      heading,
      standing ?? make("h2", "Follow a real round"),
      make("p.faint", "You are seat 1, and seat 2 plays after you."),
    );
    editPiles();
  }

  const settings = make(
    "div.fields.brief",
    { onchange },
    field("Players", players),
    field("Mode", mode),
    field("House rules", options),
  );
  return { element: make("div.columns.narrow", heading, settings, editor.element), show };
}
