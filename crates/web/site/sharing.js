// The dialog that offers a link, or the file of a scene that is too large for one.

import { element } from "./dom.js";
import { host } from "./page.js";

/** @param {import("./ghostline.js").App} app */
export function serveSharing(app) {
  const dialog = element("sharing", HTMLDialogElement);
  const copiers = [...dialog.querySelectorAll("button")].filter((button) => button.dataset.copy);

  host.offerLink = (scene, name) => {
    const site = location.origin + location.pathname;
    const fragment = new URLSearchParams({ name, scene: scene ?? "" });
    const frame = Object.assign(document.createElement("iframe"), { title: name });
    frame.setAttribute("style", "width: 100%; max-width: 720px; height: 540px; border: 0");
    const embedsCode = element("embeds-code", HTMLInputElement);
    embedsCode.onchange = () => {
      const options = embedsCode.checked && document.body.matches(".has-model") ? "embed&code" : "embed";
      frame.setAttribute("src", `${site}?${options}#${fragment}`);
      element("embed", HTMLInputElement).value = frame.outerHTML;
    };
    embedsCode.dispatchEvent(new Event("change"));
    element("link", HTMLInputElement).value = `${site}#${fragment}`;
    element("fits", HTMLElement).hidden = !scene;
    element("too-large", HTMLElement).hidden = Boolean(scene);
    copiers.forEach((button) => (button.textContent = "Copy"));
    dialog.showModal();
  };

  for (const button of copiers) {
    const field = element(button.dataset.copy ?? "", HTMLInputElement);
    button.onclick = async () => {
      // Where the page may not use the clipboard, the text is left selected.
      field.select();
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    };
    field.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      button.click();
    };
  }
  element("as-file", HTMLElement).onclick = () => app.saveDocument();
  dialog.onclose = () => element("studio", HTMLElement).focus();
}
