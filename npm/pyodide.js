#!/usr/bin/env node
// `ashlab-pyodide DIR` writes DIR/pyodide/, which a page needs to run a Python engine, from the installed `pyodide` package.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

const require = createRequire(import.meta.url);
const PINNED = require("./package.json").peerDependencies.pyodide;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(2);
}

function findPackage() {
  try {
    if (require("pyodide/package.json").version === PINNED) return dirname(require.resolve("pyodide/package.json"));
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "MODULE_NOT_FOUND") throw error;
  }
  return fail(`ashlab needs Pyodide ${PINNED}. Run: npm install --save-dev --save-exact pyodide@${PINNED}`);
}

const [site, ...extra] = process.argv.slice(2);
if (!site || site.startsWith("-") || extra.length > 0) fail("Usage: ashlab-pyodide DIR\nWrites Python for the page into DIR/pyodide/.");

const source = findPackage();
/** @param {string} name */
const read = (name) => readFileSync(join(source, name));
// Many hosts know no media type for .mjs, and compress only text.
const files = {
  "pyodide.js": read("pyodide.mjs"),
  "pyodide.asm.js": read("pyodide.asm.mjs"),
  "pyodide.asm.wasm.gz": gzipSync(read("pyodide.asm.wasm")),
  "python_stdlib.zip": read("python_stdlib.zip"),
  "pyodide-lock.json": read("pyodide-lock.json"),
  "NOTICE.txt": `Pyodide ${PINNED}, unmodified, under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide\nIt holds CPython, under the PSF licence: https://docs.python.org/3/license.html\n`,
};
const folder = join(site, "pyodide");
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
console.log(folder);
