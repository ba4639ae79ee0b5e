/**
 * Reads a key, after setting it if a value is given. Storage can be denied; a choice then lasts as long as the page.
 * @param {"localStorage" | "sessionStorage"} area @param {string} key @param {string} [value]
 */
export function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(`ashlab.${key}`, value);
    return window[area].getItem(`ashlab.${key}`);
  } catch (_error) {
    return null;
  }
}
