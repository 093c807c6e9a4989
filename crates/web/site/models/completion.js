// Completes the shapes that `ghostline` offers, and the functions that a model may have.

import { snippet, snippetCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";

const SHAPES = [
  ["circle", "x, y, radius", "A disc"],
  ["rectangle", "x, y, width, height", "A filled rectangle, from its corner of least x and y"],
  ["polygon", "points", "A filled polygon, with a list of (x, y) as its corners"],
  ["line", "points", "Straight pieces through a list of (x, y)"],
  ["text", "words, x, y", "One line of text"],
  ["cells", "rows", "A list of rows of numbers, as coloured cells"],
];
const FUNCTIONS = [
  ["measures", "state", "The numbers to plot, as a dictionary"],
  ["positions", "state", "A list of (x, y), for curves of the future"],
  ["ending", "state", "Whether the story is over"],
  ["click", "state, x, y", "What a click does"],
  ["drag", "state, x, y", "What a drag does"],
];
const IMPORT = /^from ghostline import (.*)$/m;

/** @type {import("@codemirror/autocomplete").CompletionSource} */
export function completeModel(context) {
  const word = context.matchBefore(/\w*/);
  const isInText = /String|Comment|PropertyName/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (!word || (!word.text && !context.explicit) || isInText) return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  const options =
    before === "def "
      ? FUNCTIONS.map(([label, given, info]) => snippetCompletion(`${label}(${given}):\n\t\${}`, { label, info }))
      : SHAPES.map(([label, given, info]) => {
          const apply = IMPORT.test(before) ? label : callOf(label, given);
          return { label, detail: `(${given})`, info, type: "function", boost: 1, apply };
        });
  return { from: word.from, options, validFor: /^\w*$/ };
}

/**
 * Writes a call with a field for each argument, and imports the shape if the file does not yet.
 * @param {string} shape
 * @param {string} given
 * @returns {Exclude<import("@codemirror/autocomplete").Completion["apply"], string>}
 */
function callOf(shape, given) {
  return (view, completion, from, to) => {
    const found = IMPORT.exec(view.state.doc.toString());
    if (!found || !new RegExp(`\\b${shape}\\b|[*(]`).test(found[1])) {
      const names = found ? found.index + found[0].length - found[1].length : 0;
      const changes = view.state.changes({ from: names, insert: found ? `${shape}, ` : `from ghostline import ${shape}\n` });
      view.dispatch({ changes });
      [from, to] = [changes.mapPos(from, 1), changes.mapPos(to, 1)];
    }
    snippet(`${shape}(${given.replace(/\w+/g, "${$&}")})\${}`)(view, completion, from, to);
  };
}
