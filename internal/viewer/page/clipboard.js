// Cut, copy and paste, as RLE through the system clipboard.

import { request, requestJSON, send } from "./connection.js";
import { isTyping } from "./dom.js";
import { choose } from "./edit.js";
import { open, reportOpened } from "./files.js";
import { attempt, tell, warn } from "./notice.js";
import { toWire } from "./projection.js";
import { cursorCell, scene } from "./scene.js";

/** @import {Offer} from "./notice.js" */
/** @import {Opened} from "./protocol.js" */

export function watchClipboard() {
  document.addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    event.preventDefault();
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text/plain");
    attempt(() => (file && !text ? open(file) : pasteText(text)));
  });
}

/**
 * Copies the selection, or with none the whole pattern.
 * @param {Promise<unknown>} [ready] what must succeed first. The caller cannot wait for that itself,
 *   because a browser gives the clipboard only to a page that asks soon after a key press or click.
 */
export async function copy(ready = Promise.resolve()) {
  const answer = ready.then(() => request("copy"));
  await writeClipboard(answer.then(({ body }) => body.text()));
  const { warning } = await answer;
  if (warning) warn(`Copied as RLE, but ${warning}.`);
  else tell("Copied as RLE.");
}

/** Clears the cells only once they are safe on the clipboard. */
export async function cut() {
  await copy(pauseForCut());
  await send("clear");
  tell("Cut as RLE.");
}

async function pauseForCut() {
  // The user may just have made a selection that the backend has not confirmed yet.
  if (!scene.selection) await send("wait");
  if (!scene.selection) throw new Error("Select some cells first: F4 and drag, or Ctrl+A");
  await send("pause");
}

/**
 * Puts text on the clipboard. If the promise fails, so does this, and the clipboard keeps what it has.
 * @param {Promise<string>} text
 */
export async function writeClipboard(text) {
  const written = await (window.isSecureContext ? writeItem(text) : writeByCommand(text)).catch(() => false);
  await text;
  if (!written) throw new Error("The browser refused the clipboard. Allow it for this page, or save the pattern instead.");
}

/**
 * Safari allows a write only during the key press or click, so the clipboard gets a promise of the text.
 * @param {Promise<string>} text
 */
async function writeItem(text) {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  blob.catch(() => {}); // the caller reports the failure
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  return true;
}

/**
 * Over plain HTTP from another machine there is no Clipboard API, only execCommand.
 * @param {Promise<string>} text
 */
async function writeByCommand(text) {
  const ready = await text;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", ready);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy");
}

/** Does what the Paste button does. Ctrl+V arrives as a paste event instead, which needs no permission. */
export async function paste() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text === undefined) throw new Error("The browser refused the clipboard. Press Ctrl+V instead.");
  await pasteText(text);
}

/** @param {string} text */
async function pasteText(text) {
  const answer = await requestJSON("paste", { parameters: toWire(cursorCell()), body: text });
  if (answer.opened) reportOpened(answer);
  else reportAdded("Pasted", answer, { label: "Open it alone", run: () => open(text) });
}

/**
 * Tells the user that cells have joined the pattern, and readies the tool that moves them.
 * @param {string} verb
 * @param {Opened} answer
 * @param {Offer} alone
 */
export function reportAdded(verb, { warnings }, alone) {
  choose("select");
  if (warnings) warn(`${verb}, but ${warnings.join("; ")}.`, alone);
  else tell(`${verb}. Drag it into place.`, alone);
}
