// The files that outlast the page: unsaved work, solved puzzles and the theme.
//
// They live in IndexedDB, whose writes take a while and may be dropped when the page goes. So a page
// that is going copies its unfinished writes to localStorage, which is small but written at once,
// and the next page to start finishes them.

import { channel } from "./tabs.js";

/** @typedef {{ path: string, bytes: Uint8Array<ArrayBuffer> | Blob | undefined, changed: number }} Kept */

const SHELF = "files";
/** Begins the key of a rescued write in localStorage. The file's path follows. */
const RESCUED = "ghostline rescued ";
const tabs = channel(SHELF);
/** @type {IDBDatabase | undefined} */
let database;
/**
 * A frame's changes succeed or fail together, since a draft that moves is one file less and one more.
 * @type {IDBTransaction | undefined}
 */
let underWay;
/**
 * The latest write to each path, until it has succeeded.
 * @type {Map<string, Kept>}
 */
const unfinished = new Map();
/**
 * The time of the latest change to each path. News of a file comes by several ways, and in any order.
 * @type {Map<string, number>}
 */
const latest = new Map();

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Tells of each file that is there, and from then on of each that another tab changes.
 * @param {(file: Kept) => void} onFile
 */
export async function watch(onFile) {
  /** @param {Kept} file */
  function hear(file) {
    if (file.changed <= (latest.get(file.path) ?? -1)) return false;
    latest.set(file.path, file.changed);
    unfinished.delete(file.path);
    onFile(file);
    return true;
  }

  const opening = indexedDB.open("ghostline", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF, { keyPath: "path" });
  database = await finished(opening);
  latest.clear();
  tabs.onmessage = ({ data }) => hear(data);
  // The last message of a page that is going may never be sent.
  addEventListener("storage", ({ key, newValue }) => rescuedFile(key, newValue).forEach(hear));
  for (const file of await finished(database.transaction(SHELF).objectStore(SHELF).getAll())) hear(file);

  for (const file of Object.entries(localStorage).flatMap(([key, value]) => rescuedFile(key, value))) {
    hear(file);
    // If this write fails too, the rescued copy stays for the next visit.
    if (latest.get(file.path) === file.changed) write(file).catch(() => {});
    else dropRescued(file);
  }
}

/**
 * @param {string} path
 * @param {Kept["bytes"]} bytes With none, the file is removed.
 */
export function store(path, bytes) {
  const file = { path, bytes, changed: Math.max(Date.now(), (latest.get(path) ?? 0) + 1) };
  latest.set(path, file.changed);
  // The other tabs are told first, since this one may be gone by the time that the write ends.
  tabs.postMessage(file);
  return write(file);
}

/** Copies the unfinished writes to localStorage, and says whether it has taken them all. */
export function rescue() {
  const isRescued = (/** @type {Kept} */ { path, bytes, changed }) => {
    // It could not be read at once, and would not fit.
    if (bytes instanceof Blob) return false;
    try {
      // Every file that is kept is text.
      const text = bytes && new TextDecoder().decode(bytes);
      localStorage.setItem(RESCUED + path, JSON.stringify({ changed, text }));
      return true;
    } catch {
      return false;
    }
  };
  // A file that moves must not be removed from its old place unless it is safe in its new one.
  const files = [...unfinished.values()];
  return files.filter((it) => it.bytes).every(isRescued) && files.filter((it) => !it.bytes).every(isRescued);
}

/**
 * @param {Kept} file
 * @returns {Promise<void>}
 */
function write(file) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("This browser gives the page no storage.");
    unfinished.set(file.path, file);
    const change = (underWay ??= begin(database));
    if (file.bytes) change.objectStore(SHELF).put(file);
    else change.objectStore(SHELF).delete(file.path);
    change.addEventListener("abort", () => reject(change.error));
    change.addEventListener("complete", () => {
      if (unfinished.get(file.path) === file) unfinished.delete(file.path);
      dropRescued(file);
      resolve();
    });
  });
}

/** @param {IDBDatabase} database */
function begin(database) {
  const change = database.transaction(SHELF, "readwrite");
  queueMicrotask(() => {
    underWay = undefined;
    // Left to itself it would commit only after the page has heard of each write, and the page may be gone.
    change.commit();
  });
  return change;
}

/**
 * The file in an entry of localStorage, if that is a rescued write.
 * @param {string | null} key
 * @param {string | null} value
 * @returns {Kept[]}
 */
function rescuedFile(key, value) {
  if (!key?.startsWith(RESCUED) || !value) return [];
  const { changed, text } = JSON.parse(value);
  const bytes = text === undefined ? undefined : new TextEncoder().encode(text);
  return [{ path: key.slice(RESCUED.length), bytes, changed }];
}

/**
 * Removes the rescued copy of a file that is now in the database, unless that copy is newer.
 * @param {Kept} file
 */
function dropRescued({ path, changed }) {
  const key = RESCUED + path;
  if (rescuedFile(key, localStorage.getItem(key)).some((it) => it.changed <= changed)) localStorage.removeItem(key);
}
