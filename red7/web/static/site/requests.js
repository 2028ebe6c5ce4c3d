// Answers the page's requests, one at a time. A search gives way to a quick request, and then begins again.
import { ServerError } from "../board/server.js";
import { commit, storedRows } from "./database.js";
import { startedEngine } from "./engine.js";
import { release } from "./release.js";

const PATIENCE_MS = 8000; // for a search to stop, before its worker is ended
const QUIET_MS = 500;
const waiting = [];
let running = null;
let unanswered = 0;

function runNext() {
  if (running) return;
  const quick = waiting.findIndex(({ route }) => !route.searches);
  [running] = waiting.splice(Math.max(quick, 0), 1);
  running?.begin();
}

/** A busy worker reads no message, but it can try an address, which the page revokes to stop it. */
async function search(engine, fields, stop) {
  if (stop.aborted) return { stopped: true };
  const wanted = URL.createObjectURL(new Blob(["wanted"]));
  let timer;
  let isAbandoned = false;
  stop.onabort = () => {
    URL.revokeObjectURL(wanted);
    timer = setTimeout(() => {
      isAbandoned = true;
      engine.end();
    }, PATIENCE_MS);
  };
  try {
    return await engine.call("answer", { ...fields, wanted });
  } catch (error) {
    if (isAbandoned) return { stopped: true };
    throw error;
  } finally {
    stop.onabort = null;
    clearTimeout(timer);
    URL.revokeObjectURL(wanted);
  }
}

async function attempt(engine, { path, body, route, signal }) {
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  await new Promise((begin) => {
    waiting.push({ route, begin, stop });
    if (!route.searches) running?.stop();
    runNext();
  });
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    if (engine.isEnded) return { stopped: true };
    const fields = { path, body, rows: route.reads || route.writes ? await storedRows() : [] };
    const outcome = await (route.searches ? search(engine, fields, stopper.signal) : engine.call("answer", fields));
    const isStale = outcome.changes?.length > 0 && !(await commit(outcome.changes));
    return isStale ? { stopped: true } : outcome;
  } finally {
    signal?.removeEventListener("abort", stop);
    running = null;
    runNext();
  }
}

/** The transport for board/server.js. */
export async function send(path, body, signal) {
  const route = release.routes[path] ?? {};
  // As on a server, a change that was asked for is made even if the page has moved on.
  const request = { path, body, route, signal: route.writes && !route.searches ? null : signal };
  unanswered += 1;
  try {
    for (;;) {
      const engine = await startedEngine();
      const { missing, stopped, status, text, fault } = await attempt(engine, request);
      if (fault) throw new ServerError(`the board failed at this, and changed nothing: ${fault}`, false);
      if (missing) await engine.install(missing);
      else if (!stopped) return { status, text };
    }
  } finally {
    unanswered -= 1;
  }
}

export async function untilQuiet() {
  do await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  while (unanswered);
}
