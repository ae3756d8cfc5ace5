// What all dialogs have in common, and the two that ask for a rule or a place.

import { aim } from "./camera.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { attempt } from "./notice.js";
import { center, scene } from "./scene.js";

const ruleField = byId("rule-field", HTMLInputElement);
const placeFields = [byId("place-x", HTMLInputElement), byId("place-y", HTMLInputElement)];

export function watchDialogs() {
  ignoreStrayDoubleClicks();
  for (const dialog of document.querySelectorAll("dialog")) {
    // The content fills the dialog, so a press whose target is the dialog itself is on the backdrop.
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  }
  byId("rule-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    setRule(ruleField.value);
  });
  byId("place-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => aim("look", { place: placeFields.map(({ value }) => value.trim()) }).then(closeDialogs));
  });
  for (const button of byId("rules", HTMLElement).querySelectorAll("button")) {
    button.addEventListener("click", () => setRule(button.value));
  }
}

/**
 * Drops the second click of a double-click on a button that opens or closes a dialog. It would
 * land on whatever has taken the button's place, such as a cell, or else repeat the choice.
 */
function ignoreStrayDoubleClicks() {
  // These are a little more than the defaults of most systems, in milliseconds and pixels.
  const [soon, near] = [500, 16];
  /** @type {{press: PointerEvent, inDialog: boolean} | undefined} */
  let first;
  let stray = false;
  const inDialog = () => document.querySelector("dialog[open]") !== null;
  const judge = (/** @type {PointerEvent} */ press) => {
    stray =
      first !== undefined &&
      (first.inDialog || inDialog()) &&
      press.timeStamp - first.press.timeStamp < soon &&
      Math.hypot(press.x - first.press.x, press.y - first.press.y) < near;
    const onButton = press.target instanceof Element && press.target.closest("button") !== null;
    first = onButton && !stray ? { press, inDialog: inDialog() } : undefined;
  };
  addEventListener("pointerdown", judge, true);
  const forget = () => {
    first = undefined;
    stray = false;
  };
  addEventListener("keydown", forget, true);
  for (const type of ["pointerdown", "mousedown", "click"]) {
    const drop = (/** @type {Event} */ event) => {
      if (!stray || !event.isTrusted) return;
      event.stopPropagation();
      event.preventDefault();
    };
    addEventListener(type, drop, true);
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

export function askPlace() {
  const { x, y } = scene.projection.cellAt(center().x, center().y);
  placeFields[0].value = String(x);
  placeFields[1].value = String(y);
  showDialog("place-dialog");
  placeFields[0].select();
}

/** @param {string} text */
function setRule(text) {
  attempt(() => send("rule", { text }).then(closeDialogs));
}
