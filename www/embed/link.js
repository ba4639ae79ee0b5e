// The page's link: long ones are compressed, which only the browser's asynchronous streams can do.
import { decodeBase64 } from "./files.js";
import { unescapedHash } from "./hash.js";

/** Past this many characters a link is compressed. */
const LONG_LINK = 600;
/** Past this many bytes a link or a file is not read. */
export const MOST_BYTES = 1 << 20;
/** The URL's fragment, and what it stands for. */
let unpacked = { hash: "", text: "" };
/** @type {string[]} What the fragment was before the last few writes. A reload may have begun at any of them. */
let recentHashes = [];

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} codec @returns {Promise<Blob>} cut off once it is too long */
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

/** @param {string} fragment `v=1&lab=…&` and the rest @returns {Promise<string>} */
async function packLink(fragment) {
  const [version, lab, ...rest] = fragment.split("&");
  // These escapes are only there for the URL's sake, and would take a third of the room.
  const plain = rest.join("&").replace(/(%[89A-F][0-9A-F])+|%22|%7B|%7D/g, decodeURIComponent);
  const bytes = new Uint8Array(await (await transform(plain, new CompressionStream("deflate"))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${version}&${lab}&z=${base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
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

/** @param {string} fragment @param {(short: string) => void} done called at once for a short link */
export function shortenLink(fragment, done) {
  recentHashes = [...recentHashes.slice(-3), location.hash];
  if (fragment.length <= LONG_LINK) return done(fragment);
  packLink(fragment).then(done, () => done(fragment));
}
