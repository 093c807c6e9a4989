// What a worker does, in the open or in a sandbox: it runs one request after another, or holds one world and
// answers questions about it.

import { BULKY_BYTES, bytesOf, newMarker } from "./bulk.js";
import { putFile, runRequest, serveWorld } from "./ghostline.js";
import { host } from "./page.js";

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** A count of stages is so short that each is reported. */
const MOST_STAGES = 8;

/**
 * @param {{ postMessage(message: unknown, options?: StructuredSerializeOptions): void,
 *   onmessage: ((message: MessageEvent) => unknown) | null }} page
 */
export function serve(page) {
  let reported = 0;
  host.download = (name, bytes) => page.postMessage({ file: { name, contents: new Blob([bytes]) } });
  host.reportProgress = (done, total) => {
    if (total > MOST_STAGES && performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
    reported = performance.now();
    page.postMessage({ progress: { done, total } });
  };
  host.setAside = (json) => {
    if (json.length < BULKY_BYTES) return undefined;
    const marker = newMarker();
    page.postMessage({ bulk: { marker, blob: new Blob([json]) } });
    return marker;
  };

  /** @param {any} message */
  async function obey({ file, request, document, questions }) {
    if (file) putFile(file.path, await bytesOf(file.contents), 0);
    if (request) page.postMessage({ outcome: runRequest(request, await bytesOf(document)) });
    if (questions) {
      const reply = serveWorld(questions);
      page.postMessage({ reply }, { transfer: [reply.buffer] });
    }
  }

  // Reading a Blob takes a while, and no later message may overtake it.
  let queue = Promise.resolve();
  page.onmessage = ({ data }) => {
    queue = queue.then(() => obey(data)).catch((error) => page.postMessage({ failure: String(error) }));
  };
}
