// Gives each large world a worker, for as long as the studio has it open.

import { inFull, setAside } from "./bulk.js";
import { host } from "./page.js";

/**
 * @param {import("./ghostline.js").App} app
 * @param {() => Worker} hire
 */
export function serveWorlds(app, hire) {
  /** @type {Map<number, Worker>} */
  const workers = new Map();

  host.startWorld = (number) => {
    const worker = hire();
    workers.set(number, worker);
    worker.onerror = () => app.hearWorld(number);
    worker.onmessage = ({ data: { progress, bulk, file, reply, hasFailed } }) => {
      if (progress) app.hearProgress(number, progress.done, progress.total);
      if (bulk) setAside(bulk.marker, bulk.blob);
      if (file) {
        host.download?.(file.name, file.contents);
        app.hearOfDownload(file.name);
      }
      if (reply || hasFailed) app.hearWorld(number, reply);
    };
  };
  host.lendFile = (number, path, bytes) => workers.get(number)?.postMessage({ file: { path, contents: inFull(bytes) } });
  host.askWorld = (number, questions) => workers.get(number)?.postMessage({ questions }, [questions.buffer]);
  host.stopWorld = (number) => {
    workers.get(number)?.terminate();
    workers.delete(number);
  };
}
