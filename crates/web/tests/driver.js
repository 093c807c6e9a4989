// A real browser, the built site on loopback, and the native program to compare with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

const programs = resolve(import.meta.dirname, "../../../target/debug");
const MILLISECONDS_OF_PATIENCE = 90_000;
export const scratch = mkdtempSync(join(tmpdir(), "ghostline-"));

export const native = (...words) => execFileSync(join(programs, "ghostline"), words, { cwd: scratch });

/** Builds the site and serves it, unless GHOSTLINE_SITE has the address of one that is being served. */
async function serve() {
  if (process.env.GHOSTLINE_SITE) return { site: process.env.GHOSTLINE_SITE };
  const server = spawn(join(programs, "xtask"), ["web", "--serve", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  let said = "";
  while (!/http:\S+\n/.test(said)) said += (await once(server.stdout, "data"))[0];
  return { server, site: said.match(/http:\S+/)[0] };
}
export const { server, site } = await serve();

const onThePath = (name) => process.env.PATH.split(delimiter).map((it) => join(it, name)).find(existsSync);
const launchers = {
  chromium: () =>
    chromium.launch({
      executablePath: onThePath("chromium"),
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    }),
  // It has WebGL only on a screen. Later versions of Playwright send a command that Debian's Firefox lacks.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onThePath("firefox-esr"),
      headless: false,
      firefoxUserPrefs: { "webgl.force-enabled": true },
    }),
};
const browser = await launchers[process.env.GHOSTLINE_BROWSER ?? "chromium"]();

/** What has gone wrong in any page. */
export const faults = [];

export const closePages = () => Promise.all(browser.contexts().map((context) => context.close()));

export async function stop() {
  await browser.close();
  server?.kill();
  rmSync(scratch, { recursive: true });
}

/** A page of a new visitor. An error in it, or a request to anywhere else, is a fault. */
export async function visitor({ mayAskFor = site, prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 700 }, ...options });
  context.setDefaultTimeout(MILLISECONDS_OF_PATIENCE);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    const isOurs = [site, mayAskFor, "blob:", "data:", "file:"].some((start) => request.url().startsWith(start));
    if (!isOurs) faults.push(request.url());
  });
  if (prepare) await context.addInitScript(prepare);
  return context.newPage();
}

export async function visit(address, options) {
  const page = await visitor(options);
  await page.goto(new URL(address, site).href);
  await until(page, () => true);
  return page;
}

/** What the studio shows, once it is as `wanted`. */
export async function until(page, wanted) {
  let report;
  for (const deadline = Date.now() + MILLISECONDS_OF_PATIENCE; Date.now() < deadline; await page.waitForTimeout(100)) {
    report = JSON.parse((await page.evaluate(() => window.ghostline?.report())) ?? "null");
    if (report && wanted(report)) return report;
  }
  assert.fail(`it never came to ${wanted}: ${JSON.stringify(report)}`);
}

export async function frames(page) {
  for (let count = 0; count < 3; count++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function press(page, keys) {
  await page.keyboard.press(keys);
  await frames(page);
}

export async function onScreen(page, point) {
  await frames(page);
  return page.evaluate((point) => [...ghostline.onScreen(...point)], point);
}

export async function drag(page, from, to) {
  for (const [point, action] of [[from, "down"], [to, "up"]]) {
    await page.mouse.move(...(await onScreen(page, point)));
    await frames(page);
    await page.mouse[action]();
  }
}

/** Keeps a picture, if GHOSTLINE_SCREENSHOTS names a folder for it. */
export async function screenshot(page, name) {
  const folder = process.env.GHOSTLINE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  return download.suggestedFilename();
}

/** Opens files of the scratch folder, as the picker does. */
export const pick = (page, ...names) => page.locator("#chooser").setInputFiles(names.map((it) => join(scratch, it)));

/** With no graphics card, painting takes most of a core from everything else. This leaves it out. */
export function skipPainting() {
  for (const kind of [WebGLRenderingContext, WebGL2RenderingContext]) kind.prototype.drawElements = () => {};
}
