// Fetching the engine's parts, and showing how far that is.
import { ServerError } from "../board/server.js";
import { byId } from "../shared/dom.js";

const UNFETCHED = "The engine could not be fetched. Check the connection and try again, or reload the page.";
const [bar, label] = byId("loading").children;
const tasks = new Set();

function draw() {
  const sum = (name) => [...tasks].reduce((total, task) => total + task[name], 0);
  const [done, total] = [sum("done"), sum("total")];
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  byId("loading").hidden = !tasks.size;
  if (done < total) bar.value = done / total;
  else bar.removeAttribute("value");
  label.textContent =
    done < total ? `Loading the engine: ${megabytes(done)} of ${megabytes(total)} MB` : "Starting the engine";
}

async function unpacked({ path }, onBytes) {
  const count = (chunk, stream) => {
    onBytes(chunk.length);
    stream.enqueue(chunk);
  };
  try {
    const { body } = await fetch(path);
    const counted = body.pipeThrough(new TransformStream({ transform: count }));
    return await new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch {
    throw new ServerError(UNFETCHED, true); // an error page ends here too, as it is not gzip
  }
}

/** Fetches the parts and gives their bytes to `use`. The progress shows until that is done. */
export async function load(parts, use) {
  const task = { done: 0, total: parts.reduce((total, { bytes }) => total + bytes, 0) };
  const advance = (bytes) => {
    task.done += bytes;
    draw();
  };
  tasks.add(task);
  draw();
  try {
    return await use(await Promise.all(parts.map((part) => unpacked(part, advance))));
  } finally {
    tasks.delete(task);
    draw();
  }
}
