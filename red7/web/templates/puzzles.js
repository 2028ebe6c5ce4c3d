"use strict";
// Knows no rules: every legal click, table and reply comes with the data.

const { puzzles, rules, words } = JSON.parse(document.getElementById("data").textContent);
const PAUSE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1000;
const byId = (id) => document.getElementById(id);

let number, puzzle;
let turn; // the index of the step being asked
let path; // the nodes of the click tree, from the start of the turn
let frames; // the moves made so far
let phase; // "asking", "showing", "failed" or "finished"
let hints, timer;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return Object.assign(make("button", className, label), { onclick });
}

// Drawing

function cardsIn(text) {
  return (text.match(/\w\d|\?/g) ?? []).map((name) => (name === "?" ? "back" : name));
}

function picture(symbol, label, tag = "span") {
  const element = make(tag, "card");
  element.innerHTML = `<svg viewBox="0 0 44 62" aria-hidden="true"><use href="#${symbol}"/></svg>`;
  element.setAttribute("aria-label", label);
  if (tag === "span") element.setAttribute("role", "img");
  return element;
}

function card(name, isClickable = false, isMatching = false) {
  const label = (words[name] ?? "hidden card") + (isMatching ? ", matching" : "");
  const element = picture(`card-${name}`, label, isClickable ? "button" : "span");
  element.classList.toggle("matching", isMatching);
  element.dataset.card = name;
  if (isClickable) element.onclick = () => select(name);
  return element;
}

function row(label, cards, className = "") {
  return make("div", className, make("div", "label", label), make("div", "cards", ...cards));
}

function seatName(seat) {
  return seat === puzzle.seat ? "You" : `Seat ${seat + 1}`;
}

function seatView([hand, palette, matching, ...states], seat, choices) {
  const isOwn = seat === puzzle.seat;
  const badges = states.map((state) => make("span", `state ${state}`, state));
  const inHand = (name) => card(name, Boolean(choices) && isOwn && name !== "back");
  const inPalette = (name) => card(name, Boolean(choices?.[name]), matching.includes(name));
  return make(
    "section",
    states.includes("out") ? "seat out" : "seat",
    make("h3", "", `Seat ${seat + 1}${isOwn ? " (you)" : ""}`, ...badges),
    row("hand", cardsIn(hand).map(inHand)),
    row("palette", cardsIn(palette).map(inPalette)),
  );
}

function middleView({ rule, deck, gone }) {
  const middle = make("div", "middle", make("div", "rule", picture(`rule-${rule}`, "the rule"), rules[rule]));
  const minorRow = (label, text) => row(label, cardsIn(text).map((name) => card(name)), "minor");
  if (deck) middle.append(minorRow(`deck of ${deck[0]}, top first`, deck[1]));
  if (gone) middle.append(minorRow("out of play", gone));
  return middle;
}

function draw(table, choices = null) {
  const cardsOnTable = () => [...document.querySelectorAll("#table [data-card]:not([data-card=back])")];
  const places = new Map(cardsOnTable().map((each) => [each.dataset.card, each.getBoundingClientRect()]));
  const seats = table.seats.map((seat, index) => seatView(seat, index, choices));
  const inTurnOrder = [...seats.slice(puzzle.seat + 1), ...seats.slice(0, puzzle.seat)];
  byId("table").replaceChildren(...inTurnOrder, middleView(table), seats[puzzle.seat]);
  for (const element of PAUSE_MS ? cardsOnTable() : []) {
    const [from, to] = [places.get(element.dataset.card), element.getBoundingClientRect()];
    if (from) element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, 250);
  }
}

function drawLog(current = frames.length - 1) {
  const entries = frames.map((frame, index) => {
    const review = () => {
      draw(frame.table);
      drawLog(index);
      byId("log").children[index].firstChild.focus();
    };
    const entry = button(describe(frame), review, frame.seat === puzzle.seat ? "own" : "");
    entry.disabled = phase === "asking" || phase === "showing";
    entry.title = frame.move;
    entry.setAttribute("aria-current", index === current);
    return make("li", "", entry);
  });
  byId("log").replaceChildren(...entries);
}

function describe(frame) {
  return `${seatName(frame.seat)}: ${frame.words}`;
}

function say(message, tone = "", actions = []) {
  byId("prompt").className = tone;
  byId("message").textContent = message;
  byId("actions").replaceChildren(...actions);
}

function enter(next) {
  clearTimeout(timer);
  phase = byId("game").dataset.phase = next;
  byId("hint").disabled = phase !== "asking";
  drawLog();
}

function focusOn(selector) {
  document.querySelector(selector)?.focus({ preventScroll: true });
}

// Making a move

function step() {
  return puzzle.steps[turn];
}

function ask(message = "Your move. Choose a card.", tone = "") {
  frames = puzzle.steps.slice(0, turn).flatMap((earlier) => earlier.attempts[0].frames);
  path = [step().clicks];
  hints = 0;
  enter("asking");
  offer(message, tone);
}

function turnButtons() {
  const isStarted = path.length > 1;
  const endings = Object.entries(path.at(-1).endings).map(([label, index]) =>
    button(label, () => submit(index), isStarted ? "primary" : ""),
  );
  return isStarted ? [...endings, button("Take back", takeBack)] : endings;
}

function offer(message, tone = "") {
  draw(path.at(-1).table, path.at(-1).cards);
  say(message, tone, turnButtons());
}

function select(name) {
  for (const each of document.querySelectorAll("button.card")) {
    each.setAttribute("aria-pressed", each.dataset.card === name);
  }
  const choices = Object.entries(path.at(-1).cards[name] ?? {});
  if (!choices.length) {
    return say(`No legal move uses ${words[name]} next: you must end your turn in the lead.`, "", turnButtons());
  }
  const actions = choices.map(([label, node]) => button(label, () => advance(node), "primary"));
  say(`What will you do with ${words[name]}?`, "", [...actions, button("Cancel", cancel)]);
  byId("prompt").scrollIntoView({ block: "nearest" });
  focusOn("#actions button");
}

function advance(node) {
  const endings = Object.values(node.endings);
  if (endings.length === 1 && !Object.keys(node.cards).length) return submit(endings[0]);
  path.push(node);
  resume();
}

function resume() {
  const { cards, endings } = path.at(-1);
  if (path.length === 1) offer("Your move. Choose a card.");
  else if (!Object.keys(endings).length) offer("The turn cannot end yet. Choose another card.");
  else offer(Object.keys(cards).length ? "End your turn, or choose another card." : "Will you draw?");
  focusOn(Object.keys(cards).length ? "button.card" : "#actions button");
}

function cancel() {
  const selected = document.querySelector('button.card[aria-pressed="true"]').dataset.card;
  resume();
  focusOn(`button[data-card="${selected}"]`);
}

function takeBack() {
  if (path.length > 1) path.pop();
  resume();
}

// What follows a move

function play(line, lead, tone, done) {
  enter("showing");
  const show = (index) => {
    frames.push(line[index]);
    draw(line[index].table);
    drawLog();
    say(`${lead} ${describe(line[index])}.`, tone);
    if (index + 1 < line.length) timer = setTimeout(show, PAUSE_MS, index + 1);
    else done();
  };
  show(0);
}

function submit(index) {
  const { frames: line, outcome } = step().attempts[index];
  if (index >= step().accepted) {
    play(line, "Not this one.", "wrong", () => {
      enter("failed");
      const answer = line[1] ? `${describe(line[1])}. In the end,` : "With that,";
      say(`Not this one. ${answer} ${outcome}.`, "wrong", [button("Try again", retry, "primary")]);
      focusOn("#actions button");
    });
  } else if (turn + 1 < puzzle.steps.length) {
    play(line, "Right.", "right", () => {
      turn += 1;
      ask(`Right. ${describe(line.at(-1))}. Your move.`, "right");
      focusOn("button.card");
    });
  } else {
    play(line, "Right.", "right", () => {
      byId("numbers").children[number].classList.add("solved");
      finish(`Solved: ${outcome}.`, "right");
    });
  }
}

function finish(message, tone) {
  enter("finished");
  const isLast = number + 1 === puzzles.length;
  say(message, tone, isLast ? [] : [button("Next puzzle", next, "primary")]);
  const terms = puzzle.themes.flatMap(([name, meaning]) => [make("dt", "", name), make("dd", "", meaning)]);
  byId("themes").replaceChildren(...terms);
  focusOn("#actions button");
}

// The controls

function hint() {
  path = [step().clicks];
  hints += 1;
  if (hints > 1) offer(`Hint: ${step().attempts[0].frames[0].words}.`);
  else offer(step().hint ? `Hint: start with ${words[step().hint]}.` : "Hint: keep your cards.");
  document.querySelector(`button[data-card="${step().hint}"]`)?.classList.add("hinted");
}

function retry() {
  if (phase === "asking" || phase === "finished") turn = 0;
  ask();
  focusOn("button.card");
}

function reveal() {
  const answers = puzzle.steps.slice(turn).map((each) => each.attempts[0]);
  ask();
  const line = answers.flatMap((answer) => answer.frames);
  play(line, "Solution.", "", () => finish(`That is the solution: ${answers.at(-1).outcome}.`, ""));
}

function next() {
  location.hash = number + 2;
}

function openFromAddress() {
  const asked = Number(location.hash.slice(1)) - 1;
  number = puzzles[asked] ? asked : 0;
  puzzle = puzzles[number];
  turn = 0;
  const stars = "★".repeat(puzzle.difficulty) + "☆".repeat(5 - puzzle.difficulty);
  byId("task").textContent = puzzle.task;
  byId("details").textContent = `Puzzle ${number + 1} of ${puzzles.length} · ${puzzle.mode} mode · difficulty\u00a0${stars}`;
  byId("instructions").textContent = puzzle.instructions;
  byId("position").textContent = puzzle.position;
  byId("next").disabled = number + 1 === puzzles.length;
  byId("themes").replaceChildren();
  byId("table").replaceChildren();
  [...byId("numbers").children].forEach((each, index) => each.setAttribute("aria-current", index === number));
  byId("numbers").children[number].scrollIntoView({ block: "nearest", inline: "nearest" });
  ask();
  focusOn("#task");
}

byId("numbers").append(...puzzles.map((_, index) => button(index + 1, () => (location.hash = index + 1))));
for (const action of [hint, retry, reveal, next]) byId(action.name).onclick = action;
addEventListener("hashchange", openFromAddress);
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || phase !== "asking") return;
  if (document.querySelector('button.card[aria-pressed="true"]')) cancel();
  else takeBack();
});
openFromAddress();
