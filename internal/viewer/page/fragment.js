// Reads and writes the fields in the fragment of the page's address. backend/link.go says what they mean.

/** These fields need no value, and are on unless their value says no. */
const switches = ["follow", "play", "embed"];
export const knownFields = ["pattern", "data", "rule", "generation", "x", "y", "zoom", ...switches];

/**
 * Returns the fields of the present address, without the switches that are off.
 * @returns {Record<string, string>}
 */
export function readFragment() {
  const fields = [...new URLSearchParams(location.hash.slice(1).split("&").map(protectPlus).join("&"))];
  return Object.fromEntries(fields.filter(([name, value]) => !(switches.includes(name) && /^(0|false|no|off)$/i.test(value))));
}

/**
 * Keeps a + from being read as a space, since rules (T30+5,20) and counts (1e+3) are written with it.
 * Only in a pattern can it stand for one: in a name, or where a program has escaped the rest of the text.
 * @param {string} field
 */
function protectPlus(field) {
  return /^pattern=[^=]*$/.test(field) ? field : field.replaceAll("+", "%2B");
}

/**
 * Returns a fragment, without its #.
 * @param {Record<string, string>} fields
 */
export function writeFragment(fields) {
  return Object.entries(fields)
    .map(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : name))
    .join("&");
}

/** Whether the page is shown inside another, with only the board and the controls for playing. */
export const embedded = "embed" in readFragment();
