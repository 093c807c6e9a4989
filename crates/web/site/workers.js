// Gives each request a worker. A busy one hears no messages, so to cancel is to end it.

import { inFull } from "./bulk.js";
import { requestAdvanced, requestEnded } from "./ghostline.js";
import { host } from "./page.js";

/** Most searches end sooner than another worker would start. */
const MILLISECONDS_OF_GRACE = 200;

/** @param {() => Worker} hire */
export function serveWorkers(hire) {
  /** @type {Worker[]} */
  const idle = [];
  /** @type {Map<number, { worker: Worker, isCancelled: boolean }>} */
  const busy = new Map();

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
    requestEnded(number, outcome);
  }

  host.startRequest = (number, request, document) => {
    const worker = idle.pop() ?? hire();
    const task = { worker, isCancelled: false };
    busy.set(number, task);
    worker.onerror = () => end(number);
    worker.onmessage = ({ data: { progress, file, outcome, hasFailed } }) => {
      if (progress) requestAdvanced(number, progress.done, progress.total);
      if (file && !task.isCancelled) host.download?.(file.name, file.contents);
      if (outcome || hasFailed) end(number, outcome);
    };
    worker.postMessage({ request, document: inFull(document) });
  };

  host.cancelRequest = (number) => {
    const task = busy.get(number);
    if (!task || task.isCancelled) return;
    task.isCancelled = true;
    setTimeout(() => end(number), MILLISECONDS_OF_GRACE);
  };
}
