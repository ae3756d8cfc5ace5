// Tells the user what happened, in the open dialog if there is one.

import { byId, setText, show } from "./dom.js";

const notice = byId("notice", HTMLElement);
const button = byId("notice-action", HTMLButtonElement);
let timer = 0;

/**
 * Shows a message for a few seconds, or for longer if it offers a button.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [offer]
 */
export function tell(text, offer) {
  setText("notice-text", text);
  setText("notice-action", offer?.label ?? "");
  show("notice-action", offer !== undefined);
  button.onclick = () => {
    dismiss();
    attempt(() => offer?.run());
  };
  notice.classList.remove("error");
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(dismiss, offer ? 8000 : 3000);
}

/**
 * Shows an error, which stays until it is dismissed or replaced.
 * @param {unknown} error
 */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  const slot = document.querySelector("dialog[open] .problem");
  if (slot) {
    slot.textContent = text;
    return;
  }
  tell(text);
  notice.classList.add("error");
  clearTimeout(timer);
}

export function dismiss() {
  notice.hidden = true;
}

/**
 * Runs something that the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}
