// The page's fragment, for the wasm. A change made just before a reload has not reached the URL, so it is kept in session storage.

const STORAGE_KEY = "ashlab.link";

/** A fragment of the URL, and the later one that a reload cut off. */
let recovered = { hash: "", fragment: "" };
/** @type {string[]} What the fragment was before the last few writes. A reload may have begun at any of them. */
let recentHashes = [];

/** Call as the page is left. @param {string} fragment what the URL should have, without the `#` */
export function saveUnwrittenLink(fragment) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ hashes: [...recentHashes, location.hash], text: `#${fragment}` }));
  } catch (_error) {
    // Without storage, the reload shows the URL's state.
  }
}

/** Call once, before any lab starts. */
export function recoverUnwrittenLink() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY) || '{ "hashes": [] }');
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit.type === "reload" && saved.hashes.includes(location.hash)) recovered = { hash: location.hash, fragment: saved.text };
    else sessionStorage.removeItem(STORAGE_KEY);
    addEventListener("hashchange", () => sessionStorage.removeItem(STORAGE_KEY), { once: true });
  } catch (_error) {
    // As above.
  }
}

export const linkFragment = () => (recovered.hash === location.hash && recovered.fragment) || location.hash;

/** Call before each change of the URL's fragment. */
export function noteAddress() {
  recentHashes = [...recentHashes.slice(-3), location.hash];
}
