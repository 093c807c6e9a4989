// The driver, for tests: each has pages of its own, and fails for any fault in them.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { closePages, faults, stop } from "./driver.js";

export * from "./driver.js";

afterEach(async () => {
  await closePages();
  assert.deepEqual(faults.splice(0), []);
});
after(stop);
