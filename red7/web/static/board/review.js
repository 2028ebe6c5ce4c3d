// Review: a played round, with its graph and its errors.
import { button, fill, make, onKeys } from "../shared/dom.js";
import { drawTable } from "../shared/table.js";
import { addressOf, go } from "./address.js";
import { downloads } from "./downloads.js";
import { checkbox, checkField, field, form, select } from "./forms.js";
import { chanceGraph } from "./graph.js";
import { showNotice } from "./notice.js";
import { named } from "./rounds.js";
import { ask } from "./server.js";

const LARGEST_FILE = 60_000;
const SEAT_COLUMNS = ["Seat", "start", "luck", "lost", "end"];

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}

function recordForm() {
  const text = make("textarea", {
    rows: 7,
    spellcheck: "false",
    placeholder: "R7O3G2/B4 | Y6I5V1/G5\nR7 Y6:I5 :O3 pass",
  });
  const isOpen = checkbox();
  const submit = () => go("review", { record: text.value || " ", open: isOpen.checked && 1 });
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file?.size > LARGEST_FILE) return showNotice(`${file.name} is too large to be a record.`);
    if (!file) return;
    text.value = await textOf(file);
    target.value = "";
    submit();
  };
  const element = form(
    ".panel.narrow",
    submit,
    [make("h2", "Review a round"), field("A record: the position, then the moves", text)],
    [field("Or open a file", make("input", { type: "file", onchange }))],
    [checkField("Judge with hindsight, all known hands shown", isOpen), make("button.primary", "Review")],
  );
  return { element, text, isOpen };
}

export function reviewScreen() {
  let asked, rounds, round, at;
  const source = recordForm();
  const [result, table, graph, caption] = [
    make("div"),
    make("div#table"),
    make("div"),
    make("p#message", { role: "status" }),
  ];
  const [list, jump] = [make("div#moves.moves"), make("a.button", "Analyse here")];
  const upToMove = (count) => named({ start: round.start, moves: round.moves.slice(0, count) });
  const analysis = (count) =>
    addressOf("analyse", { ...named(round), at: count, hide: round.moves[count]?.hide });

  function turnTo(count) {
    if (!result.querySelector(".columns")) return;
    at = Math.min(Math.max(count, 0), round.moves.length);
    const move = round.moves[at - 1];
    drawTable(table, round.tables[at]);
    fill(graph, chanceGraph(round.graph, round.moves, at, turnTo));
    fill(
      caption,
      move ? [`${at}. Seat ${move.seat}: ${move.words}. `, make("span.remark", move.remark)] : "The start.",
    );
    [...list.children].forEach((row, index) => row.setAttribute("aria-current", index + 1 === at));
    jump.href = analysis(at);
  }

  function moveRow({ seat, move, worth, remark }, index) {
    const name = make(
      "span",
      make("span.faint", `${index + 1}. Seat ${seat} `),
      make("b", move),
      make("span.remark", remark),
    );
    return button([name, make("span.worth", worth)], () => turnTo(index + 1), ".move");
  }

  function errorView({ advice: [fault, ...cures], isProved }, index) {
    const link = make("a.button", { href: analysis(index) }, `Analyse move ${index + 1}`);
    return (
      fault &&
      make(
        `div.mistake${isProved ? ".proved" : ""}`,
        make("b", fault),
        cures.map((cure) => make("p", cure)),
        link,
      )
    );
  }

  function seatsView() {
    const cells = (tag, texts) =>
      make(
        "tr",
        texts.map((each) => make(tag, each)),
      );
    const figures = make(
      "table",
      cells("th", SEAT_COLUMNS),
      round.seats.map((row) => cells("td", row)),
    );
    return round.seats.length > 0 && make("section.panel", figures, make("p.faint", round.legends.join(" ")));
  }

  function draw(index) {
    round = rounds[index];
    const chooser = select(
      rounds.map((_, each) => [each, `Round ${each + 1}`]),
      index,
    );
    chooser.addEventListener("change", () => draw(Number(chooser.value)));
    const errors = round.moves.map(errorView).filter(Boolean);
    const walk = [button("← Back", () => turnTo(at - 1)), button("Next →", () => turnTo(at + 1)), jump];
    fill(list, round.moves.map(moveRow));
    const view = make(
      "div.columns.review",
      make("div.brief", make("h2#summary", round.summary), rounds.length > 1 && field("Round", chooser)),
      make(
        "div.stack",
        make("div#board", table, make("div#prompt", caption, make("div#actions", walk))),
        seatsView(),
      ),
      make(
        "div.side",
        make("section.panel", graph, make("p.faint", round.graphNote)),
        errors.length > 0 && make("section#errors.panel", make("h3", "Errors"), errors),
        make(
          "section.panel",
          make("h3", "Moves, and what each left its player"),
          list,
          downloads(
            () => upToMove(at),
            () => asked.record,
          ),
        ),
      ),
    );
    fill(result, view);
    turnTo(0);
  }

  async function show({ record, open }, signal) {
    const wanted = { record, open: Boolean(open) };
    [source.text.value, source.isOpen.checked] = [record ?? "", wanted.open];
    if (!record) return fill(result);
    if (JSON.stringify(wanted) === JSON.stringify(asked) && result.querySelector(".columns")) return;
    fill(
      result,
      make("div.verdict", { role: "status", "data-state": "searching" }, make("h2", "Judging every move…")),
    );
    try {
      ({ rounds } = await ask("review", wanted, signal));
    } catch (error) {
      if (!signal.aborted) fill(result);
      throw error;
    }
    asked = wanted;
    draw(0);
    scrollTo(0, 0);
  }

  onKeys(table, {
    ArrowLeft: () => turnTo(at - 1),
    ArrowRight: () => turnTo(at + 1),
    Home: () => turnTo(0),
    End: () => turnTo(Infinity),
  });
  return { element: make("div.stack", result, source.element), show };
}
