// A worker for our own worlds. The first message brings the compiled module.

import { initSync } from "./ghostline.js";
import { serve } from "./serving.js";

onmessage = ({ data }) => {
  initSync(data);
  serve(self);
};
