// The page's side of a sandbox. That can fetch nothing, so the page fetches Python for it.

import SIZES from "./sizes.json";

const FILES = {
  script: "sandboxed.js",
  loader: "pyodide.mjs",
  runtime: "pyodide.asm.mjs",
  python: "pyodide.asm.wasm",
  library: "python_stdlib.zip",
  lock: "pyodide-lock.json",
  ourPackage: "package.json",
  ghostline: "../ghostline_bg.wasm",
};

/** @type {Promise<Record<string, Blob>> | undefined} */
let fetched;

/** It tells the window of its progress, as a share in the `detail` of a `python-loading` event. */
async function fetchAll() {
  const total = Object.values(FILES).reduce((sum, file) => sum + (SIZES[file] ?? 0), 0);
  let done = 0;

  /** @param {[string, string]} entry */
  async function fetchOne([part, file]) {
    const response = await fetch(new URL(file, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`${file} is not on this site`);
    const counter = new TransformStream({
      transform(piece, out) {
        done += piece.length;
        dispatchEvent(new CustomEvent("python-loading", { detail: done / total }));
        out.enqueue(piece);
      },
    });
    const headers = { "Content-Type": file.endsWith("js") ? "text/javascript" : "application/wasm" };
    return [part, await new Response(response.body.pipeThrough(counter), { headers }).blob()];
  }
  return Object.fromEntries(await Promise.all(Object.entries(FILES).map(fetchOne)));
}

/**
 * @param {MessagePort} port The worker's end of its line to the page.
 * @param {boolean} isLive
 * @param {AbortSignal} ending
 */
export async function startSandbox(port, isLive, ending) {
  fetched ??= fetchAll();
  const parts = await fetched.catch((error) => {
    fetched = undefined;
    throw error;
  });
  ending.throwIfAborted();
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  // With no `allow-same-origin` it has an origin of its own, which has no storage.
  frame.setAttribute("sandbox", "allow-scripts");
  frame.src = new URL("sandbox.html", import.meta.url).href;
  frame.onload = () => frame.contentWindow?.postMessage({ ...parts, isLive }, "*", [port]);
  ending.onabort = () => frame.remove();
  document.body.append(frame);
}
