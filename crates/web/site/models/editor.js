// CodeMirror, set up for a model.

import { acceptCompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { completeModel } from "./completion.js";
import { draggableNumbers, nudging, numberAt } from "./numbers.js";
import { planParameter } from "./parameters.js";

/**
 * @typedef {object} Listener
 * @property {(source: string, isContinued: boolean | undefined) => void} onChange For typing, it is undefined.
 * @property {(number: string | undefined) => void} onNumber The one at the cursor.
 * @property {(keyword: string) => void} onParameter The text has changed already.
 * @property {(words: string) => void} onRefusal
 * @property {() => void} onSave
 * @property {() => void} onLeave
 */

/**
 * For the number at the cursor.
 * @param {EditorView} view
 * @param {Listener} listener
 */
export function makeParameter(view, listener) {
  const number = numberAt(view.state, view.state.selection.main.head);
  const plan = number ? planParameter(view.state, number) : { refusal: "Put the cursor on a number first." };
  if ("refusal" in plan) return listener.onRefusal(plan.refusal);
  view.dispatch({ changes: plan.changes });
  listener.onParameter(plan.keyword);
}

/**
 * @param {string} doc
 * @param {Listener} listener
 */
export function editorState(doc, listener) {
  const obeying = (/** @type {(view: EditorView) => void} */ act) => (/** @type {EditorView} */ view) => (act(view), true);
  const keys = [
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-.", run: obeying((view) => makeParameter(view, listener)) },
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
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The model's code" }),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged) listener.onChange(state.doc.toString(), transactions[0].annotation(nudging));
      const number = numberAt(state, state.selection.main.head);
      listener.onNumber(number && state.sliceDoc(number.from, number.to));
    }),
  ];
  return EditorState.create({ doc, extensions });
}
