// Work that was never saved: over a reload, after closing, and in two tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { frames, native, onScreen, press, scratch, screenshot, site, until, visit } from "./browser.js";

/** Where the gallery has the buttons of its first row. */
const [RESUME, DISCARD, UNDO] = [[62, 178], [140, 178], [62, 178]];

const settled = (page) => until(page, (it) => it.state && !it.gallery && !it.busy);

/** Another tab of the same visitor. */
async function tab(context, address = "") {
  const page = await context.newPage();
  await page.goto(site + address);
  await until(page, () => true);
  return page;
}

async function click(page, place) {
  await page.mouse.move(...place);
  await frames(page);
  await page.mouse.click(...place);
  await frames(page);
}

/** Brings a cell to life, and gives the state once that has been stored. */
async function draw(page, x) {
  await click(page, await onScreen(page, [x + 0.5, 5.5]));
  return (await settled(page)).state;
}

async function editedGlider() {
  const page = await visit("#example=glider");
  await settled(page);
  return [page, await draw(page, 3)];
}

async function reloaded(page) {
  await page.reload();
  return (await settled(page)).state;
}

async function resumed(page) {
  await click(page, RESUME);
  return (await settled(page)).state;
}

/** Waits until the database has this many drafts. */
async function hasDrafts(page, count) {
  const stored = async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("ghostline"));
    const paths = await done(database.transaction("files").objectStore("files").getAllKeys());
    return paths.filter((path) => path.startsWith("/kept/unsaved/")).length;
  };
  for (let tries = 0; tries < 100 && (await page.evaluate(stored)) !== count; tries++) await page.waitForTimeout(100);
  assert.equal(await page.evaluate(stored), count);
}

/** Has every later write wait for ever, as a slow one does when its page goes. */
function stallWrites() {
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...words) {
    const change = begin.apply(this, words);
    const spin = () => (change.objectStore("files").count().onsuccess = spin);
    spin();
    return Object.assign(change, { commit() {} });
  };
}

/** Stops the studio's clock, so that the next write never falls due by itself. */
function stopClock() {
  const now = performance.now();
  performance.now = () => now;
}

function drop(page, name) {
  const onPage = ([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(onPage, [name, readFileSync(join(scratch, name), "base64")]);
}

test("two tabs on one draft keep both versions, and each reloads its own", async () => {
  const [first, ours] = await editedGlider();
  const second = await tab(first.context());
  assert.deepEqual(await resumed(second), ours);
  const theirs = await draw(second, 5);
  assert.notDeepEqual(theirs, ours);
  assert.deepEqual(await reloaded(first), ours);
  assert.deepEqual(await reloaded(second), theirs);
  await draw(first, -3);
  await hasDrafts(first, 2);
  await press(first, "g");
  await screenshot(first, "two-versions");
});

test("with no locks, a tab whose draft is written over keeps its version all the same", async () => {
  const [first, ours] = await editedGlider();
  await first.context().addInitScript(() => delete Navigator.prototype.locks);
  const second = await tab(first.context());
  await resumed(second);
  const theirs = await draw(second, 5);
  await hasDrafts(first, 2);
  assert.deepEqual([await reloaded(first), await reloaded(second)], [ours, theirs]);
});

test("Discard spares a scene that another tab has open, and can be undone", async () => {
  const [first, ours] = await editedGlider();
  const second = await tab(first.context());
  await click(second, DISCARD);
  await until(second, (it) => it.notices.join().includes("open in another tab"));
  await screenshot(second, "spared");
  await press(second, "Escape");
  await hasDrafts(second, 1);

  await first.close();
  await second.waitForTimeout(1500);
  await click(second, DISCARD);
  await hasDrafts(second, 0);
  await screenshot(second, "discarded");
  await click(second, UNDO);
  await hasDrafts(second, 1);
  assert.deepEqual(await resumed(second), ours);
});

test("a gallery that has stayed open resumes what another tab has edited since", async () => {
  const [first] = await editedGlider();
  const stale = await tab(first.context());
  await reloaded(first);
  const latest = await draw(first, 5);
  assert.deepEqual(await resumed(stale), latest);
  assert.deepEqual((await settled(stale)).notices, []);
});

for (const ending of ["reload", "close"]) {
  test(`an edit just before a ${ending} is kept, even if its write never ends`, async () => {
    const [page, stored] = await editedGlider();
    const context = page.context();
    await page.evaluate(stopClock);
    await page.evaluate(stallWrites);
    for (const x of [5, -3]) await click(page, await onScreen(page, [x + 0.5, 5.5]));
    const { state, busy } = await until(page, (it) => it.state.population === stored.population + 2);
    assert.ok(busy, "the last edit has not been written yet");
    if (ending === "close") await page.close();
    const next = ending === "close" ? await tab(context) : page;
    assert.deepEqual(await (ending === "close" ? resumed(next) : reloaded(next)), state);
    await next.waitForFunction(() => Object.keys(localStorage).every((key) => !key.includes("rescued")));
    assert.deepEqual(await reloaded(next), state);
  });
}

test("a map with no edits comes back on a reload, and one too large to rescue asks first", async () => {
  native("run", "landscape:60x40", "--steps", "0", "-o", "small.tif");
  const page = await visit("");
  await drop(page, "small.tif");
  const { state } = await settled(page);
  assert.deepEqual(await reloaded(page), state);

  native("run", "landscape:1200x1200", "--steps", "0", "-o", "large.tif");
  const wouldAsk = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await hasDrafts(page, 1);
  assert.equal(await page.evaluate(wouldAsk), false);
  await page.evaluate(stallWrites);
  await drop(page, "large.tif");
  await until(page, (it) => JSON.stringify(it.state) !== JSON.stringify(state));
  assert.equal(await page.evaluate(wouldAsk), true);
});

test("a draft that the first release has stored is found", async () => {
  const bytes = [...readFileSync(join(import.meta.dirname, "../../ghostline/tests/fixtures/version-1/life.ghost"))];
  const page = await visit("");
  const storeAsReleased = async (bytes) => {
    const opening = indexedDB.open("ghostline", 1);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const change = opening.result.transaction("files", "readwrite");
    const path = "/kept/unsaved/life~1700000000000000.ghost";
    change.objectStore("files").put({ path, bytes: Uint8Array.from(bytes), changed: 1_700_000_000_000 });
    await new Promise((resolve) => (change.oncomplete = resolve));
  };
  await page.evaluate(storeAsReleased, bytes);
  const { step } = JSON.parse(Buffer.from(bytes));
  assert.equal((await resumed(await tab(page.context()))).step, step);
});
