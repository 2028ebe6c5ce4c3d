// Analyse: any position, the worth of its moves, and the lines that lead from it.
import { button, fill, focusOn, make, onKeys } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { addressOf, go } from "./address.js";
import { Answer } from "./answer.js";
import { downloads } from "./downloads.js";
import { choices, field, form, select, textInput } from "./forms.js";
import { ask, stepsOf } from "./server.js";
import { branchesOff, continued, noteLine } from "./variations.js";

export function analyseScreen() {
  let start, line, at, hide, round;
  const entry = new MoveEntry();
  const answer = new Answer((row) => entry.finish(row));
  const lines = make("div.stack");
  const links = make("div.controls");
  const notation = textInput("R7O3G2/B4 | Y6I5V1/G5");
  const [players, mode] = [select(choices.players), select(choices.modes)];

  const soFar = () => ({ position: start, moves: line.slice(0, at).join(" "), hide });
  const visit = (moves, count, hidden = hide) =>
    go("analyse", {
      position: start,
      moves: moves.join(" "),
      at: count < moves.length && count,
      hide: hidden,
    });
  const makeMove = (move) => visit(continued(start, [...line.slice(0, at), move], line), at + 1);

  const walk = {
    Home: () => at > 0 && visit(line, 0),
    ArrowLeft: () => at > 0 && visit(line, at - 1),
    ArrowRight: () =>
      at < line.length ? visit(line, at + 1) : answer.rows[0] && entry.finish(answer.rows[0]),
    End: () => at < line.length && visit(line, line.length),
  };
  const forward = button("Best →", walk.ArrowRight);
  const walkButtons = [
    button("Start", walk.Home),
    button("← Back", walk.ArrowLeft),
    forward,
    button("End", walk.End),
  ];

  async function deal(options) {
    go("analyse", await ask("deal", { players: Number(players.value), mode: mode.value }), options);
  }

  async function openNotation() {
    go("analyse", { position: (await ask("draft", { position: notation.value })).position });
    scrollTo(0, 0);
  }

  function hideButton(seat) {
    const isHidden = hide.includes(seat);
    const toggle = async () => {
      const hidden = isHidden ? hide.replace(seat, "") : hide + seat;
      await ask("round", { ...soFar(), hide: hidden }); // a move made while it was hidden may not fit the hand
      visit(line, at, hidden);
    };
    const label = `${isHidden ? "Show" : "Hide"} hand`;
    return (
      round.hideable[seat - 1] && button(label, toggle, "", { "aria-label": `${label} of seat ${seat}` })
    );
  }

  function drawLines() {
    const hadFocus = lines.contains(document.activeElement);
    const chips = (moves, from) =>
      moves.slice(from).map((move, index) => {
        const count = from + index + 1;
        const state = { "aria-current": moves === line && count === at && "step" };
        return button([make("span.faint", `${count}. `), move], () => visit(moves, count), "", state);
      });
    const variations = branchesOff(start, line).map(({ moves, shared }) =>
      make("div.line.variation", { role: "group", "aria-label": "A variation" }, chips(moves, shared)),
    );
    fill(lines, make("div#line.line", chips(line, 0)), variations);
    if (hadFocus) focusOn(lines.querySelector('[aria-current="step"]'));
    forward.textContent = at < line.length ? "Next →" : "Best →";
  }

  async function show(parameters, signal) {
    start = parameters.position;
    line = parameters.moves?.split(" ").filter(Boolean) ?? [];
    at = /^\d+$/.test(parameters.at) ? Math.min(Number(parameters.at), line.length) : line.length;
    hide = parameters.hide ?? "";
    answer.rows = [];
    if (!start) return deal({ replaces: true });
    notation.value = start;
    const shown = element.querySelectorAll(".brief, #board, .side");
    try {
      round = await ask("round", soFar(), signal);
    } catch (error) {
      if (error.mayPass === false) for (const each of shown) each.hidden = true;
      throw error;
    }
    for (const each of shown) each.hidden = false;
    const position = round.winner ? round.start : round.position;
    notation.value = position;
    noteLine(start, line);
    drawLines();
    fill(
      links,
      make("a.button", { href: addressOf("setup", { position }) }, "Set up"),
      make("a.button", { href: addressOf("play", { position }) }, "Play from here"),
      at > 0 && make("a.button", { href: addressOf("review", { record: round.record }) }, "Review"),
    );
    entry.look = { seatTool: hideButton };
    if (round.winner) {
      entry.show(round.table);
      entry.say("The round is over.");
      return answer.tell(round.outcome);
    }
    const fetchStep = stepsOf(round, signal);
    entry.ask(round.entry, { onMove: makeMove, fetchStep, unseen: round.unseen, mayDrawAtRandom: true });
    return answer.search(soFar(), signal);
  }

  const element = make(
    "div.columns.analyse",
    make("div.brief", answer.verdict),
    entry.element,
    make(
      "div.side",
      make("div.controls", { role: "group", "aria-label": "Walk the moves" }, walkButtons),
      lines,
      answer.details,
    ),
    make(
      "section.panel.tools",
      { "aria-label": "Position" },
      form(".fields", openNotation, field("Position, in notation", notation), make("button", "Open")),
      form(".fields", deal, field("Players", players), field("Mode", mode), make("button", "Deal")),
      links,
      downloads(soFar, () => round?.record ?? ""),
    ),
  );
  onKeys(element, walk);
  return { element, show };
}
