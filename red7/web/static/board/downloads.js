// Saving a position as a picture, and a round as a record.
import { button, make } from "../shared/dom.js";
import { ask } from "./server.js";

const PNG_SCALE = 2;
const LINK_LIFE_MS = 60_000;

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

async function asPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = make("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export function downloadRecord(text) {
  save("red7-record.txt", new Blob([text], { type: "text/plain" }));
}

/** `round` gives { position, moves }. */
export function downloads(round, recordButton) {
  const svg = async () => (await ask("picture", round())).svg;
  return make(
    "div.controls.downloads",
    { role: "group", "aria-label": "Download" },
    make("span.label", "Download"),
    button("SVG", async () => save("red7.svg", new Blob([await svg()], { type: "image/svg+xml" }))),
    button("PNG", async () => save("red7.png", await asPng(await svg()))),
    recordButton,
  );
}
