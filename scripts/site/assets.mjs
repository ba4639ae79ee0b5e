// Each wasm and its glue, under names that change with their content, so that a cache can never mix two builds.
import { build, transform } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** @typedef {Record<string, { glue: string, wasm: string }>} Assets The files of each wasm, by its name. */

/** Its plain files stay too: they are the documented JavaScript API. */
const PUBLIC_WASM = "ashlab";

/** @param {string} stem @returns {Assets[string]} */
const filesOf = (stem) => ({ glue: `assets/${stem}.js`, wasm: `assets/${stem}.wasm.gz` });

/** wasm-bindgen leaves a script that Rust imports in `snippets/`, and the glue must stay one file. @param {string} glue */
const inlineSnippets = (glue) => build({ entryPoints: [glue], outfile: glue, allowOverwrite: true, bundle: true, format: "esm", charset: "utf8" });

/**
 * The wasm is stored gzipped, since many hosts compress only text.
 * @param {string} site @param {boolean} isRelease @returns {Promise<Assets>}
 */
export async function hashWasm(site, isRelease) {
  mkdirSync(join(site, "assets"), { recursive: true });
  for (const file of readdirSync(site).filter((name) => name.endsWith("_bg.wasm"))) {
    const name = file.replace("_bg.wasm", "");
    await inlineSnippets(join(site, `${name}.js`));
    const wasm = readFileSync(join(site, file));
    const { code: glue } = await transform(readFileSync(join(site, `${name}.js`)), { minify: true, format: "esm", target: "es2020" });
    const hash = createHash("sha256").update(wasm).update(glue).digest("hex").slice(0, 12);
    const files = filesOf(`${name.replaceAll("_", "-")}.${hash}`);
    writeFileSync(join(site, files.glue), glue);
    writeFileSync(join(site, files.wasm), gzipSync(wasm, { level: isRelease ? 9 : 1 }));
    if (name !== PUBLIC_WASM) [file, `${name}.js`].forEach((plain) => rmSync(join(site, plain)));
  }
  rmSync(join(site, "snippets"), { recursive: true, force: true });
  return assetsIn(site);
}

/** @param {string} site @returns {Assets} */
export function assetsIn(site) {
  const stems = readdirSync(join(site, "assets")).filter((name) => name.endsWith(".js")).map((name) => name.slice(0, -".js".length));
  return Object.fromEntries(stems.sort().map((stem) => [stem.split(".")[0], filesOf(stem)]));
}

/** Every file below a folder of the site, by its path from the site's root. @param {string} site @param {string} folder */
export function filesBelow(site, folder) {
  const entries = readdirSync(join(site, folder), { recursive: true, encoding: "utf8" });
  const paths = entries.map((entry) => join(folder, entry).replaceAll("\\", "/"));
  return paths.filter((path) => statSync(join(site, path)).isFile()).sort();
}
