// What the browser keeps between visits. Where it may keep nothing, this lasts until the page is closed.

const STORAGE_FORMAT = 1;
const unsaved = new Map();

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`red7-${name}`));
  } catch {
    return null;
  }
}

export function recall(name, fallback = null) {
  if (unsaved.has(name)) return unsaved.get(name) ?? fallback;
  const found = stored(name);
  return (found?.format === STORAGE_FORMAT ? found.value : null) ?? fallback;
}

export function keep(name, value) {
  try {
    if (stored(name)?.format > STORAGE_FORMAT) throw new RangeError("a later release wrote this");
    localStorage.setItem(`red7-${name}`, JSON.stringify({ format: STORAGE_FORMAT, value }));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
