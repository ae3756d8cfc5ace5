// Small preferences. A browser may refuse a page all storage, as it often does in another
// site's frame, and a preference then lasts only as long as the page.

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
export function preference(storage, name) {
  let value = "";
  try {
    value = window[storage].getItem(name) ?? "";
  } catch {}
  return {
    get: () => value,
    set(/** @type {string} */ chosen) {
      value = chosen;
      try {
        window[storage].setItem(name, chosen);
      } catch {}
    },
  };
}
