// Review: a played round, with its graph and its errors.
import { button, fill, make, onKeys } from "../shared/dom.js";
import { drawTable } from "../shared/table.js";
import { addressOf, go } from "./address.js";
import { downloadRecord, downloads } from "./downloads.js";
import { checkbox, checkField, field, form, select } from "./forms.js";
import { chanceGraph } from "./graph.js";
import { textOfRecordFile } from "./record-files.js";
import { named, scoreboard } from "./rounds.js";
import { ask } from "./server.js";

const SEAT_COLUMNS = ["Seat", "start", "luck", "lost", "end"];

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
    if (!file) return;
    text.value = await textOfRecordFile(file).finally(() => (target.value = ""));
    submit();
  };
  const element = form(
    ".panel.narrow",
    submit,
    [make("h2", "Review a round or a match"), field("A record: the position, then the moves", text)],
    [field("Or open a file", make("input", { type: "file", onchange }))],
    [checkField("Judge with hindsight, all known hands shown", isOpen), make("button.primary", "Review")],
    make("a.button", { href: addressOf("games") }, "Choose one of your games"),
  );
  return { element, text, isOpen };
}

export function reviewScreen() {
  let asked, round, at;
  const judged = new Map(); // the rounds of the record asked for, by number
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
    drawTable(table, round.tables[at], { you: round.you, isNumbered: true });
    fill(graph, chanceGraph(round, at, showMove));
    fill(
      caption,
      move ? [`${at}. Seat ${move.seat}: ${move.words}. `, make("span.remark", move.remark)] : "The start.",
    );
    [...list.children].forEach((row, index) => row.setAttribute("aria-current", index + 1 === at));
    jump.href = analysis(at);
  }

  function showMove(count) {
    turnTo(count);
    table.parentElement.scrollIntoView({ block: "nearest" });
  }

  function moveRow({ seat, move, worth, remark }, index) {
    const name = make(
      "span",
      make("span.faint", `${index + 1}. Seat ${seat} `),
      make("b", move),
      make("span.remark", remark),
    );
    return button([name, make("span.worth", worth)], () => showMove(index + 1), ".move");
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

  function roundChooser({ rounds, standing }, number) {
    const chooser = select(
      rounds.map((title, index) => [index + 1, title]),
      number,
    );
    chooser.ariaLabel = "Round";
    chooser.addEventListener("change", () => go("review", { ...asked, round: chooser.value }));
    return rounds.length > 1 && make("div.rounds", chooser, standing && scoreboard(standing));
  }

  function draw(number) {
    round = judged.get(number);
    const errors = round.moves.map(errorView).filter(Boolean);
    const walk = [button("← Back", () => turnTo(at - 1)), button("Next →", () => turnTo(at + 1)), jump];
    fill(list, round.moves.map(moveRow));
    const view = make(
      "div.columns.review",
      make("div.brief", roundChooser(round, number), make("h2#summary", round.summary)),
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
            button("Record", () => downloadRecord(asked.record)),
          ),
        ),
      ),
    );
    fill(result, view);
    turnTo(0);
  }

  async function show({ record, open, round: wanted, at: move }, signal) {
    const number = Number(wanted) || 1;
    [source.text.value, source.isOpen.checked] = [record ?? "", Boolean(open)];
    if (!record) return fill(result);
    if (record !== asked?.record || open !== asked.open) judged.clear();
    asked = { record, open };
    const isDrawn = judged.has(number) && judged.get(number) === round && result.querySelector(".columns");
    if (isDrawn) return turnTo(Number(move) || at);
    if (!judged.has(number)) {
      const [known] = judged.values();
      const waiting = make(
        "div.verdict",
        { role: "status", "data-state": "searching" },
        make("h2", "Judging every move…"),
      );
      fill(result, known && roundChooser(known, number), waiting);
      try {
        judged.set(number, await ask("review", { record, open: Boolean(open), round: number }, signal));
      } catch (error) {
        waiting.remove();
        throw error;
      }
    }
    draw(number);
    turnTo(Number(move) || 0);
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
