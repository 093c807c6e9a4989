// Plays the frames of a recorded page.

/**
 * @template {Element} Found
 * @param {string} selector
 * @param {new () => Found} kind
 */
function find(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}.`);
}

const canvas = find("canvas", HTMLCanvasElement);
const scrubber = find("input", HTMLInputElement);
const button = find("button", HTMLButtonElement);
const choice = find("select", HTMLSelectElement);
const frames = [...document.querySelectorAll("data")];
const wholeOnes = frames.filter((frame) => "whole" in frame.dataset);

/** @param {HTMLDataElement} frame */
const measure = (frame) => parseFloat(frame.dataset.measures?.split(" ")[choice.selectedIndex] ?? "");
/** @param {number} index */
const across = (index) => String((1000 * index) / Math.max(1, frames.length - 1));

let playing = !matchMedia("(prefers-reduced-motion)").matches;
/** Rises with each request, so that a slow picture never lands on a later one. */
let request = 0;
/** @type {{ frame?: HTMLDataElement, image?: HTMLImageElement }} */
let base = {};

/** @param {HTMLDataElement} frame */
async function decoded(frame) {
  const image = new Image();
  image.src = `data:image/png;base64,${frame.textContent}`;
  await image.decode();
  return image;
}

/** @param {number} index */
async function show(index) {
  const [own, frame, began] = [++request, frames[index], performance.now()];
  const whole = wholeOnes.findLast((it) => BigInt(it.value) <= BigInt(frame.value)) ?? frame;
  const under = (base.frame === whole && base.image) || (await decoded(whole));
  const over = await decoded(frame);
  if (own !== request) return;
  base = { frame: whole, image: under };
  for (const image of [under, over]) canvas.getContext("2d")?.drawImage(image, 0, 0);

  const value = measure(frame).toLocaleString("en", { maximumFractionDigits: 3 });
  const reading = Number.isNaN(measure(frame)) ? "" : `, ${choice.value} ${value}`;
  find("output", HTMLOutputElement).value = `Step ${frame.value}${reading}`;
  for (const end of ["x1", "x2"]) find("line", SVGElement).setAttribute(end, across(index));
  scrubber.value = String(index);
  button.textContent = playing ? "Pause" : "Play";
  const wait = 1000 * Number(frame.dataset.seconds) - (performance.now() - began);
  if (playing) setTimeout(() => own === request && show((index + 1) % frames.length), wait);
}

function plot() {
  const points = frames.map(measure).flatMap((value, index) => (isFinite(value) ? [{ value, index }] : []));
  const least = points.reduce((least, { value }) => Math.min(least, value), Infinity);
  const span = points.reduce((span, { value }) => Math.max(span, value - least), 0) || 1;
  const pieces = points.map(({ value, index }) => `${across(index)},${100 - (100 * (value - least)) / span}`);
  find("path", SVGElement).setAttribute("d", pieces.length ? `M${pieces.join(" ")}` : "");
  return show(scrubber.valueAsNumber);
}

scrubber.max = String(frames.length - 1);
scrubber.oninput = () => {
  playing = false;
  return show(scrubber.valueAsNumber);
};
button.onclick = () => {
  playing = !playing;
  return show(scrubber.valueAsNumber);
};
choice.onchange = plot;
await plot();

export {};
