// Play: a round or a match against the engine. The server keeps the game, and sends only your view of it.
import { button, fill, isStill, make } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { keep, recall } from "../shared/storage.js";
import { addressOf, go } from "./address.js";
import { downloads } from "./downloads.js";
import { checkbox, checkField, choices, field, form, select, upTo } from "./forms.js";
import { latestMoves, moveLog, named, scoreboard } from "./rounds.js";
import { ask, stepsOf } from "./server.js";

const ENGINE_PAUSE_MS = 700;

function newGameForm() {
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

  async function start() {
    const source = position ? { position } : { players: Number(players.value), mode: mode.value };
    go(
      "play",
      await ask("play/start", {
        ...source,
        level: Number(level.value),
        match: isMatch.checked,
        open: isOpen.checked,
      }),
    );
  }

  function show(given) {
    position = given;
    dealt.hidden = Boolean(position);
    fill(origin, position && ["From ", make("code", position)]);
    const game = recall("game");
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
  let game, round, visit;
  let latest = 0; // a newer request makes an older one's answer stale
  const element = make("div");
  const settings = newGameForm();
  const entry = new MoveEntry();
  const [heading, log, links] = [make("div.brief"), make("div"), make("div.controls")];
  const record = async () => (await ask("play/record", { game })).record;
  const undoButton = () =>
    round.moves.some(({ seat }) => seat === round.you) && button("Undo", () => act("undo"));

  async function act(action, fields = {}, pauseMs = 0) {
    const [signal, mine] = [visit, (latest += 1)];
    const pause = new Promise((resolve) => setTimeout(resolve, pauseMs));
    const [answer] = await Promise.all([ask(`play/${action}`, { game, ...fields }, signal), pause]);
    if (signal.aborted || mine !== latest) return;
    round = answer;
    draw();
  }

  function askMove(message) {
    entry.ask(round.entry, {
      onMove: (move) => act("move", { move }),
      fetchStep: stepsOf(round, visit),
      extras: () => [undoButton(), button("Hint", hint)],
      message,
    });
  }

  async function hint() {
    const mine = latest;
    const { words, cards } = await ask("play/hint", { game }, visit);
    if (mine !== latest) return;
    askMove(words);
    entry.highlight(cards);
  }

  function showEnd() {
    const goesOn = round.match && !round.match.outcome;
    const next = goesOn
      ? button("Next round", () => act("next"), ".primary")
      : button("New game", chooseGame, ".primary");
    const review = button("Review", async () =>
      go("review", { record: await record(), open: round.open && 1 }),
    );
    const words = `${latestMoves(round, round.you)}${round.outcome} ${round.match?.outcome ?? ""}`;
    entry.say(words, round.winner === round.you ? "right" : "wrong", [next, review, undoButton()]);
    entry.focus();
  }

  function chooseGame() {
    go("play", { new: 1 });
  }

  function draw() {
    const { you, match } = round;
    const title = make(
      "h2",
      `${match ? `Round ${round.round}` : "One round"} `,
      make("span.faint", `${round.mode} mode · level ${round.level}`),
    );
    fill(heading, title, match && scoreboard(`Match to ${match.target}`, match.scores, you));
    fill(log, moveLog(round, you));
    fill(
      links,
      make("a.button", { href: addressOf("analyse", named(round)) }, "Analyse"),
      button("Start a new game", chooseGame),
    );
    if (!playing.isConnected) fill(element, playing);
    entry.look = { you };
    playing.dataset.phase = round.winner ? "over" : round.entry ? "asking" : "waiting";
    if (round.entry) return askMove(latestMoves(round, you) + round.entry.prompt);
    entry.show(round.table);
    if (round.winner) return showEnd();
    entry.say(`${latestMoves(round, you)}Seat ${round.turn} is thinking…`);
    return act("reply", {}, isStill() ? 0 : ENGINE_PAUSE_MS);
  }

  async function show(parameters, signal) {
    [game, visit] = [parameters.game, signal];
    if (!Object.keys(parameters).length && recall("game"))
      return go("play", { game: recall("game") }, { replaces: true });
    settings.show(parameters.position);
    if (!game) return fill(element, settings.element);
    try {
      await act("show");
      keep("game", game);
    } catch (error) {
      if (error.mayPass === false) fill(element, settings.element);
      throw error;
    }
  }

  const tools = make(
    "section.panel",
    links,
    downloads(() => named(round), record),
  );
  const playing = make("div#game.columns", heading, entry.element, make("div.side", log, tools));
  return { element, show };
}
