// At the table: following a real match from one seat.
import { button, fill, make } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { addressOf, go } from "./address.js";
import { Answer } from "./answer.js";
import { downloads } from "./downloads.js";
import { keepFor, recallFor } from "./drafts.js";
import { adoptBrowserMatch, KeptGame, lastGame, recordButtons } from "./kept-game.js";
import { moveLog, named, scoreboard } from "./rounds.js";
import { stepsOf } from "./server.js";
import { dealDraft, dealEntry, keepDealDraft } from "./table-deal.js";

const YOU = 1;
const NEW_MATCH = "new";
const FIRST_DEAL = { players: 3, mode: "basic", options: "" };

export function tableScreen() {
  const element = make("div");
  const entry = new MoveEntry();
  const answer = new Answer((row) => entry.finish(row), {
    onChange: drawAdvice,
    isSteady: true,
  });
  const adviceButton = button("", () => entry.finish(answer.best), ".advice");
  const match = new KeptGame("table", { draw, restore: () => following.isConnected && offer() });
  const deal = dealEntry(startRound);
  const [standing, log, links] = [make("div"), make("div"), make("div.controls")];
  const { review, record } = recordButtons(() => match.named);
  const nextSubject = () => `${match.state.game} ${match.state.rounds}`;

  async function startRound(dealt, subject) {
    if (match.state) {
      if (await match.change("deal", dealt)) keepDealDraft(subject, null);
      return;
    }
    const game = await match.start(dealt);
    if (!game) return;
    keepDealDraft(subject, null);
    go("table", { game }, { replaces: true });
  }

  /** Between two rounds, the screen is on the next deal or on the last round's end. Neither changes the match. */
  function turnTo(screen) {
    keepFor("between-rounds", nextSubject(), screen);
    draw();
  }

  async function undo() {
    const isDeal = !match.state.round.moves.length;
    if ((await match.change("undo")) && isDeal) turnTo("deal");
  }

  function undoButton() {
    const label = match.state.round.moves.length ? "Undo the last move" : "Undo the deal";
    return button("Undo", undo, ".retreat", { "aria-label": label });
  }

  function newMatch() {
    if (!dealDraft(NEW_MATCH)?.hand) keepDealDraft(NEW_MATCH, match.state.settings);
    go("table", { new: 1 });
  }

  /** It holds its place while the engine thinks, and names a move only once that is final. */
  function drawAdvice() {
    const { best } = answer;
    adviceButton.disabled = !best;
    adviceButton.classList.toggle("primary", Boolean(best) && !best.passes);
    adviceButton.textContent = !best ? "Advice…" : best.passes ? "Best: pass" : `Play ${best.move}`;
  }

  function offer() {
    const { round, nextDeal } = match.state;
    if (round.winner) {
      const next = nextDeal
        ? button("Next round", () => turnTo("deal"), ".primary")
        : button("New match", newMatch, ".primary");
      entry.show(round.table);
      entry.say(match.state.standing.outcome ?? "The round is over.", "", [next, review(), undoButton()]);
      return;
    }
    entry.ask(round.entry, {
      onMove: (move) => match.change("move", { move }),
      fetchStep: stepsOf(round, match.visit),
      drawable: round.drawable,
      extras: () => [round.turn === YOU && adviceButton, undoButton()],
    });
  }

  function drawDeal(shown) {
    answer.stop();
    deal.show(shown);
    fill(element, deal.element);
    scrollTo(0, 0);
  }

  function draw() {
    const { round, nextDeal, scored } = match.state;
    const score = () => round && scoreboard(match.state.standing, YOU);
    const chosen = recallFor("between-rounds", nextSubject()) ?? (nextDeal?.hand && "deal");
    if (!round || (nextDeal && chosen === "deal")) {
      const back = round && { label: "Last round", action: () => turnTo("round") };
      return drawDeal({
        subject: nextSubject(),
        usual: nextDeal ?? FIRST_DEAL,
        standing: score(),
        scored: scored ?? "",
        back,
      });
    }
    if (!round.winner) keepFor("between-rounds", nextSubject(), "round");
    if (!following.isConnected) fill(element, following);
    fill(standing, score());
    fill(log, moveLog(round, YOU));
    fill(
      links,
      make("a.button", { href: addressOf("analyse", named(round)) }, "Analyse"),
      !round.winner && review(),
    );
    if (round.winner) answer.tell(round.outcome, round.winner === YOU ? "win" : "");
    else answer.search({ ...named(round), you: YOU }, match.visit);
    offer();
    scrollTo(0, 0);
  }

  async function show(parameters, signal) {
    if (!parameters.game) fill(element);
    await adoptBrowserMatch(signal);
    const last = lastGame("table");
    if (!parameters.game && !parameters.new && last) return go("table", { game: last }, { replaces: true });
    await match.open(parameters.game, signal, element);
    if (parameters.game) return;
    const back = last && { label: "Last match", action: () => go("table", { game: last }) };
    drawDeal({ subject: NEW_MATCH, usual: FIRST_DEAL, back });
  }

  entry.look = { you: YOU };
  const saving = downloads(() => named(match.state.round), record());
  const following = make(
    "div.columns.following",
    make("div.brief", standing, answer.verdict),
    entry.element,
    make(
      "div.side",
      answer.details,
      log,
      make("section.panel", links, saving, button("Start a new match", newMatch)),
    ),
  );
  return { element, show };
}
