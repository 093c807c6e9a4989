// The page's half of the Jupyter widget. It has one wish under way at a time, so a slow world drops
// frames and never falls behind the pointer.

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} help
 * @property {string} value
 * @property {string[]} [choices]
 * @property {[number, number]} [range]
 * @property {boolean} [whole]
 *
 * @typedef {object} Frame
 * @property {string} view Which view of the widget wished for it.
 * @property {string} still The class of the picture that stands in for the widget in a saved notebook.
 * @property {number} first
 * @property {number} steps
 * @property {number} speed
 * @property {Control[]} controls
 * @property {string} [measures]
 * @property {string} [error]
 *
 * @typedef {(frame: Frame, pictures: DataView<ArrayBuffer>[]) => void} Listener
 * @typedef {object} Model
 * @property {(wish: object) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

const SLIDER_NOTCHES = 200;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Control} control
 * @param {(value: string) => void} changed
 */
function controlRow({ name, help, value, choices, range, whole }, changed) {
  const field = document.createElement(choices ? "select" : "input");
  field.append(...(choices ?? []).map((choice) => new Option(choice)));
  const shown = element("output", {}, range ? value : "");
  if (range) {
    const [min, max] = range;
    const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / SLIDER_NOTCHES));
    Object.assign(field, { type: "range", min, max, step });
  }
  Object.assign(field, { value, ariaLabel: name });
  field.addEventListener(range ? "input" : "change", () => {
    shown.value = range ? field.value : "";
    changed(field.value);
  });
  const row = { className: "ghostline-row", title: help };
  return element("label", row, element("span", {}, name), field, shown);
}

/** @param {{ model: Model, el: HTMLElement }} context */
function render({ model, el }) {
  const view = String(Math.random());
  const picture = element("img", { alt: "The world" });
  const play = element("button", {}, "Play");
  const scrubber = element("input", { type: "range", max: "0", value: "0", ariaLabel: "Step" });
  const step = element("output", {});
  const ghosts = element("input", { type: "checkbox", checked: true });
  const measures = element("div", { className: "ghostline-measures" });
  const error = element("pre", { className: "ghostline-error" });
  const controls = element("div", { className: "ghostline" });
  const stillHider = element("style", {});
  const bar = [play, scrubber, step, element("label", {}, ghosts, " Ghosts")];
  const parts = [picture, element("div", { className: "ghostline-row" }, ...bar), measures, error];
  el.append(element("div", { className: "ghostline" }, ...parts, controls, stillHider));

  /** @type {Record<string, string>} */
  const settings = {};
  /** While it plays: when play began, and from which step. @type {[number, number] | null} */
  let playing = null;
  /** The step whose frame is under way. @type {number | null} */
  let awaited = null;
  let [isOutdated, speed, controlNames] = [false, 1, ""];

  function wish() {
    isOutdated = awaited !== null;
    if (isOutdated) return;
    awaited = scrubber.valueAsNumber;
    model.send({ view, ahead: awaited, steps: Number(scrubber.max), ghosts: ghosts.checked, settings });
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    playing = isPlaying ? [performance.now(), scrubber.valueAsNumber] : null;
    play.textContent = isPlaying ? "Pause" : "Play";
  }

  function playOn() {
    if (!playing || awaited !== null) return;
    const [began, from] = playing;
    // A world that cannot keep up with the clock goes at its own pace, a second's worth at a time.
    const farthest = scrubber.valueAsNumber + Math.ceil(speed);
    const due = Math.min(from + Math.floor(((performance.now() - began) / 1000) * speed), farthest);
    if (due === scrubber.valueAsNumber) return void requestAnimationFrame(playOn);
    if (due > Number(scrubber.max)) scrubber.max = String(2 * due);
    scrubber.valueAsNumber = due;
    wish();
  }

  /** @type {Listener} */
  function show(frame, [png]) {
    if (frame.view !== view) return;
    if (png) {
      URL.revokeObjectURL(picture.src);
      picture.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
      measures.textContent = frame.measures ?? "";
    }
    step.value = `step ${frame.first + (awaited ?? 0)}`;
    error.textContent = frame.error ?? "";
    stillHider.textContent = `.${frame.still} { display: none !important; }`;
    scrubber.max = String(Math.max(frame.steps, Number(scrubber.max)));
    // A choice may bring parameters with it. Rebuilding at other times would end a slider's drag.
    const names = frame.controls.map((control) => control.name).join();
    if (names !== controlNames) {
      const row = (/** @type {Control} */ control) =>
        controlRow(control, (value) => {
          settings[control.name] = value;
          wish();
        });
      controls.replaceChildren(...frame.controls.map(row));
    }
    [awaited, speed, controlNames] = [null, frame.speed, names];
    if (frame.error) setPlaying(false);
    if (isOutdated) wish();
    else playOn();
  }

  play.addEventListener("click", () => {
    setPlaying(!playing);
    playOn();
  });
  scrubber.addEventListener("input", () => {
    setPlaying(false);
    wish();
  });
  ghosts.addEventListener("change", wish);
  model.on("msg:custom", show);
  wish();
  return () => {
    playing = null;
    model.off("msg:custom", show);
  };
}

export default { render };
