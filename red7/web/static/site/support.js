// Says so if the browser cannot run the board. This is no module, and keeps to syntax that old browsers read.
(function () {
  // A module with one function, which uses a SIMD instruction.
  const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  const hasSimd = window.WebAssembly && WebAssembly.validate(new Uint8Array(SIMD));
  const note = document.getElementById("unsupported");
  if (location.protocol === "file:") {
    note.textContent = "The board cannot run from a file. Serve this folder, as with “python3 -m http.server”.";
  } else if (!hasSimd || !window.Worker || !window.DecompressionStream) {
    note.textContent =
      "This browser cannot run the Red7 engine, which needs WebAssembly with SIMD. " +
      "Update the browser or try another, and turn off any setting that blocks WebAssembly, such as Lockdown Mode.";
  }
  note.hidden = !note.textContent;
})();
