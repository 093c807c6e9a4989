// Gives each request a worker. A busy one hears no messages, so to cancel is to end it.

import { inFull } from "./bulk.js";
import { requestAdvanced, requestEnded } from "./ghostline.js";
import { hireSandbox, hireWorker } from "./hiring.js";
import { host } from "./page.js";

/** Most searches end sooner than another worker would start, and Python takes far longer to start. */
const MILLISECONDS_OF_GRACE = 200;
const MILLISECONDS_OF_GRACE_IN_A_SANDBOX = 5000;
/** A sandbox that reports no progress for this long is in a call that Python cannot end. */
const SECONDS_OF_SILENCE = 20;
/** The page would stand still while it read a longer one. */
const LONGEST_OUTCOME = 1 << 20;

/** @typedef {{ worker: import("./hiring.js").Hired, model?: number, file?: string, isCancelled: boolean, alarm?: number }} Task */

/** @param {WebAssembly.Module} module */
export function serveWorkers(module) {
  /**
   * By the number of their model, if any. One model's sandbox never sees another's code.
   * @type {Map<number | undefined, import("./hiring.js").Hired>}
   */
  const idle = new Map();
  /** @type {Map<number, Task>} */
  const busy = new Map();

  /** @param {number | undefined} kept */
  function dismissSandboxes(kept) {
    for (const [model, worker] of idle) if (model !== undefined && model !== kept && idle.delete(model)) worker.dismiss();
  }

  /**
   * @param {number} number
   * @param {string} [outcome]
   */
  function end(number, outcome) {
    const task = busy.get(number);
    if (!task) return;
    busy.delete(number);
    clearTimeout(task.alarm);
    if (outcome && !idle.has(task.model)) idle.set(task.model, task.worker);
    else task.worker.dismiss();
    requestEnded(number, outcome);
  }

  host.startRequest = (number, request, document, model, file) => {
    dismissSandboxes(model);
    const worker = idle.get(model) ?? (model === undefined ? hireWorker(module) : hireSandbox(false));
    /** @type {Task} */
    const task = { worker, model, file, isCancelled: false };
    busy.set(number, task);
    const watch = () => {
      clearTimeout(task.alarm);
      if (model !== undefined) task.alarm = setTimeout(() => end(number), 1000 * SECONDS_OF_SILENCE);
    };
    // A new one may have a long download before it, and is watched from its first word.
    if (idle.delete(model)) watch();
    worker.hear = ({ progress, file, outcome, failure }) => {
      if (!busy.has(number)) return;
      watch();
      if (progress) requestAdvanced(number, Number(progress.done), Number(progress.total));
      if (file && !task.isCancelled) deliver(task, file);
      if (outcome || failure) end(number, outcome && String(outcome).slice(0, LONGEST_OUTCOME));
    };
    worker.send({ request, document: inFull(document) });
  };

  host.cancelRequest = (number) => {
    const task = busy.get(number);
    if (!task || task.isCancelled) return;
    task.isCancelled = true;
    const isWorthKeeping = task.model !== undefined && !task.file;
    setTimeout(() => end(number), isWorthKeeping ? MILLISECONDS_OF_GRACE_IN_A_SANDBOX : MILLISECONDS_OF_GRACE);
  };
}

/**
 * A sandbox may send one file, and only of the kind that the user has asked for, or an archive of those.
 * @param {Task} task
 * @param {{ name: string, contents: Blob }} file
 */
function deliver(task, { name, contents }) {
  const [, stem, extension] = /^(.*?)(\.[^.]*)?$/.exec(task.file ?? "") ?? [];
  const ending = String(name).startsWith(stem) ? String(name).slice(stem.length) : "?";
  const isAskedFor = task.file && [extension, ".zip"].includes(ending.replace(/^-\d+/, ""));
  if (task.model === undefined || isAskedFor) host.download?.(name, contents);
  task.file = undefined;
}
