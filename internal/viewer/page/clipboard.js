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
  // The server's reason for failing says more than the clipboard's.
  await write(text).finally(() => text);
  tell("Copied as RLE.");
}

/** Clears the cells only once they are safe on the clipboard. */
export async function cut() {
  // A selection that is still on its way to the server counts.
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
    // Safari allows this only at once, so it is handed the promise.
    const blob = text.then((rle) => new Blob([rle], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // Reached from another machine, the page has only the older way.
  const rle = await text;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", rle);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused the clipboard. Save the pattern instead.");
}

/** For the button; the key needs no permission and arrives as an event. */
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
