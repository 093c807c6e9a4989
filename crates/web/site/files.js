// Files that come in by picker or drop, and go out as downloads.

import { BULKY_BYTES, inBrief } from "./bulk.js";
import { element } from "./dom.js";
import { forgetFile, putFile } from "./ghostline.js";
import { host } from "./page.js";

/** These only go with a map. */
const COMPANION = /\.(prj|tfw|tiff?w|pgw|pngw|wld|xml|msk|ovr)$/i;
/** This names other files, which are its tiles. */
const MOSAIC = /\.vrt$/i;
const MOST_MEGABYTES = 64;
const MOST_MEGABYTES_OF_CODE = 1;

/** @param {import("./ghostline.js").App} app */
export function serveFiles(app) {
  const chooser = element("chooser", HTMLInputElement);
  /** @type {File[]} */
  let former = [];

  /** @param {File[]} files */
  async function open(files) {
    const mosaic = files.find((file) => MOSAIC.test(file.name));
    const main = mosaic ?? files.find((file) => !COMPANION.test(file.name)) ?? files.at(0);
    if (!main) return;
    former.forEach((file) => forgetFile(file.name));
    former = files.filter((file) => mosaic || file === main || COMPANION.test(file.name));
    for (const file of former) {
      const megabytes = /\.py$/i.test(file.name) ? MOST_MEGABYTES_OF_CODE : MOST_MEGABYTES;
      if (file.size > megabytes * 2 ** 20) throw new Error(`${file.name} is past a browser's limit of ${megabytes} MiB.`);
      const contents = file.size < BULKY_BYTES ? new Uint8Array(await file.arrayBuffer()) : file;
      putFile(file.name, inBrief(contents), file.lastModified);
    }
    app.open(main.name);
  }

  /** @param {FileList | null | undefined} files */
  const take = (files) => open([...(files ?? [])]).catch((error) => app.tellFailure(error.message));

  host.chooseFile = () => chooser.click();
  chooser.onchange = () => take(chooser.files).finally(() => (chooser.value = ""));
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    const listener = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      return kind === "drop" && take(event.dataTransfer?.files);
    };
    addEventListener(kind, listener, { capture: true });
  }

  host.download = (name, contents) => {
    const href = URL.createObjectURL(new Blob([contents]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
