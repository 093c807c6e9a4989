// Starts workers: one in the open for our own worlds, and one in a sandbox for anybody's Python.

/**
 * @typedef {object} Hired
 * @property {(message: object, transfer?: Transferable[]) => void} send
 * @property {(message: any) => void} hear To be replaced. A `failure` says that the worker is of no more use.
 * @property {() => void} dismiss
 */

/** @param {WebAssembly.Module} module */
export function hireWorker(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Hired} */
  const hired = {
    send: (message, transfer) => worker.postMessage(message, { transfer }),
    hear: () => {},
    dismiss: () => worker.terminate(),
  };
  worker.onmessage = ({ data }) => hired.hear(data);
  worker.onerror = () => hired.hear({ failure: "it could not start" });
  hired.send({ module });
  return hired;
}

/**
 * Nothing that it says can be trusted. It tells that it `isReady` before it runs any of a model's code.
 * @param {boolean} isLive Whether it is going to be asked for pictures.
 */
export function hireSandbox(isLive) {
  const [{ port1: ours, port2: theirs }, ending] = [new MessageChannel(), new AbortController()];
  /** @type {Hired} */
  const hired = {
    send: (message, transfer) => ours.postMessage(message, { transfer }),
    hear: () => {},
    dismiss: () => {
      ours.close();
      ending.abort();
    },
  };
  ours.onmessage = ({ data }) => hired.hear(data ?? {});
  import("./models/sandbox.js")
    .then(({ startSandbox }) => startSandbox(theirs, isLive, ending.signal))
    .catch((error) => ending.signal.aborted || hired.hear({ failure: String(error) }));
  return hired;
}
