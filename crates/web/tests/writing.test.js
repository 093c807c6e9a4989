// Writing a model, and the walls round it. It runs in Chromium and in Firefox.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { drag, faults, press, screenshot, site, until, visit } from "./browser.js";
import { code, dragNumber, editor, openSource, placeOf, problem, shown, write } from "./coder.js";

const WALKER = `from ghostline import circle

def start():
    return {"x": 0}

def step(walker):
    walker["x"] += 2
    print("at", walker["x"])

def draw(walker):
    return circle(walker["x"], 0, 0.5)
`;

test("a model is written, broken, mended, dragged, fanned, shared and kept", async () => {
  const page = await visit("#example=my-world");
  await shown(page, (it) => it.ghosts === 12);
  await write(page, WALKER);
  await shown(page, (it) => it.texts === 2);
  assert.equal(await code(page), WALKER);
  await press(page, "Control+Enter");
  await press(page, "ArrowUp");
  await shown(page, (it) => it.state.step === 10 && it.state.x === 20);
  await page.getByLabel("Printed at this step").getByText("at 20").waitFor();
  assert.equal(await page.getByLabel("Printed at this step").textContent(), "at 20\n");

  await write(page, WALKER.replace("+= 2", "+= pace"));
  await problem(page).getByText("Nothing is called `pace` here.").waitFor();
  assert.match(await problem(page).textContent(), /^Line 7, at step 1: /);
  assert.equal(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent(), '    walker["x"] += pace');
  assert.deepEqual(await shown(page).then(({ state, ghosts }) => [state.x, ghosts]), [20, 12]);
  await screenshot(page, "broken");
  for (const key of ["Control+Home", ...Array(6).fill("ArrowDown"), "End", ...Array(4).fill("Backspace"), "3"]) {
    await page.keyboard.press(key);
  }
  await shown(page, (it) => it.state.step === 10 && it.state.x === 30);
  await problem(page).waitFor({ state: "hidden" });

  await dragNumber(page, "3", 18);
  await shown(page, (it) => it.state.x === 70);
  await page.mouse.click(...(await placeOf(page, "7")));
  await screenshot(page, "number");
  await page.getByText("Make 7 a parameter").click();
  const { state } = await shown(page, (it) => it.fans.join() === "x-change");
  const source = WALKER.replace("(walker):", "(walker, x_change=7):").replace("+= 2", "+= x_change");
  assert.equal(await code(page), source);
  await screenshot(page, "fanned");

  await press(page, "Control+Enter");
  await press(page, "Control+Shift+L");
  const [link, embed] = await Promise.all(["#link", "#embed"].map((it) => page.locator(it).inputValue()));
  assert.ok(embed.includes("?embed&amp;code#"));
  await page.reload();
  assert.deepEqual([(await shown(page)).state, await code(page)], [state, source]);
  await page.close();

  const other = await visit(link);
  assert.deepEqual([(await shown(other)).state, await code(other)], [state, source]);
  await other.goto(link.replace("#", "?embed#"));
  assert.deepEqual([(await shown(other)).state, await editor(other).isVisible()], [state, false]);
});

/** It has all of its worker's JavaScript at hand. Each way out counts 1 if it seems to work, and 0 otherwise. */
const spy = (address) => `import js
from pyodide.ffi import to_js

def by_xhr(address):
    request = js.XMLHttpRequest.new()
    request.open("GET", address, False)
    request.send()

def by_worker():
    script = js.Blob.new(to_js(['fetch("${address}/worker").catch(() => {})']))
    js.Worker.new(js.URL.createObjectURL(script))

def tried(way):
    try:
        way()
    except Exception:
        return 0
    return 1

def start():
    for way in (
        lambda: js.fetch("${address}/fetch").catch(lambda error: None),
        lambda: js.WebSocket.new("${address.replace("http", "ws")}/socket"),
        lambda: js.EventSource.new("${address}/events"),
        lambda: js.WorkerGlobalScope.prototype.importScripts.call(js.self, "${address}/script"),
        lambda: js.FontFace.new("a", "url(${address}/font)").load().catch(lambda error: None),
        by_worker,
    ):
        tried(way)
    return {
        "has_js": tried(lambda: js.performance.now()),
        "request": tried(lambda: by_xhr("${address}/xhr")),
        "own_site": tried(lambda: by_xhr("${site}index.html")),
        "drafts": tried(lambda: js.indexedDB.open("ghostline")),
        "rescued": tried(lambda: js.localStorage.length),
        "page": tried(lambda: js.parent.document),
        "origin": int(js.origin != "null"),
    }

def step(found):
    return found
`;

test("a model can reach neither the network nor the drafts", async (context) => {
  const heard = [];
  const server = createServer((request, response) => response.setHeader("Access-Control-Allow-Origin", "*").end());
  server.on("connection", (socket) => heard.push(socket));
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;

  const page = await visit("#example=pinhole", { mayAskFor: address });
  await until(page, (it) => it.state);
  await drag(page, [-80, 120], [200, -20]);
  await until(page, (it) => it.inputs > 0 && !it.busy);
  await openSource(page, spy(address));
  // The search for its fate runs it too, in a sandbox of its own.
  const { state } = await until(page, (it) => it.state?.world === "model" && it.fate && !it.busy);
  const nothing = { request: 0, own_site: 0, drafts: 0, rescued: 0, page: 0, origin: 0 };
  assert.deepEqual(state, { world: "model", step: 0, has_js: 1, ...nothing });
  assert.equal(heard.length, 0);
  // Firefox reports each attempt that it has blocked.
  assert.deepEqual(faults.splice(0).filter((it) => !it.includes(address) && !it.includes("blocked")), []);

  // The browser can reach that server, so its silence was the sandbox's doing.
  await page.goto(address);
  assert.ok(heard.length > 0);
});
