// What is on the board now: the backend's last frame, and what the user has done since.

import { Projection } from "./projection.js";

/** @import {Cell, Rect} from "./projection.js" */
/** @import {StateStyle} from "./protocol.js" */
/** @typedef {"pan" | "draw" | "erase" | "select"} Tool */
/** @typedef {{state: number, cells: Cell[]}} Stroke */

export const scene = {
  projection: new Projection({ x: "0", y: "0", scale: 0, width: 0, height: 0, left: 0, top: 0, size: 16, firstShade: 1 }),
  /** @type {Tool} */
  tool: "pan",
  /** @type {StateStyle[]} */
  states: [{ name: "Dead" }, { name: "Alive" }],
  /** The state that the Draw tool draws. */
  pen: 1,
  /** @type {Rect | undefined} */
  selection: undefined,
  /** @type {Rect | undefined} a selection that is being made or moved */
  draft: undefined,
  /** @type {Rect | undefined} the object that was picked in Identify's list */
  marked: undefined,
  /** @type {Rect | undefined} */
  grid: undefined,
  /** @type {Set<Stroke>} the strokes that are not yet in the backend's picture */
  strokes: new Set(),
  /** @type {{x: number, y: number} | undefined} where the pointer or the keyboard's cursor is, in pixels */
  cursor: undefined,
};

export const center = () => ({ x: innerWidth / 2, y: innerHeight / 2 });

/** The cell that the user means: the one pointed at, or else the one in the middle. */
export function cursorCell() {
  const { x, y } = scene.cursor ?? center();
  // The middle of the screen is often exactly on a corner of four cells. The small offset
  // keeps rounding errors from choosing among them.
  return scene.projection.cellAt(x + 0.01, y + 0.01);
}
