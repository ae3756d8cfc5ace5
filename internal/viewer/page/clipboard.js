// Cut, copy and paste, as RLE through the system clipboard.

import { isTyping } from "./dom.js";
import { choose } from "./edit.js";
import { open, warn } from "./files.js";
import { request, send } from "./link.js";
import { attempt, tell } from "./notice.js";
import { toWire } from "./projection.js";
import { cursorCell, scene } from "./scene.js";

export function watchClipboard() {
  document.addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    event.preventDefault();
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text/plain");
    attempt(() => (file && !text ? open(file) : pasteText(text)));
  });
}

/** Copies the selection, or with none the whole pattern. */
export async function copy() {
  const text = request("/copy").then((response) => response.text());
  // If the request fails, finally throws the server's error, which says more than the clipboard's.
  await write(text).finally(() => text);
  tell("Copied as RLE.");
}

/** Clears the cells only once they are safe on the clipboard. */
export async function cut() {
  // The user may just have made a selection that the server has not confirmed yet.
  if (!scene.selection) await send("wait");
  if (!scene.selection) throw new Error("Select some cells first: F4 and drag, or Ctrl+A");
  attempt(() => send("pause"));
  await copy();
  await send("clear");
  tell("Cut as RLE.");
}

/** @param {Promise<string>} text */
async function write(text) {
  if (window.isSecureContext) {
    // Safari allows a write only during the key press or click, so it gets a promise of the text.
    const blob = text.then((rle) => new Blob([rle], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // Over plain HTTP from another machine there is no Clipboard API, only execCommand.
  const rle = await text;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", rle);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused the clipboard. Save the pattern instead.");
}

/** Does what the Paste button does. Ctrl+V arrives as a paste event instead, which needs no permission. */
export async function paste() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text === undefined) throw new Error("The browser refused the clipboard. Press Ctrl+V instead.");
  await pasteText(text);
}

/** @param {string} text */
async function pasteText(text) {
  const response = await request(`/paste?${new URLSearchParams(toWire(cursorCell()))}`, { method: "POST", body: text });
  const answer = await response.json();
  if (answer.opened) return warn(answer);
  choose("select");
  tell("Pasted. Drag it into place.", { label: "Open it alone", run: () => open(text) });
}
