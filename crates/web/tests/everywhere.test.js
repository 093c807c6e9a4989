// What differs between browsers. It runs in Chromium and in Firefox, at a pixel ratio of 2.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, frames, press, screenshot, site, until, visitor } from "./browser.js";

const settled = (page) => until(page, (it) => it.state && !it.busy);

async function opened(page, address) {
  await page.goto(site + address);
  await page.bringToFront();
  await settled(page);
  return page;
}

const sharp = () => visitor({ viewport: { width: 800, height: 560 }, deviceScaleFactor: 2 });

test("a wall wins a puzzle where it is drawn, and the tab names the scene", async () => {
  const page = await opened(await sharp(), "#example=puzzle-1");
  assert.equal(await page.evaluate(() => document.querySelector("canvas").width), 1600);
  await drag(page, [-230, 60], [-130, 0]);
  await until(page, (it) => it.fate?.includes("goal") && !it.busy);
  assert.equal(await page.title(), "puzzle-1 - Ghostline");
  await screenshot(page, "sharp");
});

test("two tabs each get their own work back", async () => {
  const first = await opened(await sharp(), "#example=pinhole");
  await drag(first, [-80, 120], [200, -20]);
  const { fate } = await until(first, (it) => it.inputs > 0 && !it.busy);
  const second = await opened(await first.context().newPage(), "#example=pinhole");
  await drag(second, [80, 100], [-200, 20]);
  const other = await until(second, (it) => it.inputs > 0 && !it.busy);
  assert.notEqual(other.fate, fate);
  for (const [page, own] of [[first, fate], [second, other.fate]]) {
    await page.bringToFront();
    await page.reload();
    assert.equal((await settled(page)).fate, own);
  }
});

function fillTheStore() {
  const full = () => {
    throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
  };
  IDBObjectStore.prototype.put = Storage.prototype.setItem = full;
}

function blockStorage() {
  const get = () => {
    throw new DOMException("The operation is insecure.", "SecurityError");
  };
  for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  window.BroadcastChannel = function () {
    get();
  };
}

for (const [name, spoil] of [["a full store", fillTheStore], ["blocked storage", blockStorage]]) {
  test(`with ${name} the studio works, and says that it keeps nothing`, async () => {
    const page = await sharp();
    await page.addInitScript(spoil);
    await drag(await opened(page, "#example=pinhole"), [-80, 120], [200, -20]);
    await until(page, (it) => it.inputs > 0 && it.notices.join().includes("not being kept"));
  });
}

test("a link that is cut short anywhere gets a message", async () => {
  const page = await opened(await sharp(), "#example=glider");
  for (const fragment of ["na", "name=glider", "name=glider&sce", "name=glider&scene=", "example="]) {
    await press(page, "Escape");
    await until(page, (it) => it.notices.length === 0);
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await frames(page);
    await until(page, (it) => it.notices.join().includes("cut short"));
  }
});
