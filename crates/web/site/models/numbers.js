// Lets any number in the code be dragged, or nudged from the keyboard.

import { syntaxTree } from "@codemirror/language";
import { Annotation, Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, keymap } from "@codemirror/view";

/** Marks a change to one number. Its value says whether it goes on from the change before. */
export const nudging = /** @type {import("@codemirror/state").AnnotationType<boolean>} */ (Annotation.define());

const PIXELS_FOR_A_NOTCH = 4;
/** A press that moves less than this is a click. */
const SLACK = 4;
const MARK = Decoration.mark({ class: "draggable" });

/** @typedef {{ from: number, to: number, node: import("@lezer/common").SyntaxNode }} Literal */

/**
 * The number that touches `position`, with its sign.
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} position
 * @returns {Literal | undefined}
 */
export function numberAt(state, position) {
  const sides = /** @type {const} */ ([1, -1]);
  const number = sides.map((side) => syntaxTree(state).resolveInner(position, side)).find((it) => it.name === "Number");
  if (!number) return undefined;
  const { parent } = number;
  const isNegative = parent?.name === "UnaryExpression" && state.sliceDoc(parent.from, number.from) === "-";
  const node = isNegative ? parent : number;
  return { from: node.from, to: node.to, node };
}

/**
 * A number after so many `notches` of its last digit. It keeps its form, so a whole number stays one.
 * @param {string} literal
 * @param {number} notches
 */
export function nudged(literal, notches) {
  const plain = literal.replaceAll("_", "");
  const [, sign, prefix = "", whole, point = "", fraction, suffix] =
    /^(-?)(0[xob])(\w+)()()()$/i.exec(plain) ?? /^(-?)()(\d*)(\.?)(\d*)(.*)$/.exec(plain) ?? [];
  const count = BigInt(prefix + (whole + fraction || "0")) * (sign ? -1n : 1n) + BigInt(notches);
  const radix = { "0x": 16, "0o": 8, "0b": 2 }[prefix.toLowerCase()] ?? 10;
  const digits = (count < 0 ? -count : count).toString(radix).padStart(fraction.length + 1, "0");
  const cut = digits.length - fraction.length;
  return `${count < 0 ? "-" : ""}${prefix}${digits.slice(0, cut)}${point}${digits.slice(cut)}${suffix}`;
}

/**
 * @param {EditorView} view
 * @param {number} from
 * @param {number} to
 * @param {string} insert
 * @param {boolean} isContinued
 */
function replace(view, from, to, insert, isContinued) {
  // The history joins the changes of a composition, so one undo takes back a whole drag.
  const userEvent = isContinued ? "input.type.compose" : "input.type.compose.start";
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent, annotations: nudging.of(isContinued) });
}

/**
 * @param {PointerEvent} press
 * @param {EditorView} view
 */
function beginDrag(press, view) {
  const mark = press.target instanceof Element && press.isPrimary && press.button === 0 && press.target.closest(".draggable");
  const number = mark && numberAt(view.state, view.posAtDOM(mark));
  if (!number) return false;
  const original = view.state.sliceDoc(number.from, number.to);
  let [shown, hasChanged, isDrag] = [original, false, false];
  const ending = new AbortController();
  const { signal } = ending;

  // The mark is replaced as the number changes, so an element that stays must have the pointer.
  view.scrollDOM.setPointerCapture(press.pointerId);
  /** @param {PointerEvent} move */
  function follow({ clientX }) {
    const distance = clientX - press.clientX;
    isDrag ||= Math.abs(distance) >= SLACK;
    const next = nudged(original, Math.trunc(distance / PIXELS_FOR_A_NOTCH));
    if (!number || !isDrag || next === shown) return;
    replace(view, number.from, number.from + shown.length, next, hasChanged);
    [shown, hasChanged] = [next, true];
  }
  view.scrollDOM.addEventListener("pointermove", follow, { signal });
  // A key would move the text from under the drag.
  view.dom.addEventListener("keydown", () => ending.abort(), { signal, capture: true });
  view.scrollDOM.addEventListener("lostpointercapture", ({ target }) => target === view.scrollDOM && ending.abort(), { signal });
  view.scrollDOM.addEventListener(
    "pointerup",
    ({ clientX: x, clientY: y }) => {
      if (!isDrag) view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }) ?? number.to } });
      // On a tablet that would bring up the keyboard, over the world that the user is watching.
      if (!isDrag || press.pointerType === "mouse") view.focus();
    },
    { signal },
  );
  return true;
}

/** @param {number} notches */
const nudge = (notches) => (/** @type {EditorView} */ view) => {
  const number = numberAt(view.state, view.state.selection.main.head);
  if (number) replace(view, number.from, number.to, nudged(view.state.sliceDoc(number.from, number.to), notches), false);
  return Boolean(number);
};

/** @param {EditorView} view */
function marks(view) {
  /** @type {RangeSetBuilder<Decoration>} */
  const all = new RangeSetBuilder();
  const enter = (/** @type {import("@lezer/common").SyntaxNodeRef} */ { name, from, to }) => {
    if (name === "Number") all.add(from, to, MARK);
  };
  syntaxTree(view.state).iterate({ ...view.viewport, enter });
  return all.finish();
}

export const draggableNumbers = [
  ViewPlugin.define(
    (view) => ({
      decorations: marks(view),
      /** @param {import("@codemirror/view").ViewUpdate} update */
      update(update) {
        this.decorations = marks(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
  EditorView.domEventHandlers({ pointerdown: beginDrag }),
  Prec.high(
    keymap.of([
      { key: "Alt-ArrowUp", run: nudge(1), shift: nudge(10) },
      { key: "Alt-ArrowDown", run: nudge(-1), shift: nudge(-10) },
    ]),
  ),
];
