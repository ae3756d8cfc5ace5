// Tells the user what happened, in the open dialog if there is one.

import { byId, setText, show } from "./dom.js";

const notice = byId("notice", HTMLElement);
const button = byId("notice-action", HTMLButtonElement);
let timer = 0;

/** @typedef {{label: string, run: () => unknown}} Offer a button beside a message */

/**
 * Shows a message for a few seconds, or for longer if it offers a button.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function tell(text, offer) {
  warn(text, offer);
  timer = setTimeout(dismiss, offer ? 8000 : 3000);
}

/**
 * Shows a message that stays until it is dismissed or replaced.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function warn(text, offer) {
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
}

/**
 * Shows an error, which stays until it is dismissed or replaced.
 * @param {unknown} error
 */
export function complain(error) {
  const slot = document.querySelector("dialog[open] .problem");
  if (slot) {
    slot.textContent = explain(error);
    return;
  }
  warn(explain(error));
  notice.classList.add("error");
}

/**
 * Returns an error's text for the user. This page throws only plain Errors, so any other
 * kind comes from the browser, whose wording is for programmers.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "Error") return error.message;
  console.warn(error);
  return "The browser could not do that. Try again, or reload the page.";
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
