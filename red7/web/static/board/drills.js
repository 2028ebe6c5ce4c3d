// Drills: your costly errors again, from your own seat, as each falls due.
import { button, fill, make } from "../shared/dom.js";
import { MoveEntry } from "../shared/entry.js";
import { addressOf, go, setAddress } from "./address.js";
import { showNotice } from "./notice.js";
import { latestMoves, moveLog, named } from "./rounds.js";
import { ask, stepsOf } from "./server.js";

const SEEDS = 2 ** 32;
const OVERTAKEN = [404, 409];

export function drillsScreen() {
  let visit;
  const entry = new MoveEntry();
  const [element, heading, lesson, log] = [make("div"), make("p.brief"), make("section#lesson.panel"), make("div")];
  const drilling = make("div.columns", heading, entry.element, make("div.side", lesson, log));

  function askMove(found) {
    const { round, you, task } = found;
    entry.ask(round.entry, {
      onMove: (move) => answer(found, move),
      fetchStep: stepsOf(round, visit),
      extras: () => [button("Show the answer", () => answer(found, null))],
      message: latestMoves(round, you) + task,
    });
  }

  async function remove({ drill }) {
    if (!confirm("Delete this drill for good?")) return;
    await ask("drills/remove", { drill });
    go("drills");
  }

  async function answer(found, move) {
    const { drill, version, round } = found;
    entry.show(round.table);
    entry.say("Judging…");
    let result;
    try {
      result = await ask("drills/answer", { drill, version, move }, visit);
    } catch (error) {
      if (OVERTAKEN.includes(error.status)) {
        go("drills");
        return showNotice("That drill had been answered or deleted, perhaps in another tab.");
      }
      if (error.name !== "AbortError") askMove(found);
      throw error;
    }
    entry.say(result.verdict, result.isRight ? "right" : "wrong", [button("Next", () => go("drills"), ".primary")]);
    fill(
      lesson,
      result.reasons.map((each) => make("p", each)),
      make("p.faint", result.returns),
      make(
        "div.controls",
        make("a.button", { href: addressOf("analyse", named(round)) }, "Analyse"),
        button("Delete this drill", () => remove(found)),
      ),
    );
    entry.focus();
  }

  function restView({ words }) {
    return make(
      "section#rest.panel.narrow",
      make("h2", "Done for now"),
      make("p", words),
      button("Try a new position", () => go("drills", { fresh: 1 }), ".primary"),
      make("a.button", { href: addressOf("coach") }, "Back to the coach"),
    );
  }

  async function show({ fresh }, signal) {
    visit = signal;
    fill(element, make("p.faint", { role: "status" }, "Finding a position…"));
    const seed = Math.floor(Math.random() * SEEDS);
    const found = await ask("drills/next", { fresh: Boolean(fresh), seed }, signal);
    setAddress("drills"); // so that a reload makes no more
    if (!found.drill) return fill(element, restView(found.standing));
    fill(heading, found.standing.words, " ", found.score);
    fill(lesson);
    fill(log, moveLog(found.round, found.you));
    fill(element, drilling);
    entry.look = { you: found.you };
    askMove(found);
  }

  return { element, show };
}
