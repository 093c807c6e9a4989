// Starts the studio, on the scene of the link or on the work of before a reload.

import { element } from "./dom.js";
import { serveErrands } from "./errands.js";
import { serveFiles } from "./files.js";
import load, { App, putFile } from "./ghostline.js";
import { host } from "./page.js";
import { serveSharing } from "./sharing.js";
import * as storage from "./storage.js";

const isEmbedded = new URLSearchParams(location.search).has("embed");
const curtain = element("curtain", HTMLElement);

/** @param {string} reason */
function stop(reason) {
  element("status", HTMLElement).textContent = reason;
  curtain.querySelector("progress")?.remove();
  curtain.hidden = false;
}

/**
 * Notes what a reload comes back to, in place of the link that the page was opened with.
 * @param {string} [draft]
 */
function comeBackTo(draft) {
  history.replaceState({ draft }, "", location.pathname + location.search);
}

/** @param {App} app */
function followLink(app) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [scene, example] = [fragment.get("scene"), fragment.get("example")];
  if (scene !== null) app.openScene(scene);
  else if (example !== null) app.open(example);
  else if (history.state?.draft) app.resume(history.state.draft);
}

async function start() {
  if (!["webgl2", "webgl"].some((kind) => document.createElement("canvas").getContext(kind))) {
    return stop("Ghostline needs WebGL, which this browser lacks or has turned off.");
  }
  const download = await fetch(new URL("ghostline_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(await download.arrayBuffer());
  await load({ module_or_path: module });
  // With no storage there is nothing to load, and the first save says so.
  for (const file of isEmbedded ? [] : await storage.load().catch(() => [])) {
    putFile(file.path, file.bytes, file.changed);
  }

  serveErrands(module);
  const canvas = element("studio", HTMLCanvasElement);
  const app = await App.start(canvas, isEmbedded);
  serveFiles(app, comeBackTo);
  serveSharing(app);
  host.keep = (path, bytes) => {
    if (isEmbedded) return;
    storage.store(path, bytes).then(
      () => bytes && path.endsWith(".ghost") && comeBackTo(path),
      (error) => app.tellFailure(`Unsaved work is not being kept. ${error.message}`),
    );
  };
  addEventListener("hashchange", () => followLink(app));
  addEventListener("error", () => {
    if (app.hasCrashed()) stop("Ghostline has stopped, perhaps for lack of memory. Reload the page to go on.");
  });
  followLink(app);
  curtain.hidden = true;
  if (!isEmbedded) canvas.focus();
  Object.assign(window, { ghostline: app });
}

start().catch((error) => stop(`Ghostline could not start in this browser: ${error}`));
