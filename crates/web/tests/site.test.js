import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { downloaded, drag, frames, native, onScreen, press, scratch, screenshot, site, until, visit, visitor } from "./browser.js";

/** An example, paused at its start. */
async function paused(example, options) {
  const page = await visit(`#example=${example}`, options);
  await until(page, (it) => it.state && !it.busy);
  return page;
}

test("a wall is drawn, shared, opened elsewhere, embedded, and kept over a reload", async () => {
  const page = await paused("pinhole", { permissions: ["clipboard-write"] });
  await press(page, "f");
  await until(page, (it) => it.ghosts === 0);
  await press(page, "ArrowUp");
  await drag(page, [-80, 120], [200, -20]);
  await press(page, "f");
  await press(page, "ArrowUp");
  const shown = await until(page, (it) => it.ghosts > 50 && it.inputs > 0 && it.state.step === 20 && !it.busy);
  await press(page, "Control+Shift+L");
  const link = await page.getByLabel("Link").inputValue();
  await screenshot(page, "share");
  await page.getByLabel("Link").press("Enter");
  await page.getByText("Copied").waitFor();

  for (const address of [link, link.replace("#", "?embed#")]) {
    const other = await visit(address);
    const opened = await until(other, (it) => it.state && !it.busy);
    assert.deepEqual([opened.state, opened.inputs, opened.fate], [shown.state, shown.inputs, shown.fate]);
    await screenshot(other, address === link ? "desktop" : "embed");
  }
  await page.reload();
  assert.equal((await until(page, (it) => it.state && !it.busy)).fate, shown.fate);
});

test("Back, Forward and a reload follow the world that is on show", async () => {
  const page = await visit("");
  const isAt = (fragment) => page.waitForURL(site + fragment);
  await page.evaluate(() => ghostline.open("pinhole"));
  await isAt("#example=pinhole");
  await drag(page, [-80, 120], [200, -20]);
  await isAt("");
  const { inputs } = await until(page, (it) => !it.busy);
  await page.goBack();
  await until(page, (it) => it.gallery);
  await page.goForward();
  await until(page, (it) => !it.gallery && it.inputs === inputs);

  await press(page, "Control+Shift+S");
  await downloaded(page, () => press(page, "Enter"));
  await page.reload();
  await until(page, (it) => it.inputs === inputs);
  await page.evaluate(() => ghostline.open("valleys"));
  await isAt("#example=valleys");
  await page.reload();
  await until(page, (it) => it.state?.world === "puddle");
});

test("puzzles that are solved in two tabs are all remembered", async () => {
  const first = await paused("puzzle-1");
  const second = await first.context().newPage();
  await second.goto(`${site}#example=puzzle-2`);
  await until(second, (it) => it.state);
  for (const [page, from, to] of [[first, [-230, 60], [-130, 0]], [second, [-90, -14], [66, -108]]]) {
    await drag(page, from, to);
    await until(page, (it) => it.fate?.includes("goal") && !it.busy);
    await press(page, "End");
    await until(page, (it) => it.state.step > 0 && !it.busy);
  }
  const solved = async () => {
    const files = new Map();
    await (await import("./storage.js")).watch(({ path, bytes }) => files.set(path, bytes));
    return new TextDecoder().decode(files.get("/kept/solved"));
  };
  assert.equal(await second.evaluate(solved), "puzzle-1\npuzzle-2\n");
});

test("every world is the same after 1,000 steps as it is natively", async () => {
  const page = await visit("");
  await frames(page);
  await screenshot(page, "gallery");
  const hash = (bytes) => createHash("sha256").update(Uint8Array.from(bytes)).digest("hex");
  const sources = ["soup", "day-and-night", "brians-brain", "acorn", "gun", "circuit", "bug", "valleys", "switchback", "half-pipe", "galton", "billiard", "landscape"];
  for (const source of sources) {
    native("run", source, "--steps", "1000", "-o", "native.ghost");
    const after = async (source) => [...(await import("./ghostline.js")).documentAfter(source, 1000)];
    assert.equal(hash(await page.evaluate(after, source)), hash(readFileSync(join(scratch, "native.ghost"))), source);
  }
  // A terrain's document holds no water, so that is compared by its figures.
  await page.evaluate(() => ghostline.open("landscape"));
  await until(page, (it) => it.state);
  await press(page, "ArrowUp");
  const { state } = await until(page, (it) => it.state.step === 10);
  assert.deepEqual(state, JSON.parse(native("run", "landscape", "--steps", "10", "--json")));
});

test("a link that is wrong gets a message, and a scene that is too large a file", async () => {
  const page = await visit("#scene=eJwLzs9NVUjOzytJzStRKMlIVSjOyC8qAQ");
  await until(page, (it) => it.notices.join().includes("damaged"));
  await page.evaluate(() => (location.hash = `scene=${"A".repeat(1_100_000)}`));
  await until(page, (it) => it.notices.join().includes("more than a link may"));

  await page.evaluate(() => ghostline.open("soup:600x600"));
  await until(page, (it) => it.state);
  await press(page, "Control+Shift+L");
  await page.getByText("too large for a link").waitFor();
  const file = await downloaded(page, () => page.getByText("Download the file").click());
  assert.equal(JSON.parse(native("info", file, "--json")).population, (await until(page, () => true)).state.population);
});

test("files come by picker and by drop, and go as downloads", async () => {
  const page = await visit("");
  writeFileSync(join(scratch, "r.rle"), "b2o$2o$bo!");
  // The browser takes a moment to start listening, and opens a chooser only soon after a key.
  const chooser = page.waitForEvent("filechooser");
  await frames(page);
  await press(page, "Control+o");
  await (await chooser).setFiles(join(scratch, "r.rle"));
  await until(page, (it) => it.fate === "settles at step 1103");

  native("run", "landscape:60x40", "--steps", "0", "-o", "hills.tif");
  const drop = (bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "hills.tif"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  await page.evaluate(drop, [...readFileSync(join(scratch, "hills.tif"))]);
  await until(page, (it) => it.state.world === "terrain" && !it.busy);
  for (const [keys, name, start] of [["Control+Shift+S", "hills.ghost", '{"format"'], ["Control+e", "hills.gif", "GIF89a"]]) {
    await press(page, keys);
    assert.equal(await downloaded(page, () => press(page, "Enter")), name);
    assert.ok(readFileSync(join(scratch, name), "latin1").startsWith(start));
  }
});

test("a range of pictures goes as one archive", async () => {
  const page = await paused("glider");
  await press(page, "Control+e");
  await press(page, "Control+a");
  await page.keyboard.type("step.svg");
  // Past the formats and "This moment" to "Steps", and then on to the last step.
  for (const key of [...Array(7).fill("Tab"), "Space", "Tab", "Tab", ..."29", "Tab"]) await press(page, key);
  for (const key of ["Tab", "Tab"]) await press(page, key);
  const name = await downloaded(page, () => press(page, "Enter"));
  const listing = execFileSync("python3", ["-m", "zipfile", "--list", join(scratch, name)]);
  assert.deepEqual([name, String(listing).match(/step-\d\d.svg/g).length], ["step-00.zip", 30]);
  await until(page, (it) => it.notices.join().includes(name));
});

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

async function finger(page) {
  const screen = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await frames(page);
  };
}

test("on a phone a swipe from a slider changes nothing, and a drag along it does", async () => {
  const page = await paused("pinhole", PHONE);
  const touch = await finger(page);
  const swipe = async (...points) => {
    for (const [index, point] of points.entries()) await touch(index ? "touchMove" : "touchStart", point);
    await touch("touchEnd");
    return until(page, (it) => !it.busy);
  };
  // Whatever row of the panel these begin on, they scroll it to its end, which has sliders.
  for (let count = 0; count < 12; count++) {
    const [x, y] = [200, 665 - 7 * (count % 4)];
    assert.equal((await swipe([x, y], [x + 2, y - 5], [x + 4, y - 30], [x + 6, y - 60])).inputs, 0);
  }
  await screenshot(page, "swiped");
  assert.ok((await swipe([200, 664], [215, 665], [260, 666])).inputs > 0);
});

test("on a phone one finger draws, and two pan and zoom", async () => {
  const page = await paused("puzzle-1", PHONE);
  const touch = await finger(page);
  await touch("touchStart", await onScreen(page, [-230, 60]));
  await touch("touchMove", await onScreen(page, [-90, -10]));
  await touch("touchEnd");
  const { inputs } = await until(page, (it) => it.inputs > 0 && !it.busy);
  await screenshot(page, "phone");

  const width = async () => (await onScreen(page, [100, 0]))[0] - (await onScreen(page, [0, 0]))[0];
  const before = await width();
  await touch("touchStart", [150, 200]);
  await touch("touchMove", [165, 200]);
  await touch("touchStart", [165, 200], [215, 200]);
  await touch("touchMove", [140, 220], [240, 220]);
  await touch("touchEnd");
  assert.ok(Math.abs((await width()) / before - 2) < 0.1);
  assert.equal((await until(page, (it) => !it.busy)).inputs, inputs);
});

test("a browser with no WebGL is told so", async () => {
  const page = await visitor();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site);
  await page.getByText("Ghostline needs WebGL").waitFor();
});

test("a recorded page plays, scrubs, and keeps a file's words as text", async () => {
  const words = "</title></pre><script>throw new Error('run')</script>";
  writeFileSync(join(scratch, "odd.rle"), `#N ${words}\n#C ${words}\nx = 3, y = 3, rule = B3/S23:T32,32\nb2o$2o$bo!`);
  native("record", "odd.rle", "--future", "-o", "scene.html");
  const page = await visitor();
  await page.goto(pathToFileURL(join(scratch, "scene.html")).href);
  await page.getByText(/^Step [1-9]/).waitFor();
  assert.deepEqual(await page.locator("h1, pre").allTextContents(), [words, `${words}\n`]);
  await page.getByLabel("Timeline").fill("414");
  await page.getByText("Step 414, population 16").waitFor();

  native("record", "odd.rle", "--future", "--steps", "100", "-o", "still.png");
  await page.getByLabel("Timeline").fill("100");
  await page.getByText("Step 100,").waitFor();
  await screenshot(page, "recording");
  const isOnCanvas = async (still) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${still}` });
    await image.decode();
    const canvas = document.querySelector("canvas");
    const shown = canvas.toDataURL();
    canvas.getContext("2d").drawImage(image, 0, 0);
    return shown === canvas.toDataURL();
  };
  assert.ok(await page.evaluate(isOnCanvas, readFileSync(join(scratch, "still.png"), "base64")));
});

test("a page of shapes looks like the still, in a frame that reuses those of earlier ones", async () => {
  const options = ["puzzle-1", "--input", "drag:-220,0,100,-180", "--future", "--caption", "--steps", "90"];
  native("record", ...options, "-o", "shapes.html");
  native("record", ...options, "-o", "still.png");
  assert.ok(readFileSync(join(scratch, "shapes.html")).length < 400_000);
  const page = await visitor();
  await page.goto(pathToFileURL(join(scratch, "shapes.html")).href);
  const differingPixels = async (still) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${still}` });
    await image.decode();
    const context = document.querySelector("canvas").getContext("2d");
    const pixels = () => context.getImageData(0, 0, image.width, image.height).data;
    const shown = pixels();
    context.drawImage(image, 0, 0);
    return pixels().filter((channel, place) => place % 4 === 1 && Math.abs(channel - shown[place]) > 80).length;
  };
  const differenceAt = async (frame, step) => {
    await page.getByLabel("Timeline").fill(frame);
    await page.getByText(`Step ${step},`).waitFor();
    await screenshot(page, `shapes-${step}`);
    return page.evaluate(differingPixels, readFileSync(join(scratch, "still.png"), "base64"));
  };
  assert.ok((await differenceAt("0", 0)) > 300);
  assert.ok((await differenceAt("90", 90)) < 30);
});
