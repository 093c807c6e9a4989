// How long large worlds hold up the page, as a Markdown table.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closePages, drag, native, pick, scratch, skipPainting, stop, until, visit } from "../tests/driver.js";

const SIDE = 2048;
const ROUNDS = 3;

/** Hills of many sizes under some noise, which make hundreds of thousands of pits as real ground does. */
function writeMap(name) {
  let noise = 1;
  const height = (x, y) => {
    noise = (noise * 48271) % 2147483647;
    const hills = [1, 3, 9, 27].map((it) => (Math.sin((it * x) / 200 + it) * Math.cos((it * y) / 170 - it)) / it);
    return (1200 + 80 * hills.reduce((sum, it) => sum + it) + noise / 2 ** 30).toFixed(4);
  };
  const rows = Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => height(x, y)).join(" "));
  const header = `ncols ${SIDE}\nnrows ${SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1\n`;
  writeFileSync(join(scratch, name), header + rows.join("\n"));
}

/**
 * The longest time for which the page's thread takes no message while it does something and comes to rest, and
 * how long it is until the outcome is on show.
 */
async function watched(page, act) {
  await page.evaluate(() => {
    let before = performance.now();
    window.longest = 0;
    clearInterval(window.ticker);
    window.ticker = setInterval(() => {
      window.longest = Math.max(window.longest, performance.now() - before);
      before = performance.now();
    }, 4);
  });
  const began = performance.now();
  await act();
  await until(page, (it) => it.state && it.shown);
  const seconds = (performance.now() - began) / 1000;
  await until(page, (it) => !it.busy);
  return [await page.evaluate(() => window.longest), seconds];
}

const megabytes = (name) => `${(statSync(join(scratch, name)).size / 1e6).toFixed(0)} MB`;
writeMap("map.asc");
native("run", "soup:4096x4096", "--steps", "0", "-o", "soup.rle");

/** For the opening and then for the drag: the pauses of all rounds, and the least time until it is on show. */
async function measure(file, stroke, prepare) {
  const [opening, dragging] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await visit("#example=glider", { prepare });
    await until(page, (it) => it.state && !it.busy);
    const isOpen = () => page.waitForFunction(() => !document.title.startsWith("glider"), null, { polling: 100 });
    opening.push(await watched(page, () => pick(page, file).then(isOpen)));
    dragging.push(await watched(page, () => drag(page, ...stroke).then(() => until(page, (it) => it.inputs > 0))));
    await closePages();
  }
  return [opening, dragging].map((rounds) => ({
    pauses: rounds.map(([pause]) => Math.round(pause)).sort((a, b) => a - b).join(", "),
    seconds: Math.min(...rounds.map(([, seconds]) => seconds)).toFixed(1),
  }));
}

console.log("\n| Longest pause, ms | Painted by the processor | Not painted | On show after, s |\n| --- | --- | --- | --- |");
for (const [file, stroke] of [["soup.rle", [[-900, -700], [800, 900]]], ["map.asc", [[500, 600], [1400, 1500]]]]) {
  const [painted, unpainted] = [await measure(file, stroke), await measure(file, stroke, skipPainting)];
  [`Opening ${file}, ${megabytes(file)}`, "A drag on it"].forEach((work, row) => {
    console.log(`| ${work} | ${painted[row].pauses} | ${unpainted[row].pauses} | ${painted[row].seconds} |`);
  });
}
await stop();
