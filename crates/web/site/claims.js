// Which drafts the other tabs have open. Each tab holds a lock that names its draft, and the browser
// takes that away when the tab closes or crashes.

import { channel } from "./tabs.js";

const PREFIX = "ghostline draft ";
/** A tab that crashes tells nobody, so the locks are also looked at this often. */
const MILLISECONDS_BETWEEN_LOOKS = 1000;

/**
 * Tells of the other tabs' drafts whenever they change. Gives the function that claims one for this tab.
 * @param {(drafts: string[]) => void} onClaims
 * @returns {(draft: string | undefined) => void}
 */
export function watchClaims(onClaims) {
  // Only a page from https or from this computer has locks.
  if (!navigator.locks) return () => {};
  const ours = `${PREFIX}${crypto.randomUUID()} `;
  const tabs = channel("claims");
  let told = "";
  /** @type {string | undefined} */
  let claimed;
  let release = () => {};

  async function look() {
    // A browser that blocks storage refuses locks too, and then there are no drafts to share.
    const { held = [] } = await navigator.locks.query().catch(() => ({ held: [] }));
    const theirs = held.map(({ name = "" }) => name).filter((it) => it.startsWith(PREFIX) && !it.startsWith(ours));
    const drafts = theirs.map((name) => name.slice(ours.length)).sort();
    if (told !== drafts.join()) onClaims(drafts);
    told = drafts.join();
  }

  /** @param {string | undefined} draft */
  function hold(draft) {
    release();
    if (!draft) return;
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    const announce = () => tabs.postMessage(undefined);
    navigator.locks.request(ours + draft, () => (announce(), released)).then(announce, () => {});
  }

  tabs.onmessage = look;
  addEventListener("focus", look);
  setInterval(() => document.hidden || look(), MILLISECONDS_BETWEEN_LOOKS);
  // A page that is left may be put aside whole, and come back with Back.
  addEventListener("pagehide", () => hold(undefined));
  addEventListener("pageshow", ({ persisted }) => persisted && hold(claimed));
  look();
  return (draft) => hold((claimed = draft));
}
