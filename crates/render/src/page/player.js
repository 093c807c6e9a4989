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
/** @param {string | undefined} list */
const entries = (list) => list?.split(";").slice(0, -1) ?? [];
/** Outlines, matrices and paints. */
const parts = frames.flatMap((frame) => entries(frame.dataset.parts));
/** Each is the numbers of one part of each kind. */
const marks = frames.flatMap((frame) => entries(frame.dataset.marks));
/** @param {string} entry */
const numbers = (entry) => entry.split(" ").map(Number);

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

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} ranges Each is the number of a mark, and how many marks there are from there on.
 */
function paintShapes(context, ranges) {
  context.fillStyle = getComputedStyle(document.body).getPropertyValue("--page");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.lineCap = context.lineJoin = "round";
  for (const [first, count] of entries(ranges).map(numbers)) {
    for (const mark of marks.slice(first, first + count)) {
      const [outline, matrix, paint] = numbers(mark).map((part) => parts[part]);
      const [color, width] = paint.split(" ");
      context.setTransform(new DOMMatrix(numbers(matrix)));
      context.fillStyle = context.strokeStyle = color;
      context.lineWidth = Number(width);
      context[width ? "stroke" : "fill"](new Path2D(outline));
    }
  }
  context.resetTransform();
}

/** @param {number} index */
async function show(index) {
  const [own, frame, began] = [++request, frames[index], performance.now()];
  const context = canvas.getContext("2d");
  if (!context) return;
  if (frame.dataset.shown !== undefined) {
    paintShapes(context, frame.dataset.shown);
  } else {
    const whole = wholeOnes.findLast((it) => BigInt(it.value) <= BigInt(frame.value)) ?? frame;
    const under = (base.frame === whole && base.image) || (await decoded(whole));
    const over = await decoded(frame);
    if (own !== request) return;
    base = { frame: whole, image: under };
    for (const image of [under, over]) context.drawImage(image, 0, 0);
  }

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
