// Entering a real deal: your hand and everyone's face-up card. It is a draft in the browser until it starts.
import { cardsIn } from "../shared/cards.js";
import { button, fill, make } from "../shared/dom.js";
import { keepFor, onChangeElsewhere, recallFor } from "./drafts.js";
import { choices, field, select, textInput, upTo } from "./forms.js";
import { PileEditor } from "./piles.js";

/** A deal is { players, mode, options, hand, palettes }, as red7/board/table_matches.py reads it. */
export const dealDraft = (subject) => recallFor("deals", subject);
export const keepDealDraft = (subject, deal) => keepFor("deals", subject, deal);

export function dealEntry(onStart) {
  let shown, hand, palettes;
  const [players, mode, options] = [select(choices.players), select(choices.modes), textInput("start=left")];
  const startButton = button("Start the round", () => onStart(deal(), shown.subject), ".primary");
  const backButton = button("", () => shown.back.action(), ".retreat");
  const heading = make("div.brief");
  const editor = new PileEditor([startButton, backButton], save);
  const seated = () => palettes.slice(0, Number(players.value));

  function deal() {
    const cards = {
      hand: hand.join(""),
      palettes: seated()
        .map((each) => each.join(""))
        .join("|"),
    };
    return { players: Number(players.value), mode: mode.value, options: options.value, ...cards };
  }

  function save() {
    keepDealDraft(shown.subject, deal());
    startButton.disabled = !editor.isFilled;
  }

  function editPiles() {
    const faceUp = seated().map((cards, index) => ({
      label: index ? `Seat ${index + 1}` : "Your palette",
      cards,
      size: 1,
    }));
    editor.edit(
      [{ label: "Your hand", cards: hand, size: choices.handSize }, ...faceUp],
      cardsIn(shown.scored),
    );
    startButton.disabled = !editor.isFilled;
  }

  function changeSettings() {
    for (const palette of palettes.slice(Number(players.value))) palette.length = 0;
    editPiles();
    save();
  }

  /** `subject` names the draft, and `usual` stands in for none. `back` is a label and an action. */
  function show(given) {
    shown = { scored: "", ...given };
    const { subject, usual, standing, back, scored } = shown;
    const draft = dealDraft(subject) ?? usual;
    const dealable = (text = "") => cardsIn(text).filter((name) => !scored.includes(name));
    hand = dealable(draft.hand);
    palettes = upTo(choices.players.at(-1)).map((seat) => dealable(draft.palettes?.split("|")[seat - 1]));
    const fixed = standing ? usual : draft;
    [players.value, mode.value, options.value] = [fixed.players, fixed.mode, draft.options];
    players.disabled = mode.disabled = Boolean(standing);
    backButton.hidden = !back;
    fill(backButton, back?.label);
    fill(heading, standing ?? make("h2", "Follow a real round"), make("p.faint", "Seat 2 plays after you."));
    editPiles();
  }

  const settings = make(
    "div.fields.brief",
    { onchange: changeSettings, oninput: ({ target }) => target === options && save() },
    field("Players", players),
    field("Mode", mode),
    field("House rules", options),
  );
  const element = make("div.columns.narrow.dealing", heading, settings, editor.element);
  onChangeElsewhere("deals", element, () => show(shown));
  return { element, show };
}
