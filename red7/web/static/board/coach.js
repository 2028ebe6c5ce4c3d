// Coach: what your decisions cost over all your games and uploaded records, and the way to the drills.
import { button, fill, make } from "../shared/dom.js";
import { addressOf, go } from "./address.js";
import { field, select, upTo } from "./forms.js";
import { showNotice } from "./notice.js";
import { textOfRecordFile } from "./record-files.js";
import { ask, ServerError } from "./server.js";

const MOST_SEATS = 4;
const MOST_REFUSALS_TOLD = 3;

function chartView({ title, words, svg }) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return make("section.panel", make("h3", title), make("p", words), picture);
}

function exampleView({ place, words: [verdict, reasons], review }) {
  const link = make("a.button", { href: addressOf("review", review) }, "Open in Review");
  return make("div.mistake", make("p.faint", place), make("b", verdict), reasons && make("p", reasons), link);
}

function reportView({ headline, summary, units, charts, sections }) {
  const lines = summary.map((line) => make("p", line));
  return [
    make("section#summary.panel", make("h2", headline), lines, make("p.faint", units)),
    charts.map(chartView),
    sections.map(({ title, words, examples }) =>
      make("section.panel.habit", make("h3", title), make("p", words), examples.map(exampleView)),
    ),
  ];
}

export function coachScreen() {
  const [drills, report, uploaded] = [make("section#drills.panel"), make("div#report.stack"), make("div.stack")];
  const [meter, count] = [make("progress", "Judging"), make("p", { role: "status" })];
  const working = make("section#judging.panel", { hidden: true }, count, meter);
  const seat = select([["", "As each record says"], ...upTo(MOST_SEATS).map((each) => [each, `Seat ${each}`])]);

  async function addRecords({ target }) {
    const [files, refusals] = [[...target.files], []];
    target.value = "";
    files.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    for (const file of files) {
      try {
        const text = await textOfRecordFile(file);
        await ask("coach/upload", { name: file.name, text, seat: Number(seat.value) || null });
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        refusals.push(error.message);
      }
    }
    if (element.isConnected) go("coach");
    const untold = refusals.splice(MOST_REFUSALS_TOLD).length;
    if (refusals.length) showNotice(refusals.join(". ") + (untold ? ` (and ${untold} more)` : ""));
    else scrollTo(0, 0);
  }

  async function removeUpload({ upload, name }) {
    if (!confirm(`Remove ${name} from the coach? Its drills stay.`)) return;
    await ask("coach/remove", { upload });
    go("coach");
  }

  function draw(found) {
    const label = found.drills.due ? "Practise" : "Try a new position";
    const link = make("a.button.primary", { href: addressOf("drills", { fresh: !found.drills.due && 1 }) }, label);
    fill(drills, make("p", found.drills.words), link);
    const invitation = "Finish a round in Play or at the table, or add records below, and the coach judges it.";
    fill(report, found.report ? reportView(found.report) : !found.pending.length && make("p.faint", invitation));
    fill(
      uploaded,
      found.faults.map((fault) => make("p.note", `Left out: ${fault}`)),
      found.uploads.map((each) =>
        make(
          "div.upload",
          make("span", each.name),
          button("Remove", () => removeUpload(each)),
        ),
      ),
    );
  }

  async function judge(records, signal) {
    [meter.max, working.hidden] = [records.length, false];
    for (const [done, record] of records.entries()) {
      meter.value = done;
      fill(count, `Judging new round ${done + 1} of ${records.length}. You may leave and come back.`);
      await ask("coach/judge", { record }, signal);
    }
  }

  async function show(parameters, signal) {
    working.hidden = true;
    try {
      const found = await ask("coach/show", {}, signal);
      draw(found);
      if (!found.pending.length) return;
      await judge(found.pending, signal);
      draw(await ask("coach/show", {}, signal));
    } finally {
      if (!signal.aborted) working.hidden = true;
    }
  }

  const sources = make(
    "section#uploads.panel",
    make("h3", "Records from elsewhere"),
    field("Your seat in them", seat),
    field("Add records", make("input", { type: "file", multiple: true, onchange: addRecords })),
    uploaded,
    make("a.button", { href: addressOf("games") }, "Export or import games and drills"),
  );
  const element = make("div.stack.narrow", drills, working, report, sources);
  return { element, show };
}
