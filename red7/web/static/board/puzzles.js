// Puzzles without end, and the streak of those solved at the first try.
import { button, fill, make } from "../shared/dom.js";
import { PuzzlePlayer } from "../shared/puzzle.js";
import { keep, recall } from "../shared/storage.js";
import { addressOf, go } from "./address.js";
import { downloads } from "./downloads.js";
import { choices, field, select, upTo } from "./forms.js";
import { ask } from "./server.js";

const KIND_WORDS = { win: "Forced win", points: "Best score", blind: "Hidden hands" };
const MOST_REMEMBERED = 200;

export function puzzlesScreen() {
  let puzzle;
  const any = ["", "Any"];
  const filters = {
    kind: select([any, ...choices.kinds.map((kind) => [kind, KIND_WORDS[kind] ?? kind])]),
    theme: select([any, ...choices.themes]),
    difficulty: select([any, ...upTo(choices.hardest).map((grade) => [grade, `${grade} ★`])]),
  };
  const [stage, streak, analyse] = [
    make("div"),
    make("p#streak.scores", { role: "status" }),
    make("a.button", "Analyse"),
  ];
  const progress = () => recall("streak", { now: 0, best: 0, counted: [] });

  function next(options) {
    const chosen = Object.entries(filters).map(([name, control]) => [name, control.value]);
    go(
      "puzzles",
      { ...Object.fromEntries(chosen), seed: crypto.getRandomValues(new Uint32Array(1))[0] },
      options,
    );
  }

  function drawStreak() {
    const { now, best } = progress();
    fill(streak, make("span", "Streak ", make("b", now)), make("span", "Best ", make("b", best)));
  }

  /** A puzzle counts once. Solving it after a hint adds nothing, and a wrong move ends the streak all the same. */
  function onResult(result) {
    const { now, best, counted } = progress();
    const hinted = recall("hinted", []);
    const isHinted = hinted.includes(puzzle.position);
    if (result === "hinted" && !isHinted)
      keep("hinted", [...hinted, puzzle.position].slice(-MOST_REMEMBERED));
    if (result === "hinted" || counted.includes(puzzle.position)) return;
    const length = result !== "solved" ? 0 : isHinted ? now : now + 1;
    keep("streak", {
      now: length,
      best: Math.max(best, length),
      counted: [...counted, puzzle.position].slice(-MOST_REMEMBERED),
    });
    drawStreak();
  }

  const player = new PuzzlePlayer({
    onResult,
    ending: () => ({ label: "Next puzzle", action: () => next() }),
    nextButton: button("Skip", () => next()),
    aside: make(
      "section.panel",
      analyse,
      downloads(() => ({ position: puzzle.position })),
    ),
  });

  async function show(parameters, signal) {
    player.stop();
    drawStreak();
    for (const [name, control] of Object.entries(filters)) control.value = parameters[name] ?? "";
    if (!parameters.seed) return next({ replaces: true });
    const { kind, theme, difficulty, seed } = parameters;
    fill(
      stage,
      make("div.verdict", { role: "status", "data-state": "searching" }, make("h2", "Finding a puzzle…")),
    );
    try {
      puzzle = await ask(
        "puzzle",
        { kind, theme, difficulty: Number(difficulty) || null, seed: Number(seed) },
        signal,
      );
    } catch (error) {
      if (!signal.aborted)
        fill(
          stage,
          button("Skip", () => next()),
        );
      throw error;
    }
    analyse.href = addressOf("analyse", { position: puzzle.position });
    const filtering = document.activeElement.closest("select");
    fill(stage, player.element);
    player.open(puzzle, "Puzzle");
    filtering?.focus();
  }

  const fields = [
    field("Kind", filters.kind),
    field("Theme", filters.theme),
    field("Difficulty", filters.difficulty),
  ];
  const bar = make("div.fields", { onchange: () => next() }, fields);
  return { element: make("div.puzzles", bar, streak, stage), show };
}
