// At the table: following real rounds from one seat. The match is kept in the browser.
import { button, fill, make } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { keep, recall } from "../shared/storage.js";
import { addressOf, go } from "./address.js";
import { Answer } from "./answer.js";
import { downloads } from "./downloads.js";
import { upTo } from "./forms.js";
import { moveLog, named, scoreboard } from "./rounds.js";
import { ask, stepsOf } from "./server.js";
import { dealEntry, newDraft } from "./table-deal.js";

const YOU = 1;

export function tableScreen() {
  // `rounds` holds { position, moves, draft, winner } for each; `draft` is a deal that is being entered.
  let match, round;
  const element = make("div");
  const entry = new MoveEntry();
  const answer = new Answer(
    (row) => entry.finish(row),
    () => entry.refreshExtras(),
  );
  const [standing, log, links] = [make("div"), make("div"), make("div.controls")];
  const current = () => match.rounds.at(-1);

  function change(edit) {
    edit();
    keep("table", match);
    go("table");
  }

  const undo = () => change(() => current().moves.pop() ?? (match.draft = match.rounds.pop().draft));
  const undoButton = () =>
    button("Undo", undo, "", {
      "aria-label": current().moves.length ? "Undo the last move" : "Undo the deal",
    });

  function newMatch() {
    if (!round?.match?.outcome && !confirm("Forget this match, and its score?")) return;
    const { players, mode, options } = current().draft;
    change(() => (match = { rounds: [], draft: newDraft({ players, mode, options }) }));
  }

  function nextRound() {
    const { scores, scored, target } = round.match ?? {};
    current().winner = round.winner;
    change(() => (match.draft = newDraft({ ...current().draft, scores, scored, target })));
  }

  const deal = dealEntry({
    onChange: () => keep("table", match),
    onBack: () => change(() => (match.draft = null)),
    async onStart(text) {
      const { position } = await ask("draft", { position: text });
      if (match.draft)
        change(() => (match = { rounds: [...match.rounds, { position, moves: [], draft: match.draft }] }));
    },
  });

  function score(points, winners, players) {
    if (points?.scores) return scoreboard(`Match to ${points.target}`, points.scores, YOU);
    const wins = upTo(players).map((seat) => winners.filter((winner) => winner === seat).length);
    return scoreboard("Rounds won", wins, YOU);
  }

  function adviceButton() {
    const [best] = answer.rows;
    return best && best.move !== "pass" && button(`Play ${best.move}`, () => entry.finish(best), ".primary");
  }

  function showEnd() {
    const outcome = round.match?.outcome;
    const next = outcome
      ? button("New match", newMatch, ".primary")
      : button("Next round", nextRound, ".primary");
    entry.show(round.table);
    entry.say(outcome ?? "The round is over.", "", [next, undoButton()]);
    answer.tell(round.outcome, round.winner === YOU ? "win" : "");
  }

  async function showRound(signal) {
    const soFar = { position: current().position, moves: current().moves, you: YOU };
    if (!following.isConnected) fill(element, following);
    round = await ask("table", soFar, signal);
    const winners = [...match.rounds.slice(0, -1), round].map(({ winner }) => winner);
    fill(standing, score(round.match, winners, round.table.seats.length));
    fill(log, moveLog(round, YOU));
    fill(
      links,
      make("a.button", { href: addressOf("analyse", named(round)) }, "Analyse"),
      make("a.button", { href: addressOf("review", { record: round.record }) }, "Review"),
    );
    if (round.winner) return showEnd();
    entry.ask(round.entry, {
      onMove: (move) => change(() => current().moves.push(move)),
      fetchStep: stepsOf(round, signal),
      unseen: round.unseen,
      extras: () => [undoButton(), adviceButton()],
    });
    if (round.turn === YOU) scrollTo(0, 0);
    // One stage: advice that changed later could change under a thumb.
    return answer.search(soFar, signal, 1);
  }

  function show(parameters, signal) {
    match = recall("table", { rounds: [], draft: newDraft() });
    answer.rows = [];
    if (!match.draft) return showRound(signal);
    const winners = match.rounds.map(({ winner }) => winner);
    deal.show(match.draft, winners.length ? score(match.draft, winners, match.draft.players) : null);
    fill(element, deal.element);
  }

  entry.look = { you: YOU };
  const saving = downloads(
    () => named(round),
    () => round.record,
  );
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
