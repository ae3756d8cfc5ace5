// Shows the backend's picture of the cells. The picture has one byte for each block, which is one
// cell or, zoomed out, a square of cells. The byte is a state, or a shade that tells how many cells live.
// This file colors the bytes into a canvas of one pixel for each block, which the browser stretches to the
// screen. Without a GPU each pixel takes time, so the canvas is opaque and covers only the part that has cells.

import { byId } from "./dom.js";

/** @import {Projection} from "./projection.js" */
/** @import {WireView} from "./protocol.js" */

const image = byId("cells", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d", { alpha: false }));
const palette = new Uint32Array(256);
/** @type {number[][]} the red, green and blue of each state */
let colors = [];
/** The image grows in steps of so many blocks, so that it is seldom allocated again. */
const grain = 32;
/** @type {{runs: DataView, width: number, height: number, firstShade: number}} */
let picture = { runs: new DataView(new ArrayBuffer(0)), width: 1, height: 1, firstShade: 1 };
let stale = true;
let pixels = new ImageData(1, 1);
/** Where in the picture the image begins. */
let corner = { x: 0, y: 0 };

/**
 * Stores a new picture. It is colored only when it is next shown.
 * @param {Uint8Array} runs see appendRuns in backend/picture.go
 * @param {WireView} view
 */
export function receive(runs, { width, height, firstShade }) {
  picture = { runs: new DataView(runs.buffer, runs.byteOffset, runs.length), width, height, firstShade };
  stale = true;
}

export const isBlank = () => picture.runs.byteLength === 0;

/** @param {string[]} states the color of each, as in "rgb(0, 255, 0)" */
export function recolor(states) {
  colors = states.map((color) => (color.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number));
  stale = true;
}

function fillPalette() {
  const [dead, live] = colors;
  const bytes = new Uint8ClampedArray(palette.buffer).fill(255);
  for (let value = 0; value < 256; value++) {
    const state = value < picture.firstShade ? colors[value] : undefined;
    bytes.set(state ?? dead.map((from, i) => from + ((live[i] - from) * value) / 255), value * 4);
  }
}

/**
 * Brings the image up to date and moves it to its place on the screen.
 * @param {Projection} projection
 */
export function position({ left, top, size }) {
  updateImage();
  const side = size * devicePixelRatio;
  const place = (/** @type {number} */ start, /** @type {number} */ blocks) =>
    Math.round(start * devicePixelRatio) / devicePixelRatio + blocks * size;
  image.style.transform = `matrix(${size}, 0, 0, ${size}, ${place(left, corner.x)}, ${place(top, corner.y)})`;
  // Small blocks that are not a whole number of pixels wide would shimmer unless they are smoothed.
  image.classList.toggle("smooth", side < 4 && Math.abs(side - Math.round(side)) > 0.01);
}

/**
 * Returns the state of one of the picture's blocks.
 * @param {number} column
 * @param {number} row
 */
export function stateAt(column, row) {
  let value = 0;
  eachRun((firstColumn, firstRow, at, length) => {
    const offset = (row - firstRow) * picture.width + column - firstColumn;
    if (offset >= 0 && offset < length) value = picture.runs.getUint8(at + offset);
  });
  return value < picture.firstShade ? value : 1;
}

function updateImage() {
  if (!stale) return;
  stale = false;
  fillPalette();
  const { x, y, width, height } = litPart();
  corner = { x, y };
  if (pixels.width !== width || pixels.height !== height) {
    pixels = new ImageData(width, height);
    Object.assign(image, { width, height });
  }
  const out = new Uint32Array(pixels.data.buffer).fill(palette[0]);
  eachRun((column, row, at, length) => colorRun(out, (row - y) * width + column - x, picture.runs, at, length));
  context.putImageData(pixels, 0, 0);
}

/**
 * Writes the colors of a run into the image.
 * @param {Uint32Array} out
 * @param {number} to
 * @param {DataView} values
 * @param {number} from
 * @param {number} length
 */
function colorRun(out, to, values, from, length) {
  const table = palette;
  let i = 0;
  // Reading four values at once is faster than reading them one by one.
  for (; i + 4 <= length; i += 4) {
    const four = values.getInt32(from + i, true);
    out[to + i] = table[four & 255];
    out[to + i + 1] = table[(four >> 8) & 255];
    out[to + i + 2] = table[(four >> 16) & 255];
    out[to + i + 3] = table[four >>> 24];
  }
  for (; i < length; i++) out[to + i] = table[values.getUint8(from + i)];
}

/** Returns a rectangle that holds every run. It has the picture's whole width if a run passes the end of a row. */
function litPart() {
  if (isBlank()) return { x: 0, y: 0, width: 1, height: 1 };
  const { width, height } = picture;
  let [left, top, right, bottom] = [width, height, 0, 0];
  eachRun((column, row, _, length) => {
    left = column + length > width ? 0 : Math.min(left, column);
    right = Math.max(right, column + length);
    top = Math.min(top, row);
    bottom = row + Math.ceil((column + length) / width);
  });
  // The rectangle has a margin of one block, since smoothing spreads a pixel into its empty neighbors.
  const [x, y] = [left, top].map((start) => Math.max(Math.floor((start - 1) / grain) * grain, 0));
  const [endX, endY] = [right, bottom].map((end) => Math.ceil((end + 1) / grain) * grain);
  return { x, y, width: Math.min(endX, width) - x, height: Math.min(endY, height) - y };
}

/** @param {(column: number, row: number, at: number, length: number) => void} visit is told where each run's values are */
function eachRun(visit) {
  const { runs, width } = picture;
  for (let at = 0; at < runs.byteLength; ) {
    const first = runs.getUint32(at, true);
    const length = runs.getUint32(at + 4, true);
    visit(first % width, Math.floor(first / width), at + 8, length);
    at += 8 + length;
  }
}
