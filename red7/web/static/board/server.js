// The one function through which the page asks.

const GONE = "The board is not answering. Start it again with “red7-solve serve”: your games are kept.";
const PASSING = [403, 408, 429, 503];

export class ServerError extends Error {
  /** `mayPass`: the same request may work later. */
  constructor(message, mayPass, status) {
    super(message);
    Object.assign(this, { mayPass, status });
  }
}

async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`.${path}`, { method: "POST", headers, body, signal });
  return { status: response.status, text: await response.text() };
}

let send = post;

/** Asks through `transport(path, body, signal)`, which gives { status, text }, in place of HTTP. */
export function useTransport(transport) {
  send = transport;
}

export async function ask(route, fields, signal) {
  let reply, answer;
  try {
    reply = await send(`/page/${route}`, JSON.stringify(fields), signal);
    answer = JSON.parse(reply.text);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ServerError ? error : new ServerError(GONE, true);
  }
  signal?.throwIfAborted();
  if (reply.status !== 200) throw new ServerError(answer.error, PASSING.includes(reply.status), reply.status);
  return answer;
}

/** For MoveEntry's `fetchStep`. */
export function stepsOf(round, signal) {
  return (soFar) => ask("step", { position: round.position, soFar }, signal);
}
