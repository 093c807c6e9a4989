// What a user does in the editor.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { frames, pick, scratch, until } from "./driver.js";

export const editor = (page) => page.getByLabel("The model's code");
export const code = async (page) => (await editor(page).locator(".cm-line").allTextContents()).join("\n");
export const problem = (page) => page.getByRole("alert");

/** Once the latest text has run, and all its pictures have come. */
export const shown = (page, wanted = () => true) => until(page, (it) => it.state && it.shown && wanted(it));

/** Replaces the whole text, as a paste does. */
export async function write(page, source) {
  await editor(page).focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(source);
}

export async function openSource(page, source) {
  writeFileSync(join(scratch, "mine.py"), source);
  await pick(page, "mine.py");
  await page.getByText("mine.py").waitFor();
}

/** The middle of the first number that is written so. */
export async function placeOf(page, number) {
  const found = editor(page).getByText(number, { exact: true }).first();
  await found.scrollIntoViewIfNeeded();
  const box = await found.boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function dragNumber(page, number, pixels) {
  const [x, y] = await placeOf(page, number);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const share of [0.3, 0.6, 1]) await page.mouse.move(x + share * pixels, y).then(() => frames(page));
  await page.mouse.up();
}
