// Asking the server.

const GONE = "The server is not answering. Start it again with “red7-solve serve”: nothing is lost.";

export class ServerError extends Error {
  /** `mayPass`: the same request may work later. */
  constructor(message, mayPass) {
    super(message);
    this.mayPass = mayPass;
  }
}

export async function ask(route, fields, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
  };
  let response, answer;
  try {
    response = await fetch(`/page/${route}`, { ...request, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ServerError(GONE, true);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new ServerError(answer.error, response.status === 429);
  return answer;
}

/** For MoveEntry's `fetchStep`. */
export function stepsOf(round, signal) {
  return (soFar) => ask("step", { position: round.position, soFar }, signal);
}
