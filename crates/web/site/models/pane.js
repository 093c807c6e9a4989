// The pane beside a model: its code, what that has printed, and what is wrong with it.

import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { editorState, makeParameter } from "./editor.js";
import { explained } from "./problems.js";

/** Typing that stops for this long is run. */
const MILLISECONDS_OF_PAUSE = 250;

const MARKUP = `
  <link rel="stylesheet" href="${new URL("pane.css", import.meta.url)}">
  <section id="code" aria-label="Code">
    <header>
      <span id="file"></span>
      <button id="parameter" title="With a slider, and a fan of its futures (Ctrl+.)" hidden></button>
      <button id="download">Download</button>
    </header>
    <div id="editor"></div>
    <pre id="printed" aria-label="Printed at this step" tabindex="0" hidden></pre>
    <p id="hint" role="status"></p>
  </section>
  <div id="problem" role="alert" hidden><b></b> <span></span></div>
  <label id="loading">Loading Python… <progress></progress></label>`;

const HINT = matchMedia("(pointer: coarse)").matches
  ? "Drag any number sideways."
  : "Drag any number, or press Alt+↑ and ↓. Ctrl+Enter goes to the world.";

/**
 * @param {import("../ghostline.js").App} app
 * @param {HTMLElement} canvas
 */
export function startPane(app, canvas) {
  const pane = Object.assign(document.createElement("div"), { id: "model", innerHTML: MARKUP });
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (pane.querySelector(selector));
  canvas.before(pane);
  const view = new EditorView({ parent: part("#editor") });
  let pause = 0;

  /**
   * @param {boolean} isContinued
   * @param {string} [fan]
   */
  function run(isContinued, fan) {
    clearTimeout(pause);
    app.runCode(isContinued, fan);
  }

  /** @type {import("./editor.js").Listener} */
  const listener = {
    onChange(source, isContinued) {
      app.rewriteCode(source);
      part("#hint").textContent = HINT;
      if (isContinued !== undefined) return run(isContinued);
      clearTimeout(pause);
      pause = setTimeout(() => run(false), MILLISECONDS_OF_PAUSE);
    },
    onNumber: (number) => Object.assign(part("#parameter"), { hidden: !number, textContent: `Make ${number} a parameter` }),
    onParameter: (keyword) => run(false, keyword.replaceAll("_", "-")),
    onRefusal: (words) => (part("#hint").textContent = words),
    onSave: () => app.saveCode(),
    onLeave: () => canvas.focus(),
  };
  part("#parameter").onclick = () => makeParameter(view, listener);
  // The button goes once it has been used, and would take the focus with it.
  part("#parameter").onmousedown = (press) => press.preventDefault();
  part("#download").onclick = listener.onSave;
  // The studio takes Tab for its own controls, so it would never lead back here.
  const leadBack = (/** @type {KeyboardEvent} */ press) => {
    if (press.key !== "Enter" || !(press.ctrlKey || press.metaKey) || !document.body.matches(".shows-code")) return;
    press.stopImmediatePropagation();
    view.focus();
  };
  canvas.addEventListener("keydown", leadBack, { capture: true });
  addEventListener("python-ready", () => (part("#loading").hidden = true));
  addEventListener("python-loading", (event) => {
    const share = /** @type {CustomEvent<number>} */ (event).detail;
    // Once it has all come, nothing tells how far its start has got.
    if (share < 1) part("progress").setAttribute("value", String(share));
    else part("progress").removeAttribute("value");
  });

  return {
    /**
     * @param {string} file
     * @param {string} source
     */
    open(file, source) {
      clearTimeout(pause);
      listener.onNumber(undefined);
      view.setState(editorState(source, listener));
      [part("#file").textContent, part("#hint").textContent] = [file, HINT];
      [part("#loading").hidden, part("#problem").hidden, part("#printed").hidden] = [false, true, true];
    },

    /** @param {{ problem: import("./problems.js").Failure | null, printed: string, theme: string }} outcome */
    show({ problem, printed, theme }) {
      pane.dataset.theme = theme;
      [part("#loading").hidden, part("#problem").hidden, part("#printed").hidden] = [true, !problem, !printed];
      part("#printed").textContent = printed;
      const { line, words, heading } = problem ? explained(problem) : {};
      [part("#problem b").textContent, part("#problem span").textContent] = [heading ?? "", words ?? ""];
      const { doc } = view.state;
      const marked = line && words ? [{ text: doc.line(Math.min(line, doc.lines)), message: words }] : [];
      const diagnostics = marked.map(({ text: { from, to, text }, message }) => {
        return { from: to - Math.min(text.trimStart().length, to - from), to, message, severity: /** @type {const} */ ("error") };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}
