// Carries the studio's files to storage and back, and sees that none is left behind when the page goes.

import { inBrief, inFull } from "./bulk.js";
import { watchClaims } from "./claims.js";
import { forgetFile, putFile } from "./ghostline.js";
import { host } from "./page.js";
import * as storage from "./storage.js";

/** Called when another tab has changed a file. */
let onChange = () => {};

/** Gives the studio all that is stored. It must have that before it starts, for its theme. */
export async function loadKept() {
  const take = (/** @type {storage.Kept} */ { path, bytes, changed }) => {
    if (bytes) putFile(path, inBrief(bytes), changed);
    else forgetFile(path);
    onChange();
  };
  // With no storage there is nothing to load, and the first save says so.
  await storage.watch(take).catch(() => {});
}

/** @param {import("./ghostline.js").App} app */
export function serveKeeping(app) {
  host.keep = (path, bytes) => {
    const stored = storage.store(path, bytes && inFull(bytes));
    stored.catch((error) => app.tellFailure(`Unsaved work is not being kept: ${error.message}`));
  };

  /** @type {string[]} */
  let claims = [];
  host.claim = watchClaims((drafts) => app.hearClaims((claims = drafts)));
  onChange = () => {
    app.hearClaims(claims);
    // A tab that could not see this one's claim may have written over its draft.
    app.keepWork();
  };

  /** Says whether every edit is now sure to be there at the next visit. */
  function secure() {
    if (!app.hasCrashed()) app.keepWork();
    return storage.rescue();
  }
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && secure());
  addEventListener("pagehide", secure);
  // The browser asks whether to leave, and the write ends while the question is on show.
  addEventListener("beforeunload", (event) => secure() || event.preventDefault());
}
