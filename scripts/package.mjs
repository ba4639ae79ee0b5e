// Packs dist/ into packages/: a zip of the site, a zip of Python for it, and an npm tarball.
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { assetsIn, filesBelow } from "./site/assets.mjs";
import { DOC_PAGES, docPage } from "./site/docs.mjs";
import { bundleInlineLoader, bundlePackageLoader } from "./site/scripts.mjs";
import { dataUrl, SUBSETS } from "./site/single-file.mjs";

const STAGE = "target/npm";
const PYTHON = "target/python";
/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");
const version = text("Cargo.toml").match(/^version = "(.+)"/m)?.[1];

for (const folder of ["packages", STAGE, PYTHON]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

/** Each zip unpacks into `ashlab/`. @param {string} folder @param {string} name */
function writeZip(folder, name) {
  const entries = filesBelow(folder, ".").map((file) => [`ashlab/${file}`, readFileSync(`${folder}/${file}`)]);
  writeFileSync(`packages/${name}-${version}.zip`, zipSync(Object.fromEntries(entries)));
}

writeZip("dist", "ashlab-site");
execFileSync(process.execPath, ["npm/pyodide.js", PYTHON]);
writeZip(PYTHON, "ashlab-python");

const elementFiles = ["assets", "config", "docs"].flatMap((folder) => filesBelow("dist", folder));
[...elementFiles, "ashlab.js", "ashlab_bg.wasm"].forEach((name) => cpSync(`dist/${name}`, `${STAGE}/${name}`));
// A bundler moves each file on its own, so a page cannot refer to another.
DOC_PAGES.forEach((page) => writeFileSync(`${STAGE}/${page.file}`, docPage(page, `<style>${text("dist/page.css")}</style>`)));
writeFileSync(`${STAGE}/element.js`, await bundlePackageLoader(assetsIn("dist"), elementFiles));
// Vite and webpack set the export conditions that lead to element.js. Other bundlers do not follow its URLs.
/** The smaller builds of the labs only save download time. @param {string} name */
const isInlined = (name) => !SUBSETS.some((subset) => name.includes(subset));
const inlineAssets = Object.fromEntries(Object.entries(assetsIn("dist")).filter(([name]) => isInlined(name)));
const inlineFiles = elementFiles.filter(isInlined);
const dataUrls = Object.fromEntries(inlineFiles.map((name) => [name, dataUrl(name, readFileSync(`${STAGE}/${name}`))]));
writeFileSync(`${STAGE}/element-inline.js`, await bundleInlineLoader(inlineAssets, dataUrls));
cpSync("npm", STAGE, { recursive: true });
["LICENSE", "README.md"].forEach((name) => cpSync(name, `${STAGE}/${name}`));
writeFileSync(`${STAGE}/package.json`, JSON.stringify({ ...JSON.parse(text("npm/package.json")), version }, null, 2));
execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", "../../packages"], { cwd: STAGE, stdio: "inherit" });
