// Gives each large world a worker and each model a sandbox, for as long as the studio has it open.

import { inFull, setAside } from "./bulk.js";
import { hireSandbox, hireWorker } from "./hiring.js";
import { host } from "./page.js";

/** Python ends a long call by itself. This is for one that it cannot end, or whose code ignores that. */
const SECONDS_OF_SILENCE = 8;
/** The page would stand still while it read a larger reply. */
const LARGEST_REPLY = 32 << 20;

/**
 * @param {import("./ghostline.js").App} app
 * @param {WebAssembly.Module} module
 */
export function serveWorlds(app, module) {
  /** @type {Map<number, Pick<import("./hiring.js").Hired, "send" | "dismiss">>} */
  const workers = new Map();

  host.startWorld = (number) => {
    const worker = hireWorker(module);
    workers.set(number, worker);
    let isOpen = false;
    worker.hear = ({ progress, bulk, file, reply, failure }) => {
      if (progress) app.hearProgress(number, progress.done, progress.total);
      if (bulk) setAside(bulk.marker, bulk.blob);
      if (file) {
        host.download?.(file.name, file.contents);
        app.hearOfDownload(file.name);
      }
      if (reply) app.hearWorld(number, reply);
      if (failure) app.hearOfEnd(number, "the worker has stopped, perhaps for lack of memory");
      // An opening has a message of its own.
      if (failure && isOpen) app.tellFailure("This world has stopped, perhaps for lack of memory. Reload the page to go on.");
      isOpen ||= Boolean(reply);
    };
  };
  host.startModel = (number) => workers.set(number, watchedSandbox(app, number));
  host.lendFile = (number, path, bytes) => workers.get(number)?.send({ file: { path, contents: inFull(bytes) } });
  host.askWorld = (number, questions) => workers.get(number)?.send({ questions }, [questions.buffer]);
  host.stopWorld = (number) => {
    workers.get(number)?.dismiss();
    workers.delete(number);
  };
}

/**
 * A sandbox that is ended when it misbehaves, and started anew for the next question. Only its replies are heard.
 * @param {import("./ghostline.js").App} app
 * @param {number} number
 */
function watchedSandbox(app, number) {
  /** @type {import("./hiring.js").Hired | undefined} */
  let sandbox;
  let [isReady, isAsked, alarm] = [false, false, 0];

  function dismiss() {
    clearTimeout(alarm);
    sandbox?.dismiss();
    [sandbox, isReady, isAsked] = [undefined, false, false];
  }

  /** @param {string} reason */
  function end(reason) {
    dismiss();
    app.hearOfEnd(number, reason);
  }

  function watch() {
    clearTimeout(alarm);
    const reason = `this took more than ${SECONDS_OF_SILENCE} seconds. Does a loop never end?`;
    if (isReady && isAsked) alarm = setTimeout(() => end(reason), 1000 * SECONDS_OF_SILENCE);
  }

  /** @param {any} message */
  function hear({ progress, reply, failure, ...news }) {
    if (news.isReady && !isReady) {
      isReady = true;
      dispatchEvent(new Event("python-ready"));
      watch();
    }
    if (!isAsked) return;
    if (progress) app.hearProgress(number, Number(progress.done), Number(progress.total));
    if (failure && !isReady) end(`Python could not be loaded (${failure}). The next edit tries again`);
    else if (failure) end("this has stopped Python. Does it need too much memory, or call itself without end?");
    else if (reply?.length > LARGEST_REPLY) end("this draws more than a page can show");
    else if (reply instanceof Uint8Array) {
      isAsked = false;
      watch();
      app.hearWorld(number, reply);
    }
  }

  /** @type {import("./hiring.js").Hired["send"]} */
  function send(message, transfer) {
    sandbox ??= Object.assign(hireSandbox(true), { hear });
    isAsked = true;
    watch();
    sandbox.send(message, transfer);
  }
  return { send, dismiss };
}
