// Converts between cells and pixels of the screen, for the picture that the backend last sent.

/** @import {WireRect, WireView} from "./protocol.js" */

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Rect */

/** Where a picture lies on the plane and on the screen. */
export class Projection {
  /** @param {WireView} view */
  constructor(view) {
    this.x = BigInt(view.x);
    this.y = BigInt(view.y);
    this.scale = view.scale;
    this.left = view.left;
    this.top = view.top;
    this.size = view.size;
  }

  /** The base-2 logarithm of a cell's side in pixels. */
  get zoom() {
    return Math.log2(this.size) - this.scale;
  }

  /** A cell's side in pixels. */
  get cellSize() {
    return this.size / 2 ** this.scale;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.left -= dx;
    this.top -= dy;
  }

  /**
   * @param {number} steps
   * @param {number} x
   * @param {number} y
   */
  magnify(steps, x, y) {
    const factor = 2 ** steps;
    this.left = x + (this.left - x) * factor;
    this.top = y + (this.top - y) * factor;
    this.size *= factor;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    const cells = (/** @type {number} */ pixels) => BigInt(Math.floor(pixels / this.size)) << BigInt(this.scale);
    return { x: this.x + cells(x - this.left), y: this.y + cells(y - this.top) };
  }

  /**
   * Returns a rectangle's edges in pixels. An edge far off the screen is moved to just outside any
   * screen, because a canvas cannot draw at huge coordinates.
   * @param {Rect} rect
   */
  place({ x, y, width, height }) {
    const edge = (/** @type {number} */ start, /** @type {bigint} */ cells) =>
      Math.min(Math.max(start + Number(cells >> BigInt(this.scale)) * this.size, -20), 20000);
    return {
      left: edge(this.left, x - this.x),
      top: edge(this.top, y - this.y),
      right: edge(this.left, x + width - this.x),
      bottom: edge(this.top, y + height - this.y),
    };
  }
}

/**
 * Returns the rectangle that has two cells at opposite corners.
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Rect}
 */
export function span(a, b) {
  const [left, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [top, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
}

/**
 * @param {Rect} rect
 * @param {Cell} cell
 */
export function contains(rect, { x, y }) {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/**
 * @param {WireRect} rect
 * @returns {Rect}
 */
export function parseRect({ x, y, width, height }) {
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) };
}

/** @param {Cell | Rect} place */
export function toWire(place) {
  return Object.fromEntries(Object.entries(place).map(([name, value]) => [name, String(value)]));
}
