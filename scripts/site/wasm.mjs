// Leaves each wasm module in the site, as NAME_bg.wasm with its glue NAME.js.
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILD = "build --locked --target wasm32-unknown-unknown --message-format json-render-diagnostics".split(" ");

/** @param {string} program @param {string[]} args */
const run = (program, args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26, stdio: ["ignore", "pipe", "inherit"] });

/**
 * @param {string} site
 * @param {{ name: string, crate: string, features?: string, isRelease: boolean }} module
 */
export function buildWasm(site, { name, crate, features = "", isRelease }) {
  const output = run("cargo", [...BUILD, "--package", crate, "--features", features, "--profile", isRelease ? "release" : "dev"]);
  const messages = output.trim().split("\n").map((line) => JSON.parse(line));
  const linked = messages.flatMap((message) => message.filenames ?? []).findLast((file) => file.endsWith(".wasm"));
  run("wasm-bindgen", ["--target", "web", "--no-typescript", "--out-dir", site, "--out-name", name, linked]);
  const wasm = join(site, `${name}_bg.wasm`);
  // -Oz gives a smaller file, but a larger gzip. Sorting by name puts similar functions within reach of gzip's window.
  if (isRelease) run("wasm-opt", ["-O1", "--reorder-functions-by-name", wasm, "--output", wasm]);
}

/** Trunk names its wasm after the crate. @param {string} site @param {string} crate @param {string} name */
export function renameWasm(site, crate, name) {
  const glue = readFileSync(join(site, `${crate}.js`), "utf8");
  writeFileSync(join(site, `${name}.js`), glue.replace(/[\w-]+_bg\.wasm/g, `${name}_bg.wasm`));
  rmSync(join(site, `${crate}.js`));
  renameSync(join(site, `${crate}_bg.wasm`), join(site, `${name}_bg.wasm`));
}
