// Games: every game that is kept, with its review and its record, and the backup of them all.
import { button, fill, make } from "../shared/dom.js";
import { addressOf, go } from "./address.js";
import { save } from "./downloads.js";
import { field } from "./forms.js";
import { adoptBrowserMatch, recordButtons } from "./kept-game.js";
import { sentence, showNotice } from "./notice.js";
import { ask } from "./server.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function gamesScreen() {
  let visit;
  const [list, more, status] = [make("div#games.stack"), make("div.controls"), make("p", { role: "status" })];

  async function remove({ kind, game, version, title }, row) {
    if (!confirm(`Delete this game for good?\n${title}`)) return;
    try {
      await ask("games/delete", { kind, game, version });
    } catch (error) {
      if (error.mayPass === false) await load(0);
      throw error;
    }
    row.remove();
  }

  function rowView(found) {
    const { kind, game, title, state, changed, rounds, isOver, isDamaged } = found;
    const { review, record } = recordButtons(() => found);
    const row = make(
      "section.panel.game",
      { "data-game": game },
      make(
        "div",
        make("h3", title),
        make("p", sentence(state)),
        make("p.faint", DATES.format(1000 * changed)),
      ),
      make(
        "div.controls",
        !isDamaged && make("a.button", { href: addressOf(kind, { game }) }, isOver ? "Open" : "Continue"),
        rounds > 0 && [review(), record()],
        button("Delete", () => remove(found, row)),
      ),
    );
    return row;
  }

  async function load(skip) {
    const { games, count } = await ask("games/list", { skip }, visit);
    const kept = [...list.children].slice(0, skip);
    const unlisted = games.filter(({ game }) => !kept.some((row) => row.dataset.game === game));
    fill(
      list,
      kept,
      unlisted.map(rowView),
      !count && make("p.faint", "No games yet. Play one, or follow one at the table."),
    );
    fill(more, skip + games.length < count && button("Older games", () => load(list.children.length)));
  }

  async function exportAll() {
    const { text } = await ask("games/export", {});
    save("red7-games.json", new Blob([text], { type: "application/json" }));
  }

  async function importFile({ target }) {
    const [file] = target.files;
    if (!file) return;
    const text = await file.text().catch(() => showNotice(`${file.name} could not be read.`));
    target.value = "";
    if (text === undefined) return;
    fill(status, (await ask("games/import", { text })).words);
    await load(0);
  }

  async function show(parameters, signal) {
    visit = signal;
    fill(status);
    fill(
      more,
      button("Refresh", () => go("games")),
    );
    await adoptBrowserMatch(signal);
    await load(0);
  }

  const backup = make(
    "section.panel",
    make("p.faint", "Games are kept until you delete them. An import adds to them, and replaces none."),
    button("Export everything", exportAll),
    field("Import", make("input", { type: "file", onchange: importFile })),
    status,
  );
  return { element: make("div.stack.narrow", make("h2", "Your games"), list, more, backup), show };
}
