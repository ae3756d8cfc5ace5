// Shortens numbers further than the backend's labels do, for controls that have little room.

import { embedded } from "./fragment.js";

/** Matches a window whose dock is narrow. The sizes repeat those in layout.css. */
const cramped = matchMedia("(width < 860px), (height < 480px)");

/** @param {string} digits */
const exponential = (digits) => `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;

/** @param {bigint} count */
export function short(count) {
  return count < 1e9 ? count.toLocaleString("en") : exponential(String(count));
}

/**
 * Shortens one of the backend's labels where the dock has no room for it.
 * @param {string} label
 */
export function fitted(label) {
  return (cramped.matches || embedded) && /^[\d,]{10,}$/.test(label) ? exponential(label.replaceAll(",", "")) : label;
}
