// Leaves each wasm module in the site, as NAME_bg.wasm with its glue NAME.js.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILD = "build --locked --target wasm32-unknown-unknown --message-format json-render-diagnostics".split(" ");

/** @param {string} program @param {string[]} args */
const run = (program, args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26, stdio: ["ignore", "pipe", "inherit"] });

/**
 * @param {string} site
 * @param {{ name: string, crate: string, features?: string }} module
 */
export function buildWasm(site, { name, crate, features = "" }) {
  const output = run("cargo", [...BUILD, "--package", crate, "--features", features, "--release"]);
  const messages = output.trim().split("\n").map((line) => JSON.parse(line));
  const linked = messages.flatMap((message) => message.filenames ?? []).findLast((file) => file.endsWith(".wasm"));
  run("wasm-bindgen", ["--target", "web", "--no-typescript", "--out-dir", site, "--out-name", name, linked]);
}

/**
 * -Oz gives a smaller file, but a larger gzip, and its inlining slows a grid's inner loop by half.
 * Sorting by name puts similar functions within reach of gzip's window.
 * @param {string} site
 */
export function optimizeWasm(site) {
  for (const file of readdirSync(site).filter((name) => name.endsWith("_bg.wasm"))) {
    run("wasm-opt", ["-O1", "--reorder-functions-by-name", join(site, file), "--output", join(site, file)]);
  }
}

/** Trunk names its wasm after the crate. @param {string} site @param {string} crate @param {string} name */
export function renameWasm(site, crate, name) {
  const glue = readFileSync(join(site, `${crate}.js`), "utf8");
  writeFileSync(join(site, `${name}.js`), glue.replace(/[\w-]+_bg\.wasm/g, `${name}_bg.wasm`));
  rmSync(join(site, `${crate}.js`));
  renameSync(join(site, `${crate}_bg.wasm`), join(site, `${name}_bg.wasm`));
}
