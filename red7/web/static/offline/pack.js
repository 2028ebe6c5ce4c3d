// A pack of puzzles: choosing one, and remembering which are solved.
import { button, byId, fill } from "../shared/dom.js";
import { PuzzlePlayer } from "../shared/puzzle.js";
import { keep, recall } from "../shared/storage.js";

const puzzles = JSON.parse(byId("data").textContent);
let current = 0;

// By position, so that progress carries over to any pack that has the same puzzle.
const solvedPositions = () => recall("solved", []);
const isSolved = (puzzle) => solvedPositions().includes(puzzle.position);
const goTo = (index) => (location.hash = index + 1);

function drawNumbers() {
  [...byId("numbers").children].forEach((each, index) => {
    each.classList.toggle("solved", isSolved(puzzles[index]));
    each.setAttribute("aria-description", isSolved(puzzles[index]) ? "solved" : "unsolved");
    each.setAttribute("aria-current", index === current);
  });
}

function noteResult(result) {
  if (result !== "solved") return;
  keep("solved", [...new Set([...solvedPositions(), puzzles[current].position])]);
  drawNumbers();
}

function whatNext() {
  if (current + 1 < puzzles.length) return { label: "Next puzzle", action: () => goTo(current + 1) };
  const unsolved = puzzles.findIndex((puzzle) => !isSolved(puzzle));
  const first = Math.max(unsolved, 0);
  return {
    words: `That was the last puzzle, and you have solved ${puzzles.filter(isSolved).length} of ${puzzles.length}.`,
    label: unsolved < 0 ? "Start again" : "First unsolved",
    action: () => (first === current ? openPuzzle() : goTo(first)),
  };
}

async function copyPosition() {
  const { position } = puzzles[current];
  try {
    await navigator.clipboard.writeText(position);
    fill(byId("copied"), "Copied.");
  } catch {
    fill(byId("copied"), position); // the browser forbids it, so leave it to the reader
  }
}

function openPuzzle() {
  const asked = Number(location.hash.slice(1) || 1) - 1;
  current = puzzles[asked] ? asked : 0;
  byId("notice").hidden = current === asked;
  fill(byId("copied"));
  nextButton.disabled = current + 1 === puzzles.length;
  drawNumbers();
  byId("numbers").children[current].scrollIntoView({ block: "nearest", inline: "nearest" });
  player.open(puzzles[current], `Puzzle ${current + 1} of ${puzzles.length}`);
}

const nextButton = button("Next", () => goTo(current + 1));
const player = new PuzzlePlayer({ onResult: noteResult, ending: whatNext, nextButton, aside: byId("help") });
fill(
  byId("numbers"),
  puzzles.map((_, index) => button(index + 1, () => goTo(index))),
);
byId("play").append(player.element);
byId("copy").addEventListener("click", copyPosition);
addEventListener("hashchange", openPuzzle);
openPuzzle();
