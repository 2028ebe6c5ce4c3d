// Play: a round or a match against the engine. The server keeps the game, and sends only your view of it.
import { button, fill, isStill, make } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { addressOf, go } from "./address.js";
import { downloads } from "./downloads.js";
import { checkbox, checkField, choices, field, form, select, upTo } from "./forms.js";
import { KeptGame, lastGame, recordButtons } from "./kept-game.js";
import { latestMoves, moveLog, named, scoreboard } from "./rounds.js";
import { stepsOf } from "./server.js";

const ENGINE_PAUSE_MS = 700;

function newGameForm(onStart) {
  let position;
  const levelWords = { 1: "1, gentle", [choices.strongest]: `${choices.strongest}, full strength` };
  const level = select(
    upTo(choices.strongest).map((each) => [each, levelWords[each] ?? each]),
    choices.strongest,
  );
  const [players, mode, isMatch, isOpen] = [
    select(choices.players),
    select(choices.modes),
    checkbox(),
    checkbox(),
  ];
  const dealt = make("div.fields", field("Players", players), field("Mode", mode));
  const [origin, resume] = [make("p"), make("div.controls")];

  function start() {
    const source = position ? { position } : { players: Number(players.value), mode: mode.value };
    onStart({ ...source, level: Number(level.value), match: isMatch.checked, open: isOpen.checked });
  }

  function show(given) {
    position = given;
    dealt.hidden = Boolean(position);
    fill(origin, position && ["From ", make("code", position)]);
    const game = lastGame("play");
    fill(resume, game && make("a.button", { href: addressOf("play", { game }) }, "Back to your last game"));
  }

  const scores = () => choices.scoringModes.includes(mode.value);
  isMatch.addEventListener(
    "change",
    () => isMatch.checked && !scores() && (mode.value = choices.scoringModes[0]),
  );
  mode.addEventListener("change", () => (isMatch.checked &&= scores()));
  const element = form(
    ".panel.narrow",
    start,
    [make("h2", "Play the engine"), origin, dealt, field("Strength", level)],
    [checkField("A whole match, for points", isMatch), checkField("All hands face up", isOpen)],
    [make("button.primary", "Start"), resume],
  );
  return { element, show };
}

export function playScreen() {
  const element = make("div");
  const settings = newGameForm(start);
  const entry = new MoveEntry();
  const game = new KeptGame("play", { draw, restore });
  const [heading, log, links] = [make("div.brief"), make("div"), make("div.controls")];
  const reasons = make("section#hint.panel");
  const { review, record } = recordButtons(() => game.named);
  const chooseGame = () => go("play", { new: 1 });

  async function start(fields) {
    const name = await game.start(fields);
    if (name) go("play", { game: name });
  }

  function undoButton() {
    const { round, you } = game.state;
    const disabled = !round.moves.some(({ seat }) => seat === you);
    return button("Undo", () => game.change("undo"), ".retreat", { disabled });
  }

  function askMove(message) {
    const { round } = game.state;
    entry.ask(round.entry, {
      onMove: (move) => game.change("move", { move }),
      fetchStep: stepsOf(round, game.visit),
      extras: () => [button("Hint", hint), undoButton()],
      message,
    });
  }

  async function hint() {
    const { state } = game;
    const { words, why, cards } = (await game.look("hint")) ?? {};
    if (!words || state !== game.state || !entry.isAtStart) return;
    askMove(words);
    fill(reasons, why);
    entry.highlight(cards);
  }

  function showEnd() {
    const { round, standing, you } = game.state;
    const next =
      standing && !standing.outcome
        ? button("Next round", () => game.change("next"), ".primary")
        : button("New game", chooseGame, ".primary");
    const words = `${latestMoves(round, you)}${round.outcome} ${standing?.outcome ?? ""}`;
    entry.say(words, round.winner === you ? "right" : "wrong", [next, review(), undoButton()]);
    entry.focus();
  }

  function offer() {
    const { round, you } = game.state;
    if (round.entry) return askMove(latestMoves(round, you) + round.entry.prompt);
    entry.show(round.table);
    if (round.winner) return showEnd();
    entry.say(`${latestMoves(round, you)}Seat ${round.turn} is thinking…`);
    return game.change("reply", {}, { isOwn: false, pauseMs: isStill() ? 0 : ENGINE_PAUSE_MS });
  }

  function restore() {
    const { round } = game.state;
    if (round.entry || round.winner) offer();
    else entry.say(`Seat ${round.turn} has not moved yet.`, "", [button("Ask again", offer, ".primary")]);
  }

  function draw() {
    const { round, rounds, standing, you, mode, level } = game.state;
    const title = make(
      "h2",
      `${standing ? `Round ${rounds}` : "One round"} `,
      make("span.faint", `${mode} mode · level ${level}`),
    );
    fill(heading, title, standing && scoreboard(standing, you));
    fill(reasons);
    fill(log, moveLog(round, you));
    fill(
      links,
      make("a.button", { href: addressOf("analyse", named(round)) }, "Analyse"),
      !round.winner && rounds > 1 && review(),
      button("Start a new game", chooseGame),
    );
    if (!playing.isConnected) fill(element, playing);
    entry.look = { you };
    playing.dataset.phase = round.winner ? "over" : round.entry ? "asking" : "waiting";
    offer();
  }

  async function show(parameters, signal) {
    const last = lastGame("play");
    if (!Object.keys(parameters).length && last) return go("play", { game: last }, { replaces: true });
    await game.open(parameters.game, signal, element);
    if (parameters.game) return;
    settings.show(parameters.position);
    fill(element, settings.element);
  }

  const tools = make(
    "section.panel",
    links,
    downloads(() => named(game.state.round), record()),
  );
  const playing = make("div#game.columns", heading, entry.element, make("div.side", reasons, log, tools));
  return { element, show };
}
