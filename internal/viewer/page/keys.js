// The keys, and the list of them under "?".

import { allowed, perform } from "./actions.js";
import { arrow } from "./cursor.js";
import { closeDialogs } from "./dialogs.js";
import { byId, isTyping, make } from "./dom.js";
import { attempt } from "./notice.js";

/**
 * The sections of the help dialog. Each row has a description, and a map from its keys to the
 * names of their actions (actions.js). A key whose action is "" is handled in another file.
 * @type {Record<string, [string, Record<string, string>][]>}
 */
const sections = {
  Run: [
    ["Play or pause", { Enter: "toggle" }],
    ["One generation", { Space: "step" }],
    ["Step back", { Backspace: "back" }],
    ["Faster, slower", { "+": "faster", "-": "slower" }],
    ["Go to a generation", { g: "go" }],
    ["Reset", { r: "reset" }],
    ["Cancel, close, deselect", { Esc: "escape" }],
  ],
  View: [
    ["Zoom in, out", { "]": "zoom-in", "[": "zoom-out", Wheel: "" }],
    ["Pan", { Arrows: "" }],
    ["Fit", { f: "fit" }],
    ["Starting view", { h: "home" }],
    ["Go to x, y", { p: "place" }],
    ["Follow the pattern", { t: "follow" }],
    ["Show the envelope", { e: "envelope" }],
    ["Information", { i: "about" }],
    ["Identify", { F6: "identify" }],
    ["Help", { "?": "help" }],
  ],
  Edit: [
    ["Draw, erase, select, pan", { F2: "draw", F3: "erase", F4: "select", F5: "pan" }],
    ["Toggle the cell at the cursor", { d: "toggle-cell" }],
    ["Draw the next, previous state", { s: "next-state", "Shift+S": "previous-state" }],
    ["Undo, redo", { "Ctrl+Z": "undo", "Ctrl+Shift+Z": "redo" }],
    ["Cut, copy, paste", { "Ctrl+X": "cut", "Ctrl+C": "copy", "Ctrl+V": "" }],
    ["Change the rule", { u: "rule" }],
    ["Open, save", { "Ctrl+O": "open", "Ctrl+S": "save" }],
    ["Copy a link", { l: "share" }],
  ],
  Selection: [
    ["Select all, or from the cursor", { "Ctrl+A": "select-all", "Shift+Arrows": "" }],
    ["Move", { "Ctrl+Arrows": "" }],
    ["Turn right, left", { ">": "turn-right", "<": "turn-left" }],
    ["Flip left-right, top-bottom", { x: "flip-x", y: "flip-y" }],
    ["Fill at random", { "%": "fill" }],
    ["Clear", { Del: "clear" }],
  ],
};

const rows = Object.values(sections).flat();
const bindings = new Map(rows.flatMap(([, keys]) => Object.entries(keys)));
const synonyms = new Map(Object.entries({ " ": "Space", Escape: "Esc", Delete: "Del", Home: "h", "=": "+", _: "-", "Ctrl+Y": "Ctrl+Shift+Z" }));
const arrows = new Map(Object.entries({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }));

export function watchKeys() {
  addEventListener("keydown", press);
  const isMac = navigator.userAgent.includes("Mac");
  const cap = (/** @type {string} */ key) => make("kbd", isMac ? key.replace("Ctrl+", "⌘") : key);
  for (const [title, section] of Object.entries(sections)) {
    const list = section.flatMap(([label, keys]) => [make("dt", label), make("dd", ...Object.keys(keys).map(cap))]);
    byId("keys", HTMLElement).append(make("section", make("h3", title), make("dl", ...list)));
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.key === "?" && byId("help-dialog", HTMLDialogElement).open) return closeDialogs();
  const action = bindings.get(nameOf(event));
  if (action && !allowed(action)) return;
  // Ctrl+O and Ctrl+S work even in a dialog or a text field. Otherwise the browser would take them,
  // and save the page itself or leave it for a file.
  if (action === "open" || action === "save") closeDialogs();
  else if (isTyping(event) || belongsToControl(event)) return;
  const direction = event.altKey ? undefined : arrows.get(event.key);
  if (action === "copy" && !getSelection()?.isCollapsed) return; // the user is copying text
  if (direction) attempt(() => arrow(direction[0], direction[1], event));
  else if (action) perform(action);
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  if (target instanceof HTMLButtonElement) return key === "Enter" || key === " ";
  return (target instanceof HTMLInputElement || (target instanceof Element && target.id === "panel-body")) && (arrows.has(key) || key === "Home");
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const { ctrlKey, metaKey, shiftKey, altKey } = event;
  const key = latin(event);
  // Alt with a letter or a named key is the browser's. Alt with a symbol is ours, because many
  // keyboard layouts type brackets with AltGr, which is reported as Ctrl with Alt.
  if (altKey && /^\w+$/.test(key)) return "";
  const name = (ctrlKey || metaKey) && !altKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${key.toUpperCase()}` : key;
  if (shiftKey && bindings.has(`Shift+${name.toUpperCase()}`)) return `Shift+${name.toUpperCase()}`;
  return synonyms.get(name) ?? (name.length === 1 ? name.toLowerCase() : name);
}

/**
 * Returns the key's character. For a letter of another script, such as Cyrillic, it returns
 * what an American keyboard has in that place, as other programs do.
 * @param {KeyboardEvent} event
 */
function latin({ key, code }) {
  if (!/^[\p{L}\p{M}]+$/u.test(key) || /\p{Script=Latin}/u.test(key)) return key;
  return { BracketLeft: "[", BracketRight: "]" }[code] ?? code.replace(/^Key/, "");
}
