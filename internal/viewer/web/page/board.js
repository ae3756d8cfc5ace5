// Paints the scene on the canvas, at most once a screen refresh.

import { canvas } from "./dom.js";
import * as picture from "./picture.js";
import { span } from "./projection.js";
import { cursorCell, scene } from "./scene.js";

/** @import {Rect} from "./projection.js" */

const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const colors = { cell: "", paper: "", line: "", accent: "" };
/** From this cell size on there are grid lines, and a cell can be pointed at. */
export const largeCell = 5;
let requested = false;

export function repaint() {
  if (!requested) requestAnimationFrame(paint);
  requested = true;
}

/** Takes the colours from the style sheet, where #board names them. */
export function restyle() {
  const style = getComputedStyle(canvas);
  colors.cell = style.color;
  colors.paper = style.backgroundColor;
  colors.line = style.borderTopColor;
  colors.accent = style.caretColor;
  picture.recolor((style.color.match(/[\d.]+/g) ?? []).map(Number));
  repaint();
}

const device = (/** @type {number} */ pixels) => Math.round(pixels * devicePixelRatio);

function paint() {
  requested = false;
  if (canvas.width !== device(innerWidth) || canvas.height !== device(innerHeight)) {
    canvas.width = device(innerWidth);
    canvas.height = device(innerHeight);
  }
  context.fillStyle = colors.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  paintCells();
  const large = scene.projection.cellSize >= largeCell;
  if (large) paintLines();
  if (scene.grid) paintBeyond(scene.grid);
  const selection = scene.draft ?? scene.selection;
  if (selection) outline(selection, 0.14);
  if (large && scene.cursor && !scene.draft) outline(span(cursorCell(), cursorCell()), 0);
}

function paintCells() {
  const { left, top, size } = scene.projection;
  const side = size * devicePixelRatio;
  picture.develop();
  // Small blocks of uneven width would shimmer.
  context.imageSmoothingEnabled = side < 4 && Math.abs(side - Math.round(side)) > 0.01;
  const { x, y, width, height } = picture.lit;
  if (width > 0 && height > 0) {
    const [across, down] = [width * side, height * side];
    context.drawImage(picture.image, x, y, width, height, device(left) + x * side, device(top) + y * side, across, down);
  }
  for (const { alive, cells } of scene.strokes) {
    context.fillStyle = alive ? colors.cell : colors.paper;
    for (const cell of cells) context.fillRect(...box(span(cell, cell)));
  }
}

function paintLines() {
  const { left, top, cellSize } = scene.projection;
  const side = cellSize * devicePixelRatio;
  const thickness = Math.max(Math.floor(devicePixelRatio), 1);
  context.fillStyle = colors.line;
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
function paintBeyond(grid) {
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
 * @param {number} tint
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
