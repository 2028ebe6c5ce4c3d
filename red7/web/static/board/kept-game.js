// A game that the store keeps. The page shows only states that the store has sent, and every change names
// the version that was on the screen, so that the store can refuse one made on an older state.
import { button, make } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";
import { addressOf, go } from "./address.js";
import { downloadRecord } from "./downloads.js";
import { clearNotice, showNotice } from "./notice.js";
import { ask } from "./server.js";

const [GONE, STALE] = [404, 409];
const LAST_GAME = { play: "game", table: "table-game" }; // the browser's note of it, by kind

export const lastGame = (kind) => recall(LAST_GAME[kind]);

/** Hands the store the match that release 0.1.0 kept in the browser, and only then forgets it. */
export async function adoptBrowserMatch(signal) {
  const match = recall("table");
  if (!match) return;
  try {
    const { game } = await ask("table/adopt", { match }, signal);
    if (game) keep(LAST_GAME.table, game);
  } catch (error) {
    if (error.mayPass !== false) throw error;
    keep("table-damaged", match);
    showNotice(`the match that this browser kept cannot be opened: ${error.message}`);
  }
  keep("table", null);
}

export async function recordOf({ kind, game }) {
  return (await ask("games/record", { kind, game })).record;
}

export function recordButtons(named) {
  return {
    review: () => button("Review", async () => go("review", { record: await recordOf(named()) })),
    record: () => button("Record", async () => downloadRecord(await recordOf(named()))),
  };
}

export class KeptGame {
  #pending = null; // the visit in which a change is under way
  state = null;
  visit;

  /** `draw` shows a new state. `restore` makes the controls of the same state work again after a failure. */
  constructor(kind, { draw, restore }) {
    Object.assign(this, { kind, draw, restore });
  }

  get named() {
    return { kind: this.kind, game: this.state.game, version: this.state.version };
  }

  /** Shows the game, or else in `element` the ways on. With no game, it only begins the visit. */
  async open(game, signal, element) {
    [this.state, this.visit] = [null, signal];
    if (!game) return;
    element.replaceChildren();
    try {
      this.state = await ask(`${this.kind}/show`, { game }, signal);
    } catch (error) {
      if (!signal.aborted) element.replaceChildren(this.#unopened(game, error));
      throw error;
    }
    keep(LAST_GAME[this.kind], game);
    this.draw();
  }

  /** Gives the name of the new game, or nothing for a second tap. */
  start(fields) {
    return this.#alone(async () => {
      const { game } = await ask(`${this.kind}/start`, fields, this.visit);
      keep(LAST_GAME[this.kind], game);
      return game;
    });
  }

  /** Gives whether it was made. `isOwn` is false for the engine's move, which any tab may ask for. */
  async change(action, fields = {}, { isOwn = true, pauseMs = 0 } = {}) {
    const { visit, named } = this;
    let refusal;
    const changed = async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, pauseMs));
      try {
        return (await Promise.all([ask(`${this.kind}/${action}`, { ...named, ...fields }, visit), pause]))[0];
      } catch (error) {
        if (error.status !== STALE) throw error;
        refusal = error;
        return ask(`${this.kind}/show`, named, visit);
      }
    };
    const state = await this.#alone(changed).catch((error) => {
      if (!visit.aborted) this.restore();
      throw error;
    });
    if (!state || visit.aborted) return false;
    if (isOwn && refusal) showNotice(`${refusal.message}. Here is how it stands now.`);
    else if (isOwn) clearNotice();
    this.state = state;
    this.draw();
    return !refusal;
  }

  /** Asks about the state on the screen. If that is stale, it shows the new one and gives nothing. */
  async look(question) {
    const { visit, named, state } = this;
    try {
      return await ask(`${this.kind}/${question}`, named, visit);
    } catch (error) {
      if (error.status !== STALE) throw error;
      if (state === this.state) await this.change("show");
      return undefined;
    }
  }

  async #alone(work) {
    const { visit } = this;
    if (this.#pending === visit) return undefined;
    this.#pending = visit;
    try {
      return await work();
    } finally {
      if (this.#pending === visit) this.#pending = null;
    }
  }

  #unopened(game, { mayPass, status }) {
    if (status === GONE && lastGame(this.kind) === game) keep(LAST_GAME[this.kind], null);
    return make(
      "div.panel.narrow",
      make("h2", "This game could not be opened"),
      mayPass && button("Open it again", () => go(this.kind, { game }), ".primary"),
      make("a.button", { href: addressOf(this.kind, { new: 1 }) }, "Start a new game"),
    );
  }
}
