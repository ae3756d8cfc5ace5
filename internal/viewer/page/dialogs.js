// What all dialogs have in common, and the one that changes the rule.

import { byId } from "./dom.js";
import { send } from "./link.js";
import { attempt } from "./notice.js";

const ruleField = byId("rule-field", HTMLInputElement);

export function watchDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    // The content fills the dialog, so a press whose target is the dialog itself is on the backdrop.
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  }
  byId("rule-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    setRule(ruleField.value);
  });
  for (const button of byId("rules", HTMLElement).querySelectorAll("button")) {
    button.addEventListener("click", () => setRule(button.value));
  }
}

/** @param {string} id */
export function showDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector(".problem")?.replaceChildren();
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function askRule() {
  ruleField.value = byId("rule", HTMLElement).textContent ?? "";
  showDialog("rule-dialog");
  ruleField.select();
}

/** @param {string} text */
function setRule(text) {
  attempt(() => send("rule", { text }).then(closeDialogs));
}
