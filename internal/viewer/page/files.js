// Opening and saving. The backend sees a file's bytes and never a path.

import { request, requestJSON, send } from "./connection.js";
import { closeDialogs } from "./dialogs.js";
import { byId, make, setText } from "./dom.js";
import { choose } from "./edit.js";
import { attempt, complain, dismiss, tell, warn } from "./notice.js";
import { isDark } from "./theme.js";

/** @import {Opened} from "./protocol.js" */

export const picker = byId("picker", HTMLInputElement);

export function watchFiles() {
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) attempt(() => open(file));
    picker.value = "";
  });
  const hover = (/** @type {boolean} */ over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hover(false);
    if (event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory) return complain("That is a folder. Drop one pattern file.");
    const dropped = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text/plain");
    if (dropped) attempt(() => open(dropped));
  });
  for (const button of byId("formats", HTMLElement).querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(() => save(button.value)));
  }
}

/** @param {File | string} source */
export async function open(source) {
  const label = source instanceof File ? source.name : "";
  const unreadable = () => Promise.reject(new Error(`Cannot read ${label}: it may be a folder, or have been moved.`));
  if (source instanceof File) await source.slice(0, 1).arrayBuffer().catch(unreadable);
  const answer = await busy(() => requestJSON("open", { parameters: { label }, body: source }));
  closeDialogs();
  reportOpened(answer);
}

/** @param {Opened} answer */
export function reportOpened({ warnings }) {
  if (warnings) warn(`Opened, but ${warnings.join("; ")}.`);
  else dismiss();
}

/** Opens an empty plane to draw on. It keeps the rule, and says so unless that is Conway's. */
export async function openEmptyPlane() {
  await send("new");
  choose("draw");
  closeDialogs();
  const rule = byId("rule", HTMLElement).textContent;
  if (rule === "B3/S23") dismiss();
  else warn(`The rule is still ${rule}.`, { label: "Use Life", run: () => send("rule", { text: "B3/S23" }) });
}

/** @param {string} format */
async function save(format) {
  const dialog = byId("save-dialog", HTMLDialogElement);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort(), { once: true });
  setText("save-problem", "");
  try {
    const parameters = { format, theme: isDark() ? "dark" : "light" };
    const { body, fileName, warning } = await busy(() => request("save", { parameters, signal: closed.signal }));
    const link = make("a");
    link.download = fileName;
    link.href = URL.createObjectURL(body);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    dialog.close();
    if (warning) warn(`Saved ${fileName}, but ${warning}.`);
    else tell(`Saved ${fileName}.`);
  } catch (error) {
    if (!closed.signal.aborted) throw error;
  }
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
async function busy(work) {
  document.body.classList.add("busy");
  try {
    return await work();
  } finally {
    document.body.classList.remove("busy");
  }
}
