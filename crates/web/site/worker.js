// Runs one request after another, or holds one world and answers questions about it. The first message brings
// the compiled module.

import { BULKY_BYTES, bytesOf, newMarker } from "./bulk.js";
import { initSync, putFile, runRequest, serveWorld } from "./ghostline.js";
import { host } from "./page.js";

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** A count of stages is so short that each is reported. */
const MOST_STAGES = 8;
let reported = 0;

host.download = (name, bytes) => postMessage({ file: { name, contents: new Blob([bytes]) } });
host.reportProgress = (done, total) => {
  if (total > MOST_STAGES && performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
  reported = performance.now();
  postMessage({ progress: { done, total } });
};
host.setAside = (json) => {
  if (json.length < BULKY_BYTES) return undefined;
  const marker = newMarker();
  postMessage({ bulk: { marker, blob: new Blob([json]) } });
  return marker;
};

/** @param {MessageEvent} message */
async function obey({ data: { module, file, request, document, questions } }) {
  if (module) initSync({ module });
  if (file) putFile(file.path, await bytesOf(file.contents), 0);
  if (request) postMessage({ outcome: runRequest(request, await bytesOf(document)) });
  if (questions) {
    const reply = serveWorld(questions);
    postMessage({ reply }, { transfer: [reply.buffer] });
  }
}

// Reading a Blob takes a while, and no later message may overtake it.
let queue = Promise.resolve();
onmessage = (message) => (queue = queue.then(() => obey(message)).catch(() => postMessage({ hasFailed: true })));
