import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { downloaded, frames, press, scratch, screenshot, site, until, visit, visitor } from "./browser.js";
import { code, editor, placeOf, problem, shown, write } from "./coder.js";

const EXAMPLES = resolve(import.meta.dirname, "../../model/examples");

/** Runs a model's file in plain CPython, with none of our code, and gives its measures after some steps. */
const BARE_LOOP = `
import inspect, json, random, runpy, sys, unittest.mock
sys.modules["ghostline"] = unittest.mock.Mock()
model = runpy.run_path(sys.argv[1])
random.seed(0)
state = model["start"]()
for _ in range(int(sys.argv[2])):
    state = model["step"](state) or state
own = lambda it: it if isinstance(it, dict) else getattr(it, "__dict__", {"value": it})
measures, keywords = model.get("measures", own), inspect.signature(model["step"]).parameters
wanted = list(inspect.signature(measures).parameters)[1:]
print(json.dumps(measures(state, *(keywords[it].default for it in wanted))))`;

test("Python is fetched only for a model, and each example comes to CPython's state", async () => {
  const page = await visitor();
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(site);
  await until(page, (it) => !it.busy);
  await page.mouse.move(500, 500);
  await page.mouse.wheel(0, 300);
  await frames(page);
  assert.deepEqual(asked.filter((it) => it.includes("/models/")), []);

  await page.evaluate(() => ghostline.open("my-world"));
  await shown(page);
  await page.locator("canvas").focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp"]) await press(page, key);
  await shown(page, (it) => it.state.step === 30);
  for (const file of readdirSync(EXAMPLES).filter((it) => it.endsWith(".py"))) {
    const { texts } = await shown(page);
    await write(page, readFileSync(join(EXAMPLES, file), "utf8"));
    const { state } = await shown(page, (it) => it.texts > texts);
    const expected = JSON.parse(execFileSync("python3", ["-c", BARE_LOOP, join(EXAMPLES, file), "30"]));
    // These two use more than arithmetic: `sin`, and `abs` and `sum` of complex numbers.
    const slack = ["pendulum.py", "flock.py"].includes(file) ? 1e-9 : 0;
    assert.deepEqual(Object.keys(state).sort(), ["step", "world", ...Object.keys(expected)].sort(), file);
    for (const [name, value] of Object.entries(expected)) assert.ok(Math.abs(state[name] - value) <= slack, `${file}: ${name}`);
    await screenshot(page, file);
  }
});

test("code that runs away ends in a message, and the text and the last picture stay", async () => {
  const model = (line) => `def start():\n    return 0\n\ndef step(count):\n    ${line}\n    return count + 1\n`;
  const page = await visit("#example=my-world");
  await shown(page);
  await write(page, model("pass"));
  await shown(page, (it) => it.state.value === 0);
  const stubborn = "while True:\n        try:\n            while True: count += 0\n        except BaseException: pass";
  for (const [line, words] of [
    ["while True: pass", /^Line 5, at step 1: This took more than 3 seconds/],
    ["step(count)", /^Line 5, at step 1: A function calls itself without end/],
    ["bytearray(1_500_000_000)", /^Line 5, at step 1: This needs more memory/],
    ["import numpy", /^Line 5, at step 1: There is no `numpy` here/],
    ["if count = 3: pass", /^Line 5: Python cannot read this line/],
    [stubborn, /This took more than 8 seconds/],
    ["import os; os.abort()", /This has stopped Python/],
  ]) {
    await write(page, model(line));
    await problem(page).filter({ hasText: words }).waitFor();
    assert.deepEqual([(await shown(page)).state.value, await code(page)], [0, model(line)]);
  }
  await page.reload();
  await problem(page).getByText("This has stopped Python").waitFor();
  assert.equal(await code(page), model("import os; os.abort()"));
  await write(page, model("count += 4"));
  await shown(page, (it) => it.texts === 1 && it.ghosts === 12);
  await problem(page).waitFor({ state: "hidden" });
});

test("the keyboard alone completes, nudges and makes parameters, and the files come down", async () => {
  const page = await visit("#example=my-world");
  await shown(page);
  await write(page, "PACE = -0.5\ndef start():\n    return 0\ndef step(x):\n    return x + PACE\n");
  await page.keyboard.type("def draw(x):\nreturn rect");
  await page.getByText("rectangle").first().waitFor();
  await page.waitForTimeout(200);
  for (const key of ["Enter", "x", "Tab", "0", "Tab", "3", "Tab", "2"]) await page.keyboard.press(key);
  await page.getByRole("listbox").waitFor({ state: "hidden" });
  for (const key of ["Control+Home", "ArrowDown", "End", ...Array(6).fill("Alt+ArrowUp"), "Control+."]) await page.keyboard.press(key);
  await shown(page, (it) => it.fans.join() === "PACE");
  const source =
    "from ghostline import rectangle\nPACE = 0.1\ndef start():\n    return 0\ndef step(x, PACE=PACE):\n" +
    "    return x + PACE\ndef draw(x):\n    return rectangle(x, 0, 3, 2)";
  assert.equal(await code(page), source);

  const file = await downloaded(page, () => press(page, "Control+s"));
  assert.deepEqual([file, readFileSync(join(scratch, file), "utf8")], ["my-world.py", source]);
  await press(page, "Control+Enter");
  await press(page, "Control+e");
  const film = await downloaded(page, () => press(page, "Enter"));
  assert.ok(readFileSync(join(scratch, film), "latin1").startsWith("GIF89a"));
  await press(page, "Control+Enter");
  assert.ok(await editor(page).evaluate((it) => it === document.activeElement));
});

test("on a tablet a finger drags a number", async () => {
  const page = await visit("#example=thrown-ball", { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true });
  await shown(page);
  const [screen, [x, y]] = [await page.context().newCDPSession(page), await placeOf(page, "0.75")];
  for (const [type, along] of [["touchStart", 0], ["touchMove", 22], ["touchMove", 42], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: along === undefined ? [] : [{ x: x + along, y }] });
    await frames(page);
  }
  await shown(page, (it) => it.state.vx === 0.85);
  await screenshot(page, "tablet");
});

test("a slow text gives way to the next, a failing one shows its prints, and undo keeps to its own side", async () => {
  const model = (line) => `import time\ndef start():\n    return 0\ndef step(count, pace=1):\n    ${line}\n    return count + pace\n`;
  const page = await visit("#example=my-world");
  await shown(page);
  await page.locator("canvas").focus();
  for (let count = 0; count < 20; count++) await press(page, "ArrowUp");
  await shown(page, (it) => it.state.step === 200);
  await write(page, model("time.sleep(1)"));
  await page.waitForTimeout(1500);
  await write(page, model("count += 1"));
  await shown(page, (it) => it.state.value === 400);

  const printed = page.getByLabel("Printed at this step");
  await write(page, model("print('so far', count); count += oops"));
  await printed.getByText("so far 0").waitFor();
  await write(page, "print('hello')");
  await printed.getByText("hello").waitFor();

  await press(page, "Control+Enter");
  await press(page, "Control+z");
  assert.equal(await code(page), "print('hello')");
});
