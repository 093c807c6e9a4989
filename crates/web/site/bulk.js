// Large files stay out of the page's memory, since copying one would hold the page up. Each is kept as a Blob,
// and the studio gets a short marker in its place. Whatever leaves the studio has its markers exchanged again.

/** A smaller file is quick to copy, and fits localStorage if it has to be rescued. */
export const BULKY_BYTES = 4 << 20;

/** A marker is a string of JSON, so that it can stand for a part of a document. No user's file has this one. */
const PREFIX = `"ghostline bulk ${crypto.getRandomValues(new Uint32Array(2)).join("-")} `;
const MARKER = /"ghostline bulk [\d-]+ \d+"/;
/** @type {Map<string, Blob>} */
const blobs = new Map();
let made = 0;

/** One that no other page or worker makes. */
export const newMarker = () => `${PREFIX}${made++}"`;

/**
 * @param {string} marker
 * @param {Blob} blob
 */
export function setAside(marker, blob) {
  blobs.set(marker, blob);
}

/**
 * What the studio is given for a file.
 * @param {Blob | Uint8Array<ArrayBuffer>} contents
 */
export function inBrief(contents) {
  if (!(contents instanceof Blob) && contents.length < BULKY_BYTES) return contents;
  const marker = newMarker();
  setAside(marker, contents instanceof Blob ? contents : new Blob([contents]));
  return new TextEncoder().encode(marker);
}

/**
 * What a file of the studio's really holds. It has one marker at most.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function inFull(bytes) {
  // This encoding has a letter for each byte, so places in the text are places in the file.
  const found = MARKER.exec(new TextDecoder("latin1").decode(bytes));
  const blob = found && blobs.get(found[0]);
  if (!found || !blob) return bytes;
  return new Blob([bytes.subarray(0, found.index), blob, bytes.subarray(found.index + found[0].length)]);
}

/** @param {Blob | Uint8Array} contents */
export async function bytesOf(contents) {
  return contents instanceof Blob ? new Uint8Array(await contents.arrayBuffer()) : contents;
}
