// Starts the studio, on the scene of the link or on the work of before a reload.

import { serveAddress } from "./address.js";
import { serveCoding } from "./coding.js";
import { element } from "./dom.js";
import { serveWorkers } from "./workers.js";
import { serveFiles } from "./files.js";
import load, { App } from "./ghostline.js";
import { loadKept, serveKeeping } from "./keeping.js";
import { serveSharing } from "./sharing.js";
import { serveWorlds } from "./worlds.js";

const options = new URLSearchParams(location.search);
const isEmbedded = options.has("embed");
const curtain = element("curtain", HTMLElement);

/** @param {string} reason */
function stop(reason) {
  element("status", HTMLElement).textContent = reason;
  curtain.querySelector("progress")?.remove();
  curtain.hidden = false;
}

/**
 * A browser that only imitates a sharper screen, as its developer tools do, gives a size in pixels that belies the
 * ratio. The studio would then be magnified, so it is left to work the size out from the ratio.
 * @param {HTMLCanvasElement} canvas
 */
function distrustFalsePixels(canvas) {
  new ResizeObserver(([{ devicePixelContentBoxSize: pixels, contentRect }]) => {
    const isFalse = pixels && Math.abs(pixels[0].inlineSize - contentRect.width * devicePixelRatio) > 2;
    if (isFalse) Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }).observe(canvas);
}

async function start() {
  if (!["webgl2", "webgl"].some((kind) => document.createElement("canvas").getContext(kind))) {
    return stop("Ghostline needs WebGL, which this browser lacks or has turned off.");
  }
  const download = await fetch(new URL("ghostline_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(await download.arrayBuffer());
  await load({ module_or_path: module });
  if (isEmbedded) {
    // Until it has been clicked, the wheel belongs to the page around it.
    const passOn = (/** @type {Event} */ event) => event.stopPropagation();
    addEventListener("wheel", passOn, { capture: true });
    addEventListener("pointerdown", () => removeEventListener("wheel", passOn, { capture: true }), { capture: true });
  } else {
    await loadKept();
  }

  serveWorkers(module);
  const canvas = element("studio", HTMLCanvasElement);
  distrustFalsePixels(canvas);
  // These are the studio's own. The browser would also undo the last typing in a model's editor, or select the page.
  canvas.addEventListener("keydown", (press) => (press.ctrlKey || press.metaKey) && /^[azy]$/i.test(press.key) && press.preventDefault());
  const app = await App.start(canvas, isEmbedded, !matchMedia("(pointer: coarse)").matches);
  serveWorlds(app, module);
  serveCoding(app, !isEmbedded || options.has("code"));
  serveFiles(app);
  serveSharing(app);
  if (!isEmbedded) serveKeeping(app);
  addEventListener("error", () => {
    if (app.hasCrashed()) stop("Ghostline has stopped, perhaps for lack of memory. Reload the page to go on.");
  });
  serveAddress(app, isEmbedded);
  curtain.hidden = true;
  if (!isEmbedded) canvas.focus();
  Object.assign(window, { ghostline: app });
}

start().catch((error) => stop(`Ghostline could not start in this browser: ${error}`));
