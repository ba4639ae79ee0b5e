// Where the site's files are: beside this script, inside the single file, or wherever a bundler put them.
import { PACKAGE_FILES } from "ashlab:build";

export const loaderUrl = new URL(import.meta.url);
const bundleTag = typeof document === "object" ? document.getElementById("ashlab-files") : null;
/** @type {Record<string, string> | null} The single-file build carries the site's files as data: URLs. */
export const bundle = bundleTag && JSON.parse(bundleTag.textContent || "{}");

/** @param {string} text */
const decodeBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** The URL of each file, unless they are hosted beside this script. */
export const listed = bundle || PACKAGE_FILES;

/** @param {string} name @returns {string} empty for a file that this build does not have */
export function locate(name) {
  if (!listed) return new URL(name, loaderUrl).href;
  if (!listed[name]) return bundle && name === "index.html" ? location.href.split("#")[0] : "";
  // Browsers refuse to open a data: URL as a page.
  if (listed[name].startsWith("data:text/html")) {
    listed[name] = URL.createObjectURL(new Blob([decodeBase64(listed[name].split(",")[1])], { type: "text/html" }));
  }
  return listed[name];
}

/** @param {string} url @param {RequestCache} cache @returns {Promise<Uint8Array<ArrayBuffer> | number>} the bytes, or the status of a failure */
export async function download(url, cache) {
  try {
    const response = await fetch(url, { cache });
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : response.status;
  } catch (_error) {
    return 0;
  }
}

/** @type {Map<string, ReturnType<typeof download>>} */
const authorFiles = new Map();

/** A spec, a config or lessons. Labs that name the same one share its download. @param {string} url */
export async function authorFile(url) {
  // An author's edit to a config must show on the next load.
  authorFiles.set(url, authorFiles.get(url) || download(url, "no-cache"));
  const fetched = await authorFiles.get(url);
  if (typeof fetched === "number") authorFiles.delete(url);
  return fetched;
}

/** Only the wasm knows a lab's presets. The playground names those of its first lab, so that they download alongside it. */
export function fetchFirstFiles() {
  const tag = document.querySelector('meta[name="ashlab-first-files"]');
  if (tag instanceof HTMLMetaElement) tag.content.split(" ").forEach((name) => authorFile(locate(name)));
}

/**
 * What an element's relative URLs start from. mdBook's print page joins every chapter at the book's root, with a page
 * break between them, so there it is the chapter's own address in the table of contents.
 * @param {Element} host
 */
export function baseOf(host) {
  if (!/\/print(\.html)?$/.test(location.pathname)) return document.baseURI;
  const breaks = Array.from(document.querySelectorAll('main > div[style*="break-before"]'));
  const chapters = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('ol.chapter a[href]:not([href*="#"])'));
  const chapter = chapters[breaks.filter((one) => one.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING).length];
  return chapter ? chapter.href : document.baseURI;
}

/** @param {Element} host @param {string} url as one of its attributes has it */
export const resolve = (host, url) => new URL(url, baseOf(host)).href;
