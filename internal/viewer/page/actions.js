// Everything that a button or a key can do, by the name in its data-action or in keys.js.

import { fit, glideZoom } from "./camera.js";
import { showCatalog } from "./catalog.js";
import { copy, cut, paste } from "./clipboard.js";
import { toggleCell } from "./cursor.js";
import { askRule, closeDialogs, showDialog } from "./dialogs.js";
import { byId, canvas } from "./dom.js";
import { choose } from "./edit.js";
import { picker } from "./files.js";
import { send } from "./link.js";
import { attempt, dismiss } from "./notice.js";
import { closePanel, openPanel, togglePanel } from "./panel.js";
import { speedSlider } from "./readout.js";
import { toggleTheme } from "./theme.js";
import { generationField } from "./timeline.js";

/**
 * The actions that the page handles itself. Any other name is sent to the server as a command.
 * @type {Record<string, () => unknown>}
 */
const actions = {
  pan: () => choose("pan"),
  draw: () => choose("draw"),
  erase: () => choose("erase"),
  select: () => choose("select"),
  "toggle-cell": toggleCell,
  "zoom-in": () => glideZoom(1),
  "zoom-out": () => glideZoom(-1),
  fit,
  go: () => generationField.focus(),
  cut,
  copy,
  paste,
  open: showCatalog,
  pick: () => picker.click(),
  new: () => send("new").then(() => choose("draw")).then(closeDialogs).then(dismiss),
  save: () => showDialog("save-dialog"),
  rule: askRule,
  help: () => showDialog("help-dialog"),
  about: () => togglePanel("about"),
  identify: () => togglePanel("identify"),
  "identify-again": () => openPanel("identify"),
  theme: toggleTheme,
  "close-dialog": closeDialogs,
  "close-panel": closePanel,
  dismiss,
  escape: backOut,
};

/** @param {string} name */
export function perform(name) {
  attempt(actions[name] ?? (() => send(name)));
}

/** Does what Esc does: the first that applies of canceling a jump, closing a message or the panel, and deselecting. */
function backOut() {
  if (!byId("work", HTMLElement).hidden) return send("pause");
  if (!byId("notice", HTMLElement).hidden) return dismiss();
  return closePanel() || send("deselect");
}

export function watchControls() {
  document.addEventListener("click", ({ target, detail }) => {
    const control = target instanceof Element ? target.closest("[data-action], input[type=range]") : null;
    if (!(control instanceof HTMLElement)) return;
    // A mouse click (detail > 0) gives the focus back to the board, so that Enter and Space
    // play and step instead of pressing the button again.
    if (detail > 0) canvas.focus();
    if (control.dataset.action) perform(control.dataset.action);
  });
  speedSlider.addEventListener("input", () => attempt(() => send("speed", { speed: speedSlider.valueAsNumber })));
}
