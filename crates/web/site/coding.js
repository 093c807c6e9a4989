// Shows the editor beside a model. It is fetched only when the first one is opened.

import { element } from "./dom.js";
import { host } from "./page.js";

/**
 * @param {import("./ghostline.js").App} app
 * @param {boolean} showsCode An embed may hide it.
 */
export function serveCoding(app, showsCode) {
  /** @type {Promise<ReturnType<typeof import("./models/pane.js").startPane>> | undefined} */
  let pane;

  host.showCode = (file, source) => {
    document.body.classList.toggle("has-model", file !== undefined);
    document.body.classList.toggle("shows-code", file !== undefined && showsCode);
    if (file === undefined) return;
    pane ??= import("./models/pane.js").then(({ startPane }) => startPane(app, element("studio", HTMLElement)));
    pane.then((it) => it.open(file, source)).catch((error) => app.tellFailure(`The editor could not be loaded: ${error}`));
  };
  host.showOutcome = (json) => pane?.then((it) => it.show(JSON.parse(json)), () => {});
}
