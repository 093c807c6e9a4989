// Keeps the address and the history in step with the studio, so that Back and a reload do as expected.
// An entry's state names the draft of its world. Its fragment opens that world while there is no draft.

import { host } from "./page.js";

/**
 * @param {import("./ghostline.js").App} app
 * @param {boolean} isEmbedded An iframe shares its history with the page around it, and leaves it alone.
 */
export function serveAddress(app, isEmbedded) {
  /** @type {Map<string | undefined, string>} */
  const links = new Map();

  function follow() {
    if (history.state?.draft && app.resume(history.state.draft)) return;
    const fragment = new URLSearchParams(location.hash.slice(1));
    const [scene, example] = [fragment.get("scene"), fragment.get("example")];
    // Any other fragment is what is left of a link, and gets the message for a damaged one.
    if (scene !== null) links.set(app.openScene(scene, fragment.get("name") || "shared scene") ?? "", location.hash);
    else if (example) app.open(example);
    else if (location.hash.length > 1) app.openScene("", "");
    else app.leave();
  }

  host.entitle = (title) => (document.title = title);
  host.arrive = (draft, example, isEdited) => {
    if (isEmbedded) return;
    const unedited = links.get(draft) ?? (example ? `#${new URLSearchParams({ example })}` : "");
    const address = location.pathname + location.search + (isEdited ? "" : unedited);
    const wasInWorld = Boolean(location.hash || history.state?.draft);
    if (wasInWorld === Boolean(draft)) history.replaceState({ draft }, "", address);
    else history.pushState({ draft }, "", address);
  };
  addEventListener("popstate", follow);
  follow();
}
