// What the Rust side calls. The page and a worker each put their own answers in `host`.

/**
 * @typedef {object} Host
 * @property {() => void} chooseFile
 * @property {(scene: string | undefined, name: string) => void} offerLink
 * @property {(number: number, request: string, document: Uint8Array<ArrayBuffer>, model?: number, file?: string) => void} startRequest
 * @property {(number: number) => void} cancelRequest
 * @property {(done: number, total: number) => void} reportProgress
 * @property {(draft: string | undefined, example: string | undefined, isEdited: boolean) => void} arrive
 * @property {(title: string) => void} entitle
 * @property {(draft: string | undefined) => void} claim
 * @property {(path: string, bytes: Uint8Array<ArrayBuffer> | undefined) => void} keep
 * @property {(name: string, contents: Uint8Array<ArrayBuffer> | Blob) => void} download
 * @property {(number: number) => void} startWorld
 * @property {(number: number, path: string, bytes: Uint8Array<ArrayBuffer>) => void} lendFile
 * @property {(number: number, questions: Uint8Array<ArrayBuffer>) => void} askWorld
 * @property {(number: number) => void} stopWorld
 * @property {(json: Uint8Array<ArrayBuffer>) => string | undefined} setAside
 * @property {(number: number) => void} startModel
 * @property {(file: string | undefined, source: string) => void} showCode
 * @property {(json: string) => void} showOutcome
 * @property {(name: string, handles: string, data: string, released: string) => string | undefined} callPython
 */

/** @type {Partial<Host>} */
export const host = {};

/** @type {Host["chooseFile"]} */
export const chooseFile = () => host.chooseFile?.();
/** @type {Host["offerLink"]} */
export const offerLink = (scene, name) => host.offerLink?.(scene, name);
/** @type {Host["startRequest"]} */
export const startRequest = (...all) => host.startRequest?.(...all);
/** @type {Host["cancelRequest"]} */
export const cancelRequest = (number) => host.cancelRequest?.(number);
/** @type {Host["reportProgress"]} */
export const reportProgress = (done, total) => host.reportProgress?.(done, total);
/** @type {Host["arrive"]} */
export const arrive = (draft, example, isEdited) => host.arrive?.(draft, example, isEdited);
/** @type {Host["entitle"]} */
export const entitle = (title) => host.entitle?.(title);
/** @type {Host["claim"]} */
export const claim = (draft) => host.claim?.(draft);
/** @type {Host["keep"]} */
export const keep = (path, bytes) => host.keep?.(path, bytes);
/** @type {Host["download"]} */
export const download = (name, contents) => host.download?.(name, contents);
/** @type {Host["startWorld"]} */
export const startWorld = (number) => host.startWorld?.(number);
/** @type {Host["lendFile"]} */
export const lendFile = (number, path, bytes) => host.lendFile?.(number, path, bytes);
/** @type {Host["askWorld"]} */
export const askWorld = (number, questions) => host.askWorld?.(number, questions);
/** @type {Host["stopWorld"]} */
export const stopWorld = (number) => host.stopWorld?.(number);
/** @type {Host["setAside"]} */
export const setAside = (json) => host.setAside?.(json);
/** @type {Host["startModel"]} */
export const startModel = (number) => host.startModel?.(number);
/** @type {Host["showCode"]} */
export const showCode = (file, source) => host.showCode?.(file, source);
/** @type {Host["showOutcome"]} */
export const showOutcome = (json) => host.showOutcome?.(json);
/** @type {Host["callPython"]} */
export const callPython = (...all) => host.callPython?.(...all);
