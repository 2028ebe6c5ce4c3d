// The page's end of the Web Worker. A worker that fails is dropped, and the next request starts another.
import { ServerError } from "../board/server.js";
import { load } from "./loading.js";
import { release } from "./release.js";

const BROKEN = "The engine stopped, perhaps for want of memory. Your games are safe.";
const UNSTARTED = "The engine could not start. Check the connection, or try another browser.";
let current = null;

class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #calls = []; // the worker replies in order
  #installs = new Map();
  #fault = UNSTARTED;
  isEnded = false;

  constructor() {
    this.#worker.onmessage = ({ data }) => (data.failure ? this.#fail(data.failure) : this.#calls.shift().resolve(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message);
    };
    this.started = this.#start();
  }

  async #start() {
    const { first, later, pyodide } = release;
    const settings = { pyodide: new URL(pyodide, location.href).href, missing: Object.keys(later) };
    try {
      await load([first.python, first.library, first.board], (parts) => this.call("start", settings, parts));
    } catch (error) {
      this.end();
      throw error;
    }
    this.#fault = BROKEN;
  }

  #fail(cause) {
    console.error(cause);
    this.end();
  }

  /** Runs a function of worker.js. The `parts` are moved to it. */
  call(name, fields, parts = []) {
    if (this.isEnded) return Promise.reject(new ServerError(this.#fault, true));
    this.#worker.postMessage({ name, fields, parts }, parts);
    return new Promise((resolve, reject) => this.#calls.push({ resolve, reject }));
  }

  install(name) {
    if (!this.#installs.has(name)) {
      const installed = load([release.later[name]], (parts) => this.call("install", { name }, parts));
      this.#installs.set(name, installed.finally(() => this.#installs.delete(name)));
    }
    return this.#installs.get(name);
  }

  end() {
    this.isEnded = true;
    this.#worker.terminate();
    for (const { reject } of this.#calls.splice(0)) reject(new ServerError(this.#fault, true));
  }
}

export async function startedEngine() {
  if (!current || current.isEnded) current = new Engine();
  const engine = current;
  await engine.started;
  return engine;
}
