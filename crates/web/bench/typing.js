// How soon a model's future follows its code, as a Markdown table.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { editor, placeOf, shown, write } from "../tests/coder.js";
import { closePages, skipPainting, stop, until, visit } from "../tests/driver.js";

/** As in `pane.js`. */
const MILLISECONDS_OF_PAUSE = 250;
const KEYSTROKES = 15;
const SECONDS_OF_DRAG = 4;

const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const source = readFileSync(resolve(import.meta.dirname, "../../model/examples/thrown_ball.py"), "utf8");

async function measure(prepare) {
  const began = performance.now();
  const page = await visit("#example=thrown-ball", { prepare });
  await shown(page);
  const start = (performance.now() - began) / 1000;
  await write(page, source.replace("GHOSTS = (50, 3)", "GHOSTS = (100, 1)"));
  await until(page, (it) => it.ghosts === 100 && !it.busy);

  // After each of the studio's frames, it notes when a new text has first been shown with all its ghosts.
  await page.evaluate(() => {
    Object.assign(window, { keys: [], updates: [], lags: [] });
    addEventListener("keydown", (key) => (window.keys.push(key.timeStamp), window.lags.push(performance.now() - key.timeStamp)), true);
    let seen = ghostline.textsShown();
    (function look() {
      if (seen !== (seen = ghostline.textsShown())) window.updates.push(performance.now());
      requestAnimationFrame(look);
    })();
  });

  const [x, y] = await placeOf(page, "0.05");
  await page.mouse.click(x + 14, y);
  await editor(page).focus();
  const delays = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.keyboard.press(String(1 + (count % 9)));
    await page.waitForTimeout(1200);
    delays.push(await page.evaluate(() => window.updates.at(-1) - window.keys.at(-1)) - MILLISECONDS_OF_PAUSE);
  }
  const lag = Math.max(...(await page.evaluate(() => window.lags)));
  await until(page, (it) => !it.busy);

  const [left, top] = await placeOf(page, "0.75");
  await page.mouse.move(left, top);
  await page.mouse.down();
  const before = await page.evaluate(() => window.updates.length);
  for (let notch = 1, end = performance.now() + 1000 * SECONDS_OF_DRAG; performance.now() < end; notch++) {
    await page.mouse.move(left + 4 * notch, top);
  }
  const rate = ((await page.evaluate(() => window.updates.length)) - before) / SECONDS_OF_DRAG;
  await page.mouse.up();
  await closePages();
  return [`${start.toFixed(1)} s`, `${median(delays).toFixed(0)}, ${Math.max(...delays).toFixed(0)} ms`, `${lag.toFixed(0)} ms`, rate.toFixed(1)];
}

const columns = [await measure(), await measure(skipPainting)];
console.log("\n| The thrown ball with 100 ghosts | Painted by the processor | Not painted |\n| --- | --- | --- |");
[
  "From the address to the first ghosts",
  "From a pause in typing to the new future: median, worst",
  "The longest wait of a key",
  "New futures a second, while a number is dragged",
].forEach((title, row) => console.log(`| ${title} | ${columns.map((it) => it[row]).join(" | ")} |`));
await stop();
