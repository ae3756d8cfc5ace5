// Turns the server's shades into an image of one pixel a block.

export const image = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
const palette = new Uint32Array(256);
let pixels = new ImageData(1, 1);
/** @type {Uint8Array} */
let runs = new Uint8Array();
let stale = false;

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
  for (let at = 0; at < runs.length; ) {
    let pixel = view.getUint32(at, true);
    const end = at + 8 + view.getUint32(at + 4, true);
    for (at += 8; at < end; at++) out[pixel++] = palette[runs[at]];
  }
  if (image.width !== pixels.width || image.height !== pixels.height) {
    image.width = pixels.width;
    image.height = pixels.height;
  }
  context.putImageData(pixels, 0, 0);
}

/**
 * @param {number} column
 * @param {number} row
 */
export function isLit(column, row) {
  develop();
  return column >= 0 && column < pixels.width && pixels.data[(row * pixels.width + column) * 4 + 3] > 0;
}
