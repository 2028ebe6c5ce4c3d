// Analyse: any position, the worth of its moves, and the lines that lead from it.
import { button, fill, focusOn, make, onKeys } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { addressOf, go, setAddress } from "./address.js";
import { Answer } from "./answer.js";
import { downloadRecord, downloads } from "./downloads.js";
import { EquilibriumPanel } from "./equilibrium.js";
import { choices, field, form, select, textInput } from "./forms.js";
import { showNotice } from "./notice.js";
import { ask, stepsOf } from "./server.js";
import { Variations } from "./variations.js";

export function analyseScreen() {
  let start, line, at, hide, variations, round;
  let onScreen; // the parameters of `round`
  const entry = new MoveEntry();
  const answer = new Answer((row) => {
    scrollTo(0, 0);
    entry.finish(row);
  });
  const equilibrium = new EquilibriumPanel();
  const lines = make("div.stack");
  const links = make("div.controls");
  const notation = textInput("R7O3G2/B4 | Y6I5V1/G5");
  const [players, mode] = [select(choices.players), select(choices.modes)];

  const soFar = () => ({ position: start, moves: line.slice(0, at).join(" "), hide });
  const parametersOf = (moves, count, hidden = hide) => ({
    position: start,
    moves: moves.join(" "),
    at: count < moves.length && count,
    hide: hidden,
  });
  const visit = (...place) => go("analyse", parametersOf(...place));
  const makeMove = (move) => visit(variations.continued([...line.slice(0, at), move], line), at + 1);

  const walk = {
    Home: () => at > 0 && visit(line, 0),
    ArrowLeft: () => at > 0 && visit(line, at - 1),
    ArrowRight: () => (at < line.length ? visit(line, at + 1) : answer.best && entry.finish(answer.best)),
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
    scrollTo(0, 0);
  }

  async function openNotation() {
    go("analyse", { position: (await ask("draft", { position: notation.value })).position });
    scrollTo(0, 0);
  }

  function hideButton(seat) {
    const isHidden = hide.includes(seat);
    const toggle = () => visit(line, at, isHidden ? hide.replace(seat, "") : hide + seat);
    const label = `${isHidden ? "Show" : "Hide"} hand`;
    return (
      round.hideable[seat - 1] && button(label, toggle, "", { "aria-label": `${label} of seat ${seat}` })
    );
  }

  function deleteFromHere() {
    variations.forget(line.slice(0, at));
    visit(variations.continued(line.slice(0, at - 1)), at - 1);
  }

  function drawLines() {
    const hadFocus = lines.contains(document.activeElement);
    const chips = (moves, from) =>
      moves.slice(from).map((move, index) => {
        const count = from + index + 1;
        const state = { "aria-current": moves === line && count === at && "step" };
        const choose = () => {
          scrollTo(0, 0);
          visit(moves, count);
        };
        return button([make("span.faint", `${count}. `), move], choose, "", state);
      });
    const branches = variations.branchesOff(line).map(({ moves, shared }) => {
      const remove = () => {
        variations.forget(moves);
        drawLines();
      };
      const cross = button("✕", remove, ".delete", {
        "aria-label": `Delete the variation ${moves.slice(shared).join(" ")}`,
      });
      return make(
        "div.line.variation",
        { role: "group", "aria-label": "A variation" },
        chips(moves, shared),
        cross,
      );
    });
    const cut = at > 0 && button(`Delete from move ${at}`, deleteFromHere, ".delete");
    fill(lines, make("div#line.line", chips(line, 0), cut), branches);
    if (hadFocus) focusOn(lines.querySelector('[aria-current="step"]'));
    forward.textContent = at < line.length ? "Next →" : "Best →";
  }

  function read(parameters) {
    start = parameters.position;
    line = parameters.moves?.split(" ").filter(Boolean) ?? [];
    at = /^\d+$/.test(parameters.at) ? Math.min(Number(parameters.at), line.length) : line.length;
    hide = parameters.hide ?? "";
    variations = new Variations(start, hide);
  }

  function offer(signal) {
    entry.look = { seatTool: hideButton };
    if (round.winner) {
      entry.show(round.table);
      return entry.say("The round is over.");
    }
    const fetchStep = stepsOf(round, signal);
    entry.ask(round.entry, { onMove: makeMove, fetchStep, drawable: round.drawable, mayDrawAtRandom: true });
  }

  function showBoard(isShown) {
    for (const each of element.querySelectorAll(".brief, .walk, #board, .side")) each.hidden = !isShown;
  }

  /** The address goes back to what the screen still shows, if that is of the same round. */
  function stayPut(error, signal) {
    if (!(error.mayPass && onScreen?.position === start)) {
      onScreen = null;
      return showBoard(false);
    }
    read(onScreen);
    setAddress("analyse", onScreen);
    offer(signal);
    answer.resume(signal);
  }

  /** A move made for a hidden hand may not fit the hand once it is shown. */
  function dropMisfit() {
    variations.forget(line.slice(0, round.fitting + 1));
    [line, at] = [line.slice(0, round.fitting), Math.min(at, round.fitting)];
    setAddress("analyse", parametersOf(line, at));
    showNotice(round.misfit);
  }

  async function show(parameters, signal) {
    read(parameters);
    answer.stop();
    entry.suspend();
    if (!start) return deal({ replaces: true });
    try {
      round = await ask("round", { position: start, moves: line.join(" "), at, hide }, signal);
    } catch (error) {
      if (signal.aborted) throw error;
      stayPut(error, signal);
      if (!onScreen) notation.value = start;
      throw error;
    }
    if (round.misfit) dropMisfit();
    onScreen = parametersOf(line, at);
    showBoard(true);
    equilibrium.clear();
    const position = round.winner ? round.start : round.position;
    notation.value = position;
    variations.note(line);
    drawLines();
    fill(
      links,
      make("a.button", { href: addressOf("setup", { position }) }, "Set up"),
      make("a.button", { href: addressOf("play", { position }) }, "Play from here"),
      at > 0 && make("a.button", { href: addressOf("review", { record: round.record }) }, "Review"),
    );
    offer(signal);
    if (round.winner) return answer.tell(round.outcome);
    await answer.search(soFar(), signal);
    if (position.includes("?")) await equilibrium.search(soFar(), signal);
  }

  const element = make(
    "div.columns.analyse",
    make("div.brief", answer.verdict),
    make("div.controls.walk", { role: "group", "aria-label": "Walk the moves" }, walkButtons),
    entry.element,
    make("div.side", lines, answer.details, equilibrium.element),
    make(
      "section.panel.tools",
      { "aria-label": "Position" },
      form(".fields", openNotation, field("Position, in notation", notation), make("button", "Open")),
      form(".fields", deal, field("Players", players), field("Mode", mode), make("button", "Deal")),
      links,
      downloads(
        soFar,
        button("Record", () => onScreen && downloadRecord(round.record)),
      ),
    ),
  );
  onKeys(element, walk);
  return { element, show };
}
