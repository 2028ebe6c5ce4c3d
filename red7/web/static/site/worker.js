// The Web Worker: Pyodide, running red7/board/browser.py. engine.js calls these functions by name.

const ROOT = "/board";
let pyodide, board;

async function start({ pyodide: indexURL, missing }, python, library, code) {
  const { loadPyodide } = await import(`${indexURL}pyodide.js`);
  // Pyodide has no setting for the bytes of its WebAssembly, which the page has already fetched.
  const { fetch } = self;
  self.fetch = async (address, options) =>
    String(address).endsWith(".wasm")
      ? new Response(python, { headers: { "Content-Type": "application/wasm" } })
      : fetch(address, options);
  const stdLibURL = URL.createObjectURL(new Blob([library]));
  pyodide = await loadPyodide({ indexURL, stdLibURL });
  URL.revokeObjectURL(stdLibURL);
  self.fetch = fetch;
  pyodide.unpackArchive(code, "zip", { extractDir: ROOT });
  pyodide.runPython(`import sys; sys.path.append("${ROOT}")`);
  pyodide.pyimport("solver._compiled"); // or a kernel that cannot load would go unexplained
  board = pyodide.pyimport("red7.board.browser").Worker(ROOT, missing);
  return {};
}

function install({ name }, archive) {
  board.install(name, pyodide.toPy(archive));
  return {};
}

function isRevoked(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}

function answer({ path, body, rows, wanted }) {
  try {
    return JSON.parse(board.answer(path, body, JSON.stringify(rows), () => isRevoked(wanted)));
  } catch (error) {
    if (!(error instanceof pyodide.ffi.PythonError)) throw error;
    console.error(error.message);
    return { fault: error.message.trim().split("\n").at(-1) };
  }
}

self.onmessage = async ({ data: { name, fields, parts } }) => {
  try {
    self.postMessage(await { start, install, answer }[name](fields, ...parts));
  } catch (error) {
    self.postMessage({ failure: `${error}\n${error?.stack}` });
  }
};
