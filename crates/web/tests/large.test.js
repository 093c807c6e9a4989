import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, drag, native, pick, press, screenshot, until, visit } from "./browser.js";

const settled = (page, wanted = () => true) => until(page, (it) => it.state && !it.busy && wanted(it));

test("a map that a worker holds is dammed, saved and kept like any other", async () => {
  // Both its file and its draft are too large for the page to hold.
  native("run", "landscape:1100x1100", "--steps", "0", "-o", "wide.asc");
  const page = await visit("");
  await pick(page, "wide.asc");
  await settled(page);
  await press(page, "ArrowUp");
  const before = await settled(page, (it) => it.state.step === 10);
  assert.deepEqual(before.state, JSON.parse(native("run", "wide.asc", "--steps", "10", "--json")));
  await drag(page, [200, 300], [800, 700]);
  const { state, inputs } = await settled(page, (it) => it.inputs > 0);
  assert.notDeepEqual(state, before.state);
  await screenshot(page, "wide");

  await press(page, "Control+Shift+S");
  const file = await downloaded(page, () => press(page, "Enter"));
  assert.deepEqual(JSON.parse(native("run", file, "--steps", "0", "--json")), state);
  await page.reload();
  assert.deepEqual(await settled(page).then((it) => [it.state, it.inputs]), [state, inputs]);
});
