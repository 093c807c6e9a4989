// The worker in a sandbox. It starts Pyodide with our Python package, and then serves as any other worker does.

import { enterSandbox, initSync } from "../ghostline.js";
import { host } from "../page.js";
import { serve } from "../serving.js";

/** For one call, which is the loading of a file, a few milliseconds of steps, or a picture. */
const SECONDS_ALLOWED = 3;
const MOST_MEMORY = 1 << 30;
const PAGE_BYTES = 1 << 16;
const SIGINT = 2;
/** Python looks for a signal every few instructions, and reading the clock takes far longer than those. */
const LOOKS_FOR_A_READING = 64;
/** No such place exists. Pyodide asks for its files under it, and gets them from memory. */
const NOWHERE = "https://pyodide.invalid/";

/** @param {Record<string, Blob>} parts */
async function loadPython({ loader, runtime, python, library, lock }) {
  // Pyodide tries this to see what kind of worker it is in, and the browser would report each try as blocked.
  Object.assign(self, { importScripts: undefined });
  const imported = (/** @type {Blob} */ script) => import(URL.createObjectURL(script));
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([imported(loader), imported(runtime)]);
  const realFetch = fetch;
  self.fetch = async (address) => new Response(String(address).endsWith(".wasm") ? python : library);
  try {
    return await loadPyodide({
      createPyodideModule,
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: await lock.text(),
      // So that a set of texts has one order in every sandbox.
      env: { PYTHONHASHSEED: "0" },
    });
  } finally {
    self.fetch = realFetch;
  }
}

/** Past the limit Python raises MemoryError, where the browser might have ended the whole page. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * PAGE_BYTES > MOST_MEMORY) throw new RangeError("past the limit");
    return grow.call(this, pages);
  };
}

/** @param {Record<string, any>} parts */
async function prepare(parts) {
  const [pyodide, module] = await Promise.all([loadPython(parts), parts.ghostline.arrayBuffer().then(WebAssembly.compile)]);
  initSync({ module });
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [path, text] of Object.entries(JSON.parse(await parts.ourPackage.text()))) {
    pyodide.FS.mkdirTree(`${folder}/${path}`.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(`${folder}/${path}`, text);
  }
  const browser = pyodide.pyimport("ghostline._model.browser");
  const call = browser.call;
  browser.set_up(SECONDS_ALLOWED);
  limitMemory();

  let [deadline, looks] = [Infinity, 0];
  // Pyodide expects shared memory that another thread writes to. A getter needs neither.
  const signals = {
    get 0() {
      if (++looks % LOOKS_FOR_A_READING !== 0 || performance.now() < deadline) return 0;
      deadline = performance.now() + 1000;
      return SIGINT;
    },
    set 0(_cleared) {},
  };
  pyodide.setInterruptBuffer(/** @type {any} */ (signals));
  host.callPython = (...words) => {
    deadline = performance.now() + 1000 * SECONDS_ALLOWED;
    return call(...words);
  };
  enterSandbox(parts.isLive);
}

onmessage = async ({ data: parts, ports: [page] }) => {
  try {
    await prepare(parts);
    page.postMessage({ isReady: true });
    serve(page);
  } catch (error) {
    page.postMessage({ failure: String(error) });
  }
};
