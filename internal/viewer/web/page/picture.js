// Turns the server's shades into an image of one pixel a block.

export const image = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
const palette = new Uint32Array(256);
let pixels = new ImageData(1, 1);
/** @type {Uint8Array} */
let runs = new Uint8Array();
let stale = false;
/** The part of the image that holds all that is lit. Without a GPU, stretching the rest would take most of a frame. */
export const lit = { x: 0, y: 0, width: 0, height: 0 };

/**
 * Keeps a picture until it is needed. See appendRuns in picture.go for its form.
 * @param {Uint8Array} encoded
 * @param {number} width
 * @param {number} height
 */
export function receive(encoded, width, height) {
  if (pixels.width !== width || pixels.height !== height) pixels = new ImageData(width, height);
  runs = encoded;
  stale = true;
}

/** @param {number[]} rgb the colour of a live cell; a shade is its opacity */
export function recolor([red, green, blue]) {
  const bytes = new Uint8Array(palette.buffer);
  for (let shade = 1; shade < 256; shade++) bytes.set([red, green, blue, shade], shade * 4);
  stale = true;
}

/** Brings the image up to date. */
export function develop() {
  if (!stale) return;
  stale = false;
  const out = new Uint32Array(pixels.data.buffer).fill(0);
  const view = new DataView(runs.buffer, runs.byteOffset, runs.length);
  const { width, height } = pixels;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = 0; at < runs.length; ) {
    let pixel = view.getUint32(at, true);
    const length = view.getUint32(at + 4, true);
    const column = pixel % width;
    left = column + length > width ? 0 : Math.min(left, column);
    right = Math.max(right, column + length);
    top = Math.min(top, Math.floor(pixel / width));
    bottom = Math.ceil((pixel + length) / width);
    const end = at + 8 + length;
    for (at += 8; at < end; at++) out[pixel++] = palette[runs[at]];
  }
  if (image.width !== width || image.height !== height) Object.assign(image, { width, height });
  // Smoothing spreads a pixel into its empty neighbours.
  const [x, y] = [Math.max(left - 1, 0), Math.max(top - 1, 0)];
  Object.assign(lit, { x, y, width: Math.min(right + 1, width) - x, height: Math.min(bottom + 1, height) - y });
  context.clearRect(0, 0, width, height);
  if (runs.length > 0) context.putImageData(pixels, 0, 0, x, y, lit.width, lit.height);
}

/**
 * @param {number} column
 * @param {number} row
 */
export function isLit(column, row) {
  develop();
  return column >= 0 && column < pixels.width && pixels.data[(row * pixels.width + column) * 4 + 3] > 0;
}
