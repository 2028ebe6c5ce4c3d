// The games and drills, in IndexedDB. SnapshotStore in red7/board/browser.py is the other half.
import { ServerError } from "../board/server.js";
import { release } from "./release.js";

const TABLE = "documents";
const CAUSES = {
  VersionError: "a later release of this site wrote them, so update it",
  QuotaExceededError: "the browser's storage is full, so that change was not made",
};
const BLOCKED = "this browser does not let the site store anything";
let hasAskedToPersist = false;

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A connection for each use: Safari drops those of a page in the background. */
async function withDatabase(use) {
  let database;
  try {
    const opening = indexedDB.open("red7", release.format);
    opening.onupgradeneeded = ({ oldVersion }) => {
      if (!oldVersion) opening.result.createObjectStore(TABLE, { keyPath: ["kind", "name"] });
    };
    database = await resultOf(opening);
    return await use(database);
  } catch (error) {
    throw new ServerError(`cannot use the saved games: ${CAUSES[error?.name] ?? BLOCKED}`, true);
  } finally {
    database?.close();
  }
}

export function storedRows() {
  return withDatabase((database) => resultOf(database.transaction(TABLE).objectStore(TABLE).getAll()));
}

/** Makes all of the changes, or gives false and makes none if another tab came first. */
export function commit(changes) {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  return withDatabase(async (database) => {
    const transaction = database.transaction(TABLE, "readwrite", { durability: "strict" });
    const table = transaction.objectStore(TABLE);
    const stored = await Promise.all(changes.map(({ key }) => resultOf(table.get(key))));
    if (changes.some(({ over }, index) => over !== (stored[index]?.version ?? null))) return false;
    for (const { key, row } of changes) {
      if (row) table.put(row);
      else table.delete(key);
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => reject(transaction.error);
    });
  });
}
