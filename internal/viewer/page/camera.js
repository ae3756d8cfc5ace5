// Pans and zooms. The backend owns the camera, but waiting for its answer would make a drag lag.
// So a gesture moves the last picture at once, and is applied again to each new picture
// until the backend has carried it out.

import { largeCell, repaint } from "./board.js";
import { send, sent } from "./connection.js";
import { byId } from "./dom.js";
import { attempt } from "./notice.js";
import { Projection, toWire } from "./projection.js";
import { center, cursorCell, scene } from "./scene.js";

/** @import {Status} from "./protocol.js" */

/** A cell is at most 2^6 pixels wide. This repeats lens in backend/camera.go. */
const closestZoom = 6;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{number: number, apply: (projection: Projection) => void}[]} gestures that the backend has not done */
let pending = [];
/** The animated zoom: the doublings still to go, the pixel to zoom about, and the time of its last step. */
const glide = { steps: 0, x: 0, y: 0, pointed: false, time: 0, running: false };
let pointedAt = "";

/**
 * Takes the camera's place from a new frame, and applies the pending gestures to it.
 * @param {Status} status
 */
export function adopt(status) {
  scene.projection = new Projection(status.view);
  pending = pending.filter(({ number }) => number > status.done);
  for (const { apply } of pending) apply(scene.projection);
  point(scene.cursor);
}

/**
 * @param {string} name
 * @param {object} details
 * @param {(projection: Projection) => void} apply
 */
function gesture(name, details, apply) {
  attempt(() => send(name, details));
  pending.push({ number: sent(), apply });
  apply(scene.projection);
  repaint();
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  if (dx !== 0 || dy !== 0) gesture("pan", { dx, dy }, (projection) => projection.pan(dx, dy));
}

/**
 * @param {number} wanted doublings
 * @param {{x: number, y: number, pointed?: boolean}} about pointed means that the user aims there,
 *   and the backend then keeps to the live cells nearby
 */
export function zoom(wanted, { x, y, pointed = true }) {
  const steps = Math.min(wanted, closestZoom - scene.projection.zoom);
  // While no new picture comes, as when the connection is down, zooming only stretches the old one.
  // Stopping at 2^500 keeps its size well within the range of a number.
  if (Math.abs(Math.log2(scene.projection.size) + steps) > 500) return;
  gesture("zoom", { steps, left: x, top: y, pointed }, (projection) => projection.magnify(steps, x, y));
}

/**
 * Zooms over a few frames.
 * @param {number} steps
 * @param {{x: number, y: number}} [pointer]
 */
export function glideZoom(steps, pointer) {
  Object.assign(glide, pointer ?? center(), { pointed: pointer !== undefined, steps: glide.steps + steps });
  if (glide.running) return;
  // Starting one refresh (16 ms) in the past makes the first frame move already.
  Object.assign(glide, { running: true, time: performance.now() - 16 });
  requestAnimationFrame(advanceGlide);
}

function advanceGlide() {
  const now = performance.now();
  // The zoom eases out with a time constant of 50 ms, and ends when the rest is too small to see.
  const last = reducedMotion.matches || Math.abs(glide.steps) < 0.02;
  const steps = last ? glide.steps : glide.steps * (1 - Math.exp((glide.time - now) / 50));
  Object.assign(glide, { steps: glide.steps - steps, time: now, running: !last });
  zoom(steps, glide);
  if (!last) requestAnimationFrame(advanceGlide);
}

/**
 * Sends a command that puts the camera in another place.
 * @param {"fit" | "home" | "look"} name
 * @param {object} [details]
 */
export function aim(name, details) {
  glide.steps = 0;
  return send(name, details);
}

/** Tells the backend the window's size, and how much of its height the controls at the bottom cover. */
export function resize() {
  const edges = ["dock", "tools", "view"].map((id) => byId(id, HTMLElement).getBoundingClientRect().top);
  const covered = Math.round(innerHeight - Math.min(...edges.filter((top) => top > innerHeight / 2), innerHeight));
  attempt(() => send("resize", { columns: innerWidth, rows: innerHeight, covered }));
  repaint();
}

/**
 * Moves the cursor, and asks the backend about the cell under it if that cell has changed.
 * @param {{x: number, y: number} | undefined} cursor
 */
export function point(cursor) {
  scene.cursor = cursor;
  const cell = cursor && scene.projection.cellSize >= largeCell ? toWire(cursorCell()) : {};
  const key = JSON.stringify(cell);
  if (key === pointedAt) return;
  pointedAt = key;
  attempt(() => send("point", cell));
  repaint();
}
