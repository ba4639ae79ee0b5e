// The playground with everything inline, since a page opened from file:// can fetch nothing.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { filesBelow } from "./assets.mjs";
import { DOC_PAGES, docPage } from "./docs.mjs";

/** crates/classroom looks for this exact text. */
const FILES_TAG = '<script type="application/json" id="ashlab-files">';
/** These wasm modules are parts of the whole one, and only save download time. */
export const SUBSETS = ["ashlab-loops", "ashlab-chapters"];
/** @type {Record<string, string>} */
const MEDIA_TYPES = { ".js": "text/javascript", ".json": "application/json", ".html": "text/html", ".svg": "image/svg+xml", ".gz": "application/gzip" };

/** @param {string} name @param {string | Buffer} content */
export const dataUrl = (name, content) => `data:${MEDIA_TYPES[extname(name)] ?? "text/plain"};base64,${Buffer.from(content).toString("base64")}`;

/** @param {string} text @param {string} old @param {string} replacement */
function replaceOnce(text, old, replacement) {
  const pieces = text.split(old);
  if (pieces.length !== 2) throw new Error(`expected \`${old}\` once, and found it ${pieces.length - 1} times`);
  return pieces.join(replacement);
}

/** @param {string} site @param {import("./assets.mjs").Assets} assets */
export function singleFile(site, assets) {
  /** @param {string} name */
  const read = (name) => readFileSync(join(site, name));
  const style = `<style>${read("page.css")}</style>`;
  const wasmFiles = Object.entries(assets).flatMap(([name, files]) => (SUBSETS.includes(name) ? [] : Object.values(files)));
  const files = Object.fromEntries([
    ...[...wasmFiles, ...filesBelow(site, "config")].map((name) => [name, dataUrl(name, read(name))]),
    ...DOC_PAGES.map((page) => [page.file, dataUrl(page.file, docPage(page, style))]),
  ]);
  const inlined = [
    ['"icon.svg"', `"${dataUrl("icon.svg", read("icon.svg"))}"`],
    ['<link rel="stylesheet" href="page.css" />', style],
    ['<script src="page.js"></script>', `${FILES_TAG}</script><script>${read("page.js")}</script>`],
    ['<script type="module" src="embed.js"></script>', `<script type="module">${read("embed.js")}</script>`],
  ];
  // The other languages' pages are not beside it.
  const hosted = read("index.html").toString().replace(/<a hreflang=.*?<\/a>/g, "");
  const shell = inlined.reduce((page, [tag, inline]) => replaceOnce(page, tag, inline), hosted);
  // From this and its other files, the page can write itself again with a teacher's lessons inside.
  files["shell.txt"] = dataUrl("shell.txt", shell);
  return replaceOnce(shell, FILES_TAG, FILES_TAG + JSON.stringify(files));
}
