// Everything that a button or a key can do, by the name in its data-action or in keys.js.

import { aim, glideZoom } from "./camera.js";
import { showCatalog } from "./catalog.js";
import { copy, cut, paste } from "./clipboard.js";
import { send } from "./connection.js";
import { toggleCell } from "./cursor.js";
import { askPlace, askRule, closeDialogs, showDialog } from "./dialogs.js";
import { byId, canvas } from "./dom.js";
import { choose } from "./edit.js";
import { openEmptyPlane, picker } from "./files.js";
import { embedded } from "./fragment.js";
import { share } from "./links.js";
import { attempt, dismiss } from "./notice.js";
import { closePanel, openPanel, togglePanel } from "./panel.js";
import { nextPen, toggleEnvelope } from "./states.js";
import { toggleTheme } from "./theme.js";
import { generationField } from "./timeline.js";

/** The part of the menu that a phone folds away. */
const more = byId("more", HTMLElement);

/**
 * The actions that the page handles itself. Any other name is sent to the backend as a command.
 * @type {Record<string, () => unknown>}
 */
const actions = {
  pan: () => choose("pan"),
  draw: () => choose("draw"),
  erase: () => choose("erase"),
  select: () => choose("select"),
  "toggle-cell": toggleCell,
  "next-state": () => nextPen(1),
  "previous-state": () => nextPen(-1),
  envelope: toggleEnvelope,
  "zoom-in": () => glideZoom(1),
  "zoom-out": () => glideZoom(-1),
  fit: () => aim("fit"),
  home: () => aim("home").then(closeDialogs),
  place: askPlace,
  go: () => generationField.focus(),
  cut,
  copy,
  paste,
  open: showCatalog,
  pick: () => picker.click(),
  new: openEmptyPlane,
  save: () => showDialog("save-dialog"),
  share,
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

/** The only actions of an embedded page. */
const watching = ["toggle", "pause", "step", "back", "reset", "faster", "slower", "go", "zoom-in", "zoom-out", "fit", "home", "follow", "dismiss", "escape"];

/** @param {string} name */
export const allowed = (name) => !embedded || watching.includes(name);

/** @param {string} name */
export function perform(name) {
  if (!allowed(name)) return;
  attempt(actions[name] ?? (() => send(name)));
}

/** Does what Esc does: the first that applies of closing the menu, canceling a jump, closing a message or the panel, and deselecting. */
function backOut() {
  if (more.matches(":popover-open")) return more.hidePopover();
  if (!byId("work", HTMLElement).hidden) return send("pause");
  if (!byId("notice", HTMLElement).hidden) return dismiss();
  return closePanel() || send("deselect");
}

export function watchControls() {
  document.addEventListener("click", ({ target, detail }) => {
    const control = target instanceof Element ? target.closest("button, input[type=range], input[type=radio]") : null;
    if (!(control instanceof HTMLElement)) return;
    // A mouse click (detail > 0) gives the focus back to the board, so that Enter and Space
    // play and step instead of pressing the button again.
    if (detail > 0 && !control.closest("dialog")) canvas.focus();
    if (control.dataset.action) perform(control.dataset.action);
  });
  more.addEventListener("click", () => more.togglePopover(false));
}
