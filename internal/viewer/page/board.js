// Draws the scene, at most once for each screen refresh. The board has two layers: the
// picture of the cells (picture.js), and over it a transparent canvas with the grid
// lines, the strokes being drawn, the selection and the cursor.

import { canvas } from "./dom.js";
import * as picture from "./picture.js";
import { span } from "./projection.js";
import { cursorCell, scene } from "./scene.js";

/** @import {Rect} from "./projection.js" */

const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const colors = { states: [""], line: "", accent: "" };
/** Cells of at least so many pixels have grid lines and can be pointed at. Lines would hide smaller ones. */
export const largeCell = 5;
let requested = false;
/** A description of what the canvas shows, to skip a repaint that would change nothing. */
let painted = "";

export function repaint() {
  if (!requested) requestAnimationFrame(paint);
  requested = true;
}

/** Takes the colors from the rule's states, and the others from the style sheet, which sets them as properties of #board. */
export function restyle() {
  const root = document.documentElement;
  const ofRule = scene.states.map((state) => (root.dataset.theme === "dark" ? state.dark : state.light));
  root.style.backgroundColor = ofRule[0] ?? "";
  canvas.classList.toggle("night", ofRule[0] !== undefined);
  const style = getComputedStyle(canvas);
  colors.states = [getComputedStyle(root).backgroundColor, ofRule[1] ?? style.color, ...ofRule.slice(2).map(String)];
  colors.line = style.borderTopColor;
  colors.accent = style.caretColor;
  picture.recolor(colors.states);
  repaint();
}

/** Converts CSS pixels to device pixels. */
const device = (/** @type {number} */ pixels) => Math.round(pixels * devicePixelRatio);

function paint() {
  requested = false;
  picture.position(scene.projection);
  const { left, top, cellSize } = scene.projection;
  const large = cellSize >= largeCell;
  const selection = scene.draft ?? scene.selection;
  const cursor = large && scene.cursor && !scene.draft ? span(cursorCell(), cursorCell()) : undefined;
  // With nothing to draw, the canvas shrinks to one pixel, which the browser blends faster.
  const bare = !large && !scene.grid && !selection && !scene.marked && scene.strokes.size === 0;
  canvas.classList.toggle("bare", bare);

  // A new generation changes only the picture, so most frames need not repaint this canvas.
  const [width, height] = bare ? [1, 1] : [device(innerWidth), device(innerHeight)];
  const boxes = [scene.grid, selection, scene.marked, cursor].map((rect) => rect && box(rect));
  const marks = JSON.stringify([width, height, colors.line, colors.accent, large && [left, top, cellSize], boxes]);
  if (marks === painted && scene.strokes.size === 0) return;
  painted = scene.strokes.size === 0 ? marks : "";

  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.clearRect(0, 0, width, height);
  paintStrokes();
  if (large) paintLines();
  if (scene.grid) paintOffGrid(scene.grid);
  if (selection) outline(selection, 0.14);
  if (scene.marked) outline(scene.marked, 0);
  if (cursor) outline(cursor, 0);
}

function paintStrokes() {
  for (const { state, cells } of scene.strokes) {
    context.fillStyle = colors.states[state];
    for (const cell of cells) context.fillRect(...box(span(cell, cell)));
  }
}

function paintLines() {
  const { left, top, cellSize } = scene.projection;
  const side = cellSize * devicePixelRatio;
  const thickness = Math.max(Math.floor(devicePixelRatio), 1);
  context.fillStyle = colors.line;
  // The lines fade in as the cells grow.
  context.globalAlpha = Math.min((cellSize - largeCell + 2) / 7, 1);
  for (let x = device(left) % side; x < canvas.width; x += side) {
    context.fillRect(Math.round(x), 0, thickness, canvas.height);
  }
  for (let y = device(top) % side; y < canvas.height; y += side) {
    context.fillRect(0, Math.round(y), canvas.width, thickness);
  }
  context.globalAlpha = 1;
}

/**
 * Shades what lies off a bounded grid.
 * @param {Rect} grid
 */
function paintOffGrid(grid) {
  const [x, y, width, height] = box(grid);
  const [left, across] = grid.width > 0n ? [x, width] : [0, canvas.width];
  const [top, down] = grid.height > 0n ? [y, height] : [0, canvas.height];
  context.beginPath();
  context.rect(0, 0, canvas.width, canvas.height);
  context.rect(left, top, across, down);
  context.fillStyle = colors.line;
  context.fill("evenodd");
}

/**
 * @param {Rect} rect
 * @param {number} tint the opacity of the fill
 */
function outline(rect, tint) {
  context.fillStyle = context.strokeStyle = colors.accent;
  context.lineWidth = 2 * Math.max(Math.floor(devicePixelRatio), 1);
  context.strokeRect(...box(rect));
  context.globalAlpha = tint;
  context.fillRect(...box(rect));
  context.globalAlpha = 1;
}

/**
 * @param {Rect} rect
 * @returns {[number, number, number, number]} x, y, width and height on the canvas
 */
function box(rect) {
  const { left, top, right, bottom } = scene.projection.place(rect);
  const [x, y] = [device(left), device(top)];
  return [x, y, Math.max(device(right) - x, 1), Math.max(device(bottom) - y, 1)];
}
