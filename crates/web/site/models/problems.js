// Puts a model's failure into plain words, and finds its line.

/** @typedef {{ message: string, place: string | null, step: number | null }} Failure */

/**
 * What Python says, and what to say in its place. Its own hints, such as "Did you mean", stay.
 * @type {[RegExp, string][]}
 */
const PLAINER = [
  [/^NameError: name '(.*?)' is not defined\.?/, "Nothing is called `$1` here."],
  [/^UnboundLocalError: .*?'(.*?)'.*/, "`$1` is used before it has been given a value."],
  [/^KeyError: (.*)/, "The dictionary has no key $1."],
  [/^IndexError: .*/, "That place is past the end of the list."],
  [/^ZeroDivisionError: .*/, "This divides by zero."],
  [/^RecursionError.*/, "A function calls itself without end."],
  [/^SystemExit.*/, "A model cannot exit. To end its story, give it `def ending(state):`."],
  [/^MemoryError.*/, "This needs more memory than a model may have."],
  [/^OverflowError: (.*)/, "A number has become too large: $1."],
  [/^(?:Indentation|Tab)Error: (.*)/, "The indentation is wrong: $1."],
  [/^SyntaxError: invalid syntax\.?/, "Python cannot read this line."],
  [/^SyntaxError: (.*)/, "Python cannot read this line: $1."],
  [/^(?:ModuleNotFound|Import|Type|Value|Attribute)Error: (.*)/, "$1."],
];

/** @param {Failure} failure */
export function explained({ message, place, step }) {
  // A file that does not start has its place in front of its message.
  const [, early, said] = /^(?:(?:[^\n:]*, )?line (\d+): )?(.*)/.exec(message) ?? [];
  const line = Number(early ?? /line (\d+)$/.exec(place ?? "")?.[1]) || undefined;
  const [pattern, plain] = PLAINER.find(([it]) => it.test(said)) ?? [/$/, "."];
  const words = said.replace(pattern, plain).replace(/([.?])\.$/, "$1").replace(/^\w/, (it) => it.toUpperCase());
  const where = [line && `Line ${line}`, step && `${line ? "at" : "At"} step ${step}`].filter(Boolean).join(", ");
  return { line, words, heading: where && `${where}:` };
}
