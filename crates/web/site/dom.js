/**
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no #${id}.`);
}
