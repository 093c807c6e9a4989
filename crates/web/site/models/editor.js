// CodeMirror, set up for a model.

import { acceptCompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, showTooltip } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { completeModel } from "./completion.js";
import { draggableNumbers, nudging, numberAt } from "./numbers.js";
import { planParameter } from "./parameters.js";

/**
 * @typedef {object} Listener
 * @property {(source: string, isContinued: boolean | undefined) => void} onChange For typing, it is undefined.
 * @property {(keyword: string) => void} onParameter The text has changed already.
 * @property {(words: string) => void} onRefusal
 * @property {() => void} onSave
 * @property {() => void} onLeave
 */

/**
 * @param {string} doc
 * @param {Listener} listener
 */
export function editorState(doc, listener) {
  /** @param {EditorView} view */
  function makeParameter(view) {
    const number = numberAt(view.state, view.state.selection.main.head);
    const plan = number ? planParameter(view.state, number) : { refusal: "Put the cursor on a number first." };
    if ("refusal" in plan) listener.onRefusal(plan.refusal);
    else {
      view.dispatch({ changes: plan.changes });
      listener.onParameter(plan.keyword);
    }
    return true;
  }

  /** @param {EditorView} view */
  function offer(view) {
    const dom = Object.assign(document.createElement("button"), { textContent: "Make it a parameter", tabIndex: -1 });
    dom.title = "With a slider, and a fan of its futures (Ctrl+.)";
    dom.onpointerdown = (press) => press.preventDefault();
    dom.onclick = () => makeParameter(view);
    return { dom };
  }

  const obeying = (/** @type {() => void} */ act) => () => (act(), true);
  const keys = [
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-.", run: makeParameter },
    { key: "Mod-s", run: obeying(listener.onSave) },
    { key: "Mod-Enter", run: obeying(listener.onLeave) },
  ];
  const extensions = [
    Prec.high(keymap.of(keys)),
    basicSetup,
    keymap.of([indentWithTab]),
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    pythonLanguage.data.of({ autocomplete: completeModel }),
    draggableNumbers,
    showTooltip.compute(["selection", "doc"], (state) => {
      const number = state.selection.main.empty && numberAt(state, state.selection.main.head);
      return number ? { pos: number.from, create: offer } : null;
    }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The model's code" }),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged) listener.onChange(state.doc.toString(), transactions[0].annotation(nudging));
    }),
  ];
  return EditorState.create({ doc, extensions });
}
