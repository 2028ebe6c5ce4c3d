"use strict";
const tree = JSON.parse(document.getElementById("tree").textContent);
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

function symbol(name, label) {
  const space = document.querySelector("svg").namespaceURI;
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("class", "card");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  picture.appendChild(document.createElementNS(space, "use")).setAttribute("href", "#" + name);
  return picture;
}

function cards(caption, text, matching = "") {
  const pictures = (text.match(/\?|../g) ?? []).map((card) => {
    if (card === "?") return symbol("card-back", "unknown card");
    const picture = symbol("card-" + card, `${tree.colours[card[0]]} ${card[1]}`);
    picture.classList.toggle("matching", matching.includes(card));
    return picture;
  });
  const row = element("div", "cards", ...(pictures.length ? pictures : ["none"]));
  return element("div", caption, element("div", "faint", caption), row);
}

function row(name, state, ...groups) {
  const heading = element("div", "name", element("b", "", name), element("span", "faint", state));
  return element("div", "seat", heading, ...groups);
}

function table(node) {
  const rule = `${tree.colours[node.rule]}: ${tree.rules[node.rule]}`;
  const rows = node.seats.map(([hand, palette, matching, state], seat) => {
    const groups = state === "out" ? [] : [cards("hand", hand), cards("palette", palette, matching)];
    return row(`Seat ${seat + 1}`, state, ...groups);
  });
  if (node.deck) {
    const [top, size] = node.deck;
    rows.push(row("Deck", `${size} left`, ...(size ? [cards("top", top)] : [])));
  }
  return [element("div", "rule", symbol("rule-" + node.rule, "rule"), rule), ...rows];
}

// The address holds the line as the number of each move chosen, so the browser's history and links work.
function currentLine() {
  const line = [];
  let node = tree.nodes[0];
  for (const choice of location.hash.match(/\d+/g) ?? []) {
    const move = node.moves[Number(choice)];
    if (!move) break;
    line.push({ choice, text: move[1] });
    node = tree.nodes[move[0]];
  }
  return { line, node };
}

function go(line) {
  location.hash = line.map((step) => step.choice).join("-");
  show();
}

function moveButton(line, [, text, words, worth, result, best], choice) {
  const follow = () => {
    go([...line, { choice }]);
    byId("verdict").focus();
  };
  const made = button(
    best ? "move best" : "move",
    follow,
    element("span", "", element("b", "", text), best ? " ★ best" : ""),
    element("span", "faint", words),
    element("span", "worth " + result, worth),
  );
  made.dataset.move = text;
  return made;
}

let shownHash = null;

function show() {
  if (shownHash === location.hash) return;
  shownHash = location.hash;
  const { line, node } = currentLine();
  byId("table").replaceChildren(...table(node));
  byId("position").textContent = node.position;
  byId("verdict").textContent = node.verdict;
  byId("verdict").className = node.result;
  byId("cut").hidden = !node.cut;
  byId("cut").textContent = `The round goes on, but the tree was ${node.cut} here.`;
  byId("moves").replaceChildren(...node.moves.map((move, choice) => moveButton(line, move, choice)));
  const steps = ["start", ...line.map((step) => step.text)];
  byId("line").replaceChildren(...steps.map((text, at) => button("", () => go(line.slice(0, at)), text)));
  byId("line").lastChild.setAttribute("aria-current", "step");
  byId("back").disabled = !line.length;
  byId("forward").disabled = !node.moves.length;
  byId("forward").textContent = node.moves[0]?.[5] ? "Best →" : "Next →";
}

byId("back").addEventListener("click", () => go(currentLine().line.slice(0, -1)));
byId("forward").addEventListener("click", () => go([...currentLine().line, { choice: 0 }]));
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowLeft") byId("back").click();
  if (event.key === "ArrowRight") byId("forward").click();
  if (event.key === "Home") go([]);
});
show();
