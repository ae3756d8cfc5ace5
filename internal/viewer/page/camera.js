// Pans and zooms without waiting: the last picture is moved at once, and each
// new one is moved by the gestures that the server had not yet seen.

import { largeCell, repaint } from "./board.js";
import { byId } from "./dom.js";
import { send, sent } from "./link.js";
import { attempt } from "./notice.js";
import { Projection, toWire } from "./projection.js";
import { center, cursorCell, scene } from "./scene.js";

/** @import {Status} from "./protocol.js" */

/** As lens in session.go: a cell is at most 2^6 pixels. */
const closestZoom = 6;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{number: number, apply: (projection: Projection) => void}[]} */
let unseen = [];
const glide = { steps: 0, x: 0, y: 0, time: 0, running: false };
let pointedAt = "";

/** @param {Status} status */
export function adopt(status) {
  scene.projection = new Projection(status.view);
  unseen = unseen.filter(({ number }) => number > status.done);
  for (const { apply } of unseen) apply(scene.projection);
  point(scene.cursor);
}

/**
 * @param {string} name
 * @param {object} details
 * @param {(projection: Projection) => void} apply
 */
function gesture(name, details, apply) {
  attempt(() => send(name, details));
  unseen.push({ number: sent(), apply });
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
 * @param {{x: number, y: number}} about
 */
export function zoom(wanted, { x, y }) {
  const steps = Math.min(wanted, closestZoom - scene.projection.zoom);
  // With no new picture, as when the connection is down, the old one stretches only so far.
  if (Math.abs(Math.log2(scene.projection.size) + steps) > 500) return;
  gesture("zoom", { steps, left: x, top: y }, (projection) => projection.magnify(steps, x, y));
}

/**
 * Zooms over a few frames.
 * @param {number} steps
 * @param {{x: number, y: number}} [about]
 */
export function glideZoom(steps, about = center()) {
  Object.assign(glide, about, { steps: glide.steps + steps });
  if (glide.running) return;
  Object.assign(glide, { running: true, time: performance.now() - 16 });
  requestAnimationFrame(advanceGlide);
}

function advanceGlide() {
  const now = performance.now();
  const last = calm.matches || Math.abs(glide.steps) < 0.02;
  const steps = last ? glide.steps : glide.steps * (1 - Math.exp((glide.time - now) / 50));
  Object.assign(glide, { steps: glide.steps - steps, time: now, running: !last });
  zoom(steps, glide);
  if (!last) requestAnimationFrame(advanceGlide);
}

export function fit() {
  glide.steps = 0;
  return send("fit");
}

export function resize() {
  const edges = ["dock", "tools"].map((id) => byId(id, HTMLElement).getBoundingClientRect().top);
  const covered = Math.round(innerHeight - Math.min(...edges.filter((top) => top > innerHeight / 2), innerHeight));
  attempt(() => send("resize", { columns: innerWidth, rows: innerHeight, covered }));
  repaint();
}

/**
 * Moves the cursor, and asks about the cell under it when that is another one.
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
