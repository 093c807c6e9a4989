// The files that outlast the page: unsaved work, solved puzzles and the theme.

/** @typedef {{ path: string, bytes: Uint8Array, changed: number }} Kept */

const SHELF = "files";
/** @type {IDBDatabase | undefined} */
let database;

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

/** @returns {Promise<Kept[]>} */
export async function load() {
  const opening = indexedDB.open("ghostline", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF, { keyPath: "path" });
  database = await finished(opening);
  return finished(database.transaction(SHELF).objectStore(SHELF).getAll());
}

/**
 * @param {string} path
 * @param {Uint8Array | undefined} bytes With none, the file is removed.
 */
export function store(path, bytes) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("This browser gives the page no storage.");
    const change = database.transaction(SHELF, "readwrite");
    const shelf = change.objectStore(SHELF);
    if (bytes) shelf.put({ path, bytes, changed: Date.now() });
    else shelf.delete(path);
    change.oncomplete = resolve;
    change.onabort = () => reject(change.error);
  });
}
