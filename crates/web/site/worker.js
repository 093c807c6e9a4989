// Runs one request after another. The first message brings the compiled module.

import { initSync, runRequest } from "./ghostline.js";
import { host } from "./page.js";

const MILLISECONDS_BETWEEN_REPORTS = 100;
let reported = 0;

host.download = (name, bytes) => postMessage({ file: { name, bytes } });
host.reportProgress = (done, total) => {
  if (performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
  reported = performance.now();
  postMessage({ progress: { done, total } });
};

onmessage = ({ data }) => {
  if (data.module) initSync({ module: data.module });
  else postMessage({ outcome: runRequest(data.request, data.document) });
};
