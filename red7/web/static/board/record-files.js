// Reading a record from a file, in whatever encoding it was saved.
import { ask, ServerError } from "./server.js";

const LARGEST_FILE = 500_000;

export async function textOfRecordFile(file) {
  if (file.size > LARGEST_FILE) {
    throw new ServerError(`${file.name} is too large for the board: use the command line.`, false);
  }
  const bytes = btoa(
    Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
  return (await ask("review/text", { bytes, name: file.name })).text;
}
