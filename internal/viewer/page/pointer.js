// Mouse, trackpad and touch on the board.

import { glideZoom, pan, point, zoom } from "./camera.js";
import { canvas } from "./dom.js";
import { beginSelection, beginStroke } from "./edit.js";
import { embedded } from "./fragment.js";
import { contains } from "./projection.js";
import { scene } from "./scene.js";

/** @import {Drag} from "./edit.js" */

/** @type {Map<number, {x: number, y: number}>} the pointers that are down */
const pressed = new Map();
/** @type {Drag | undefined} the drag of the chosen tool; without one, the pointers pan */
let drag;
/** @type {PointerEvent | undefined} a touch that may still become either an edit or half of a pinch */
let undecided;
/** How many pixels a pointer may move during a click or a tap. It is near Android's touch slop of 8. */
const slop = 6;
let start = { x: 0, y: 0 };
let strayed = false;

const place = (/** @type {MouseEvent} */ event) => ({ x: event.clientX, y: event.clientY });
const cell = (/** @type {MouseEvent} */ event) => scene.projection.cellAt(event.clientX, event.clientY);

export function watchPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") point(undefined);
  });
  canvas.addEventListener("wheel", wheel, { passive: false });
  // Without this, Chromium starts a fling after a swipe, and the next tap on a button only stops the fling.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {PointerEvent} event */
function press(event) {
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, place(event));
  // A second finger turns whatever the first began into a pinch.
  drag?.cancel();
  drag = undecided = undefined;
  strayed = pressed.size > 1;
  if (strayed) return;
  start = place(event);
  point(start);
  if (event.button !== 0 || scene.tool === "pan") return;
  if (event.pointerType === "touch") undecided = event;
  else begin(event);
}

/** @param {PointerEvent} event the press */
function begin(event) {
  undecided = undefined;
  drag = scene.tool === "select" ? beginSelection(cell(event)) : beginStroke(cell(event));
}

/** @param {PointerEvent} event */
function move(event) {
  strayed ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) >= slop;
  // A click or a tap that slips a little is no drag. As a pan it would turn Follow off.
  if (pressed.size === 1 && !drag && !strayed) return;
  if (undecided) begin(undecided);
  if (drag) {
    drag.move(cell(event));
  } else if (pressed.has(event.pointerId)) {
    const before = grip();
    pressed.set(event.pointerId, place(event));
    const after = grip();
    pan(before.x - after.x, before.y - after.y);
    if (before.spread > 0 && after.spread > 0) zoom(Math.log2(after.spread / before.spread), after);
  }
  // On a touch screen only a tap shows a cell's card. After a drag the card would just be in the way.
  const dragged = event.pointerType === "touch" && strayed;
  point(dragged ? undefined : place(event));
  canvas.classList.toggle("movable", scene.selection !== undefined && contains(scene.selection, cell(event)));
}

/** @param {PointerEvent} event */
function release(event) {
  pressed.delete(event.pointerId);
  if (event.type === "pointerup") {
    if (undecided) begin(undecided);
    drag?.end();
  } else {
    drag?.cancel();
  }
  drag = undecided = undefined;
}

/** Returns the middle of the first two pointers, and how far apart they are. */
function grip() {
  const [a, b = a] = pressed.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** @param {WheelEvent} event */
function wheel(event) {
  // Until the reader clicks in a frame, the wheel scrolls the page around it.
  if (embedded && !document.hasFocus() && !event.ctrlKey) return;
  event.preventDefault();
  // Some browsers count in lines of about 40 pixels. The speeds of zooming below are a matter of taste.
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  // Browsers report a pinch on a trackpad as a wheel with Ctrl.
  if (event.ctrlKey) zoom(-Math.max(Math.min(dy, 40), -40) / 60, place(event));
  else if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) pan(dx, dy);
  else glideZoom(-dy / 200, place(event));
}
