// Works out the change to a model's text that makes a parameter of one of its numbers.

import { syntaxTree } from "@codemirror/language";

/**
 * @typedef {import("@lezer/common").SyntaxNode} Node
 * @typedef {import("@codemirror/state").EditorState} State
 * @typedef {{ keyword: string, changes: import("@codemirror/state").ChangeSpec[] } | { refusal: string }} Plan
 */

/** The functions that are given parameters. Only the keywords of the first two declare them. */
const DECLARING = ["start", "step"];
const GIVEN_PARAMETERS = /^(start|step|draw|measures|positions|ending|click|drag|key_\w)$/;
const RESERVED = "and as class def del for from global if import in is lambda not or pass return seed try while with";

/**
 * @param {State} state
 * @param {import("./numbers.js").Literal} number
 * @returns {Plan}
 */
export function planParameter(state, number) {
  const text = (/** @type {Node | null | undefined} */ node) => (node ? state.sliceDoc(node.from, node.to) : "");
  const nameOf = (/** @type {Node} */ definition) => text(definition.getChild("VariableName"));
  const top = syntaxTree(state).topNode;
  const functions = top.getChildren("FunctionDefinition").filter((it) => GIVEN_PARAMETERS.test(nameOf(it)));
  const holds = (/** @type {Node} */ whole, /** @type {{ from: number }} */ { from }) => whole.from <= from && from < whole.to;
  const [literal, { parent, prevSibling }] = [text(number.node), number.node];
  if (/j$/i.test(literal)) return { refusal: "A complex number cannot be a parameter." };

  /**
   * @param {Node[]} users
   * @param {string} keyword
   * @param {string} value
   * @param {import("@codemirror/state").ChangeSpec[]} others
   */
  function giveTo(users, keyword, value, ...others) {
    const step = functions.filter((it) => nameOf(it) === "step");
    const all = users.some((it) => DECLARING.includes(nameOf(it))) ? users : [...users, ...step];
    if (!all.some((it) => DECLARING.includes(nameOf(it)))) return { refusal: "The model needs a `step` function first." };
    return { keyword, changes: [...all.flatMap((it) => withKeyword(state, it, `${keyword}=${value}`)), ...others] };
  }

  const owner = functions.find((it) => holds(it, number));
  if (owner && parent?.name === "ParamList" && text(prevSibling) === "=" && DECLARING.includes(nameOf(owner))) {
    const before = prevSibling?.prevSibling;
    return { keyword: text(before?.name === "TypeDef" ? before.prevSibling : before), changes: [] };
  }
  if (owner && holds(owner.getChild("Body") ?? owner, number)) {
    const keyword = unused(state, suggestedName(state, number.node));
    return giveTo([owner], keyword, literal, { from: number.from, to: number.to, insert: keyword });
  }

  // A constant stays as the default, and the functions that name it take it as a keyword.
  const constant = parent?.name === "AssignStatement" && parent.parent?.name === top.name && parent.firstChild;
  if (!constant || constant.name !== "VariableName" || constant.nextSibling?.from !== prevSibling?.from) {
    return { refusal: "Only a number in `start`, `step` or `draw`, or one that is given a name, can be a parameter." };
  }
  const uses = variables(state).filter((it) => text(it) === text(constant) && it.from !== constant.from);
  const users = functions.filter((it) => uses.some((use) => holds(it, use)));
  const stray = uses.find((use) => !users.some((it) => holds(it, use)));
  if (stray) return { refusal: `Line ${state.doc.lineAt(stray.from).number} uses ${text(constant)} too, and would not follow it.` };
  if (users.length === 0) return { refusal: `No function uses ${text(constant)}.` };
  if (uses.some((use) => use.parent?.name === "ParamList")) return { keyword: text(constant), changes: [] };
  return giveTo(users, text(constant), text(constant));
}

/**
 * The change that adds `argument` to a function, after its others and before any `**keywords`.
 * @param {State} state
 * @param {Node} definition
 * @param {string} argument
 */
function withKeyword(state, definition, argument) {
  const list = definition.getChild("ParamList");
  const rest = list?.getChild("**");
  if (rest) return [{ from: rest.from, insert: `${argument}, ` }];
  let last = list?.lastChild?.prevSibling;
  while (last?.name === "Comment") last = last.prevSibling;
  if (!last) return [];
  const separator = { "(": "", ",": " " }[state.sliceDoc(last.from, last.to)] ?? ", ";
  return [{ from: last.to, insert: separator + argument }];
}

/**
 * From what stands before it: `"vx": 3` gives `vx`, and `ball["y"] += 3` gives `y_change`.
 * @param {State} state
 * @param {Node} number
 */
function suggestedName(state, number) {
  const before = state.sliceDoc(state.doc.lineAt(number.from).from, number.from);
  const [, name, operator] = /([A-Za-z]\w*)["'\]]*\s*(:|=|[-+*/]=)\s*$/.exec(before) ?? [];
  if (!name) return "number";
  return name + ({ "+=": "_change", "-=": "_change", "*=": "_factor", "/=": "_divisor" }[operator] ?? "");
}

/**
 * @param {State} state
 * @param {string} wish
 */
function unused(state, wish) {
  const names = variables(state).map(({ from, to }) => state.sliceDoc(from, to).toLowerCase());
  const taken = new Set([...names, ...RESERVED.split(" ")]);
  let name = wish;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${wish}_${count}`;
  return name;
}

/** @param {State} state */
function variables(state) {
  /** @type {Node[]} */
  const all = [];
  syntaxTree(state).iterate({ enter: ({ name, node }) => void (name === "VariableName" && all.push(node)) });
  return all;
}
