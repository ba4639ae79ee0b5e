// Packs dist/ into packages/: a zip of the site, and an npm tarball.
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";

const STAGE = "target/npm";
/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");
const version = text("Cargo.toml").match(/^version = "(.+)"/m)?.[1];
const site = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((name) => statSync(`dist/${name}`).isFile());

for (const folder of ["packages", STAGE]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
const entries = site.map((name) => [`ashlab/${name}`, readFileSync(`dist/${name}`)]);
writeFileSync(`packages/ashlab-site-${version}.zip`, zipSync(Object.fromEntries(entries)));

const carried = site.filter((name) => /^(ashlab\.js|ashlab_bg\.wasm|config\/|docs\/)/.test(name));
carried.forEach((name) => cpSync(`dist/${name}`, `${STAGE}/${name}`));
// A bundler moves each file on its own, so a page cannot refer to another.
for (const page of carried.filter((name) => name.endsWith(".html"))) {
  writeFileSync(`${STAGE}/${page}`, text(`dist/${page}`).replace(/(<link [^>]*>)+/, () => `<style>${text("dist/page.css")}</style>`));
}
cpSync("npm", STAGE, { recursive: true });
["LICENSE", "README.md"].forEach((name) => cpSync(name, `${STAGE}/${name}`));
writeFileSync(`${STAGE}/package.json`, JSON.stringify({ ...JSON.parse(text("npm/package.json")), version }, null, 2));

// A bundler finds only the files that are named in full.
const urls = carried.map((name) => `"${name}": new URL("./${name}", import.meta.url).href`);
const [before, after] = text("dist/embed.js").split("const packaged = null;");
if (after === undefined) throw new Error("embed.js has no place for the package's files");
writeFileSync(`${STAGE}/element.js`, `${before}const packaged = {\n${urls.join(",\n")}\n};${after}`);
execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", "../../packages"], { cwd: STAGE, stdio: "inherit" });
