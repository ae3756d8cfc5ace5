// Opening and saving. The server sees a file's bytes and never a path.

import { closeDialogs } from "./dialogs.js";
import { byId, make, setText } from "./dom.js";
import { request } from "./link.js";
import { attempt, complain, dismiss, tell } from "./notice.js";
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
  const response = await busy(() => request(`/open?${new URLSearchParams({ label })}`, { method: "POST", body: source }));
  closeDialogs();
  warn(await response.json());
}

/** @param {Opened} answer */
export function warn({ warnings }) {
  if (warnings) complain(`Opened, but ${warnings.join("; ")}.`);
  else dismiss();
}

/** @param {string} format */
async function save(format) {
  const dialog = byId("save-dialog", HTMLDialogElement);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort(), { once: true });
  setText("save-problem", "");
  try {
    const query = new URLSearchParams({ format, theme: isDark() ? "dark" : "light" });
    const response = await busy(() => request(`/save?${query}`, { signal: closed.signal }));
    const link = make("a");
    link.download = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "pattern";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    dialog.close();
    tell(`Saved ${link.download}. ${response.headers.get("Life-Warning") ?? ""}`);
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
