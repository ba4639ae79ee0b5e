// The page's link: a long one is compressed by `src/input/packed_link.rs`, and unpacked here before a lab starts.
import { decodeBase64 } from "./files.js";
import { unescapedHash } from "./hash.js";

/** Past this many bytes a link or a file is not read. */
export const MOST_BYTES = 1 << 20;
/** The URL's fragment, and what it stands for. */
let unpacked = { hash: "", text: "" };
/** @type {string[]} What the fragment was before the last few writes. A reload may have begun at any of them. */
let recentHashes = [];

/** @param {BlobPart} data @param {DecompressionStream} codec @returns {Promise<Blob>} cut off once it is too long */
async function transform(data, codec) {
  const reader = new Blob([data]).stream().pipeThrough(codec).getReader();
  /** @type {BlobPart[]} */
  const parts = [];
  for (let size = 0, part; size <= MOST_BYTES && (part = (await reader.read()).value); size += part.length) parts.push(part);
  return new Blob(parts);
}

/** A `z` that will not unpack stays in the link, for the lab to name. */
export async function unpackLink() {
  const [{ hash }, written] = [location, unescapedHash()];
  // The link may have taken in the end of a sentence.
  const packed = /([#&])z=([\w-]*)[^&]*/.exec(written);
  if (!packed || unpacked.hash === hash) return;
  try {
    const bytes = decodeBase64(packed[2].replace(/-/g, "+").replace(/_/g, "/"));
    const text = await (await transform(bytes, new DecompressionStream("deflate"))).text();
    unpacked = { hash, text: written.replace(packed[0], () => packed[1] + text) };
  } catch (_error) {
    unpacked = { hash, text: hash };
  }
}

/** A change made just before a reload has not reached the URL, so it waits here. @param {string} [fragment] */
export function heldLink(fragment) {
  try {
    const held = JSON.parse(sessionStorage.getItem("ashlab.link") || "{}");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (fragment) return sessionStorage.setItem("ashlab.link", JSON.stringify({ hashes: [...recentHashes, location.hash], text: `#${fragment}` }));
    if (visit.type === "reload" && held.hashes.includes(location.hash)) unpacked = { hash: location.hash, text: held.text };
    else sessionStorage.removeItem("ashlab.link");
    addEventListener("hashchange", () => sessionStorage.removeItem("ashlab.link"), { once: true });
  } catch (_error) {
    // Without storage, the reload shows the URL's state.
  }
}

export const linkFragment = () => (unpacked.hash === location.hash && unpacked.text) || location.hash;

/** Call before each change of the URL's fragment. */
export function noteAddress() {
  recentHashes = [...recentHashes.slice(-3), location.hash];
}
