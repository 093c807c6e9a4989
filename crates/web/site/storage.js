// The files that outlast the page: unsaved work, solved puzzles and the theme.

/** @typedef {{ path: string, bytes: Uint8Array | undefined, changed: number }} Kept */

const SHELF = "files";
const tabs = new BroadcastChannel(SHELF);
/** @type {IDBDatabase | undefined} */
let database;
/**
 * A frame's changes succeed or fail together, since a draft that moves is one file less and one more.
 * @type {IDBTransaction | undefined}
 */
let underWay;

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
  const opening = indexedDB.open("ghostline", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF, { keyPath: "path" });
  database = await finished(opening);
  tabs.onmessage = ({ data }) => onFile(data);
  for (const file of await finished(database.transaction(SHELF).objectStore(SHELF).getAll())) onFile(file);
}

/**
 * @param {string} path
 * @param {Uint8Array | undefined} bytes With none, the file is removed.
 */
export function store(path, bytes) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("This browser gives the page no storage.");
    const change = (underWay ??= database.transaction(SHELF, "readwrite"));
    queueMicrotask(() => (underWay = undefined));
    const [shelf, file] = [change.objectStore(SHELF), { path, bytes, changed: Date.now() }];
    if (bytes) shelf.put(file);
    else shelf.delete(path);
    change.addEventListener("complete", () => resolve(tabs.postMessage(file)));
    change.addEventListener("abort", () => reject(change.error));
  });
}
