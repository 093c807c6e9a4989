// Gives each errand a worker. A busy one hears no messages, so to cancel is to end it.

import { errandAdvanced, errandEnded } from "./ghostline.js";
import { host } from "./page.js";

/** Most searches end sooner than another worker would start. */
const MILLISECONDS_OF_GRACE = 200;

/** @param {WebAssembly.Module} module */
export function serveErrands(module) {
  /** @type {Worker[]} */
  const idle = [];
  /** @type {Map<number, { worker: Worker, isCancelled: boolean }>} */
  const busy = new Map();

  function hire() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ module });
    return worker;
  }

  /**
   * @param {number} number
   * @param {string} [outcome]
   */
  function end(number, outcome) {
    const worker = busy.get(number)?.worker;
    if (!worker) return;
    busy.delete(number);
    if (outcome && idle.length === 0) idle.push(worker);
    else worker.terminate();
    errandEnded(number, outcome);
  }

  host.startErrand = (number, errand, document) => {
    const worker = idle.pop() ?? hire();
    const task = { worker, isCancelled: false };
    busy.set(number, task);
    worker.onerror = () => end(number);
    worker.onmessage = ({ data: { progress, file, outcome } }) => {
      if (progress) errandAdvanced(number, progress.done, progress.total);
      if (file && !task.isCancelled) host.download?.(file.name, file.bytes);
      if (outcome) end(number, outcome);
    };
    worker.postMessage({ errand, document }, [document.buffer]);
  };

  host.cancelErrand = (number) => {
    const task = busy.get(number);
    if (!task || task.isCancelled) return;
    task.isCancelled = true;
    setTimeout(() => end(number), MILLISECONDS_OF_GRACE);
  };
}
