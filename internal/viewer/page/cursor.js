// Editing by keyboard alone. The cursor is the middle of the screen, and the arrows move the plane under it.

import { pan, point } from "./camera.js";
import { send } from "./connection.js";
import { beginStroke, select } from "./edit.js";
import { embedded } from "./fragment.js";
import { span, toWire } from "./projection.js";
import { center, cursorCell, scene } from "./scene.js";

/** @import {Cell} from "./projection.js" */

/** @type {Cell | undefined} where the selection by Shift and arrows began */
let anchor;

/**
 * @param {number} dx -1, 0 or 1
 * @param {number} dy
 * @param {KeyboardEvent} event
 */
export function arrow(dx, dy, event) {
  const { cellSize, scale, size } = scene.projection;
  if (!embedded && (event.ctrlKey || event.metaKey)) {
    return send("nudge", toWire({ x: BigInt(dx) << BigInt(scale), y: BigInt(dy) << BigInt(scale) }));
  }
  const selecting = event.shiftKey && !embedded;
  const editing = scene.tool !== "pan" || selecting;
  if (editing) point(center());
  anchor = selecting ? (anchor ?? cursorCell()) : undefined;
  // While editing, a key moves one cell, or 8 pixels of the picture if cells are too small to see.
  const stride = editing ? (cellSize < 1 ? 8 * size : cellSize) : Math.round(Math.min(innerWidth, innerHeight) / 12);
  pan(dx * stride, dy * stride);
  if (anchor) select(span(anchor, cursorCell()));
  return undefined;
}

export function toggleCell() {
  point(scene.cursor ?? center());
  beginStroke(cursorCell())?.end();
}
