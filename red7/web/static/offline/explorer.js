// Walking a game tree. The address holds the number of each move chosen, so history and links work.
import { button, byId, fill, make, onKeys } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";

const nodes = JSON.parse(byId("tree").textContent);
const entry = new MoveEntry();
const MARKS = { best: "★ best ", estimate: "estimated best: " };
let shownHash = null;
history.scrollRestoration = "manual"; // or a reload would scroll a notice out of sight again

function currentLine() {
  const line = [];
  let node = nodes[0];
  for (const choice of location.hash.slice(1).split("-").filter(Boolean)) {
    const move = /^\d+$/.test(choice) && node.moves[Number(choice)];
    if (!move) return { line, node, isBroken: true };
    line.push({ choice, text: move[1] });
    node = nodes[move[0]];
  }
  return { line, node, isBroken: false };
}

function follow(line) {
  location.hash = line.map((step) => step.choice).join("-");
  showNode();
}

function moveButton(line, [, text, words, worth, result, mark], choice) {
  const pressed = () => {
    follow([...line, { choice }]);
    byId("verdict").focus({ preventScroll: true });
    entry.element.scrollIntoView({ block: "nearest" });
  };
  const name = make("span", make("b", text), MARKS[mark], make("span.faint", words));
  const parts = [name, make(`span.worth.${result}`, worth)];
  return button(parts, pressed, mark === "best" ? ".move.best" : ".move", { "data-move": text });
}

function showTable(line, node) {
  if (node.entry) {
    const onMove = (text) => follow([...line, { choice: node.moves.findIndex((move) => move[1] === text) }]);
    entry.ask(node.entry, { onMove, refusal: "No move of this tree uses that card next." });
  } else {
    entry.show(node.table);
    entry.say(node.moves.length ? "Choose the card drawn from the list." : "This line ends here.");
  }
}

function showNode() {
  if (shownHash === location.hash) return;
  shownHash = location.hash;
  const { line, node, isBroken } = currentLine();
  const focused = document.activeElement;
  showTable(line, node);
  byId("notice").hidden = !isBroken;
  byId("position").textContent = node.position;
  byId("rule").textContent = entry.element.querySelector(".rule b").textContent;
  byId("verdict").textContent = node.verdict;
  byId("verdict").className = node.result;
  byId("cut").hidden = !node.cut;
  byId("cut").textContent = node.cut;
  fill(
    byId("moves"),
    node.moves.map((move, choice) => moveButton(line, move, choice)),
  );
  const steps = ["start", ...line.map((step) => step.text)];
  fill(
    byId("line"),
    steps.map((text, at) => button(text, () => follow(line.slice(0, at)))),
  );
  byId("line").lastChild.setAttribute("aria-current", "step");
  byId("back").disabled = !line.length;
  byId("forward").disabled = !node.moves.length;
  byId("forward").textContent = node.moves[0]?.[5] === "best" ? "Best →" : "Next →";
  if (focused.disabled || !focused.isConnected) byId("verdict").focus({ preventScroll: true });
  if (isBroken) byId("notice").scrollIntoView({ block: "nearest" });
}

byId("stage").prepend(entry.element);
byId("back").addEventListener("click", () => follow(currentLine().line.slice(0, -1)));
byId("forward").addEventListener("click", () => follow([...currentLine().line, { choice: 0 }]));
addEventListener("hashchange", showNode);
onKeys(document.body, {
  ArrowLeft: () => byId("back").click(),
  ArrowRight: () => byId("forward").click(),
  Home: () => follow([]),
});
showNode();
