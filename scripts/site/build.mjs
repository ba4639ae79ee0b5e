// Trunk's post-build hook. It finishes the site that Trunk has staged.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashWasm } from "./assets.mjs";
import { buildChapters } from "./chapters.mjs";
import { DOC_PAGES, docPage } from "./docs.mjs";
import { languageCss } from "./languages.mjs";
import { framePage, pagesByName } from "./page.mjs";
import { bundleLoader, bundlePageScript, bundleStyles, engineWorker } from "./scripts.mjs";
import { singleFile } from "./single-file.mjs";
import { buildWasm, optimizeWasm, renameWasm } from "./wasm.mjs";

const site = process.env.TRUNK_STAGING_DIR ?? "";
if (!site) throw new Error("Trunk runs this hook. Use `make dist`.");
/** @param {string} name */
const read = (name) => readFileSync(join(site, name), "utf8");
/** @param {string} name @param {string} text */
const write = (name, text) => writeFileSync(join(site, name), text);

const isRelease = process.env.TRUNK_PROFILE === "release";
renameWasm(site, "ashlab-wasm-whole", "ashlab");
// The loader does without these, and a debug build is for a quick look.
if (isRelease) {
  buildWasm(site, { name: "ashlab_loops", crate: "ashlab-wasm-loops", features: "loops-only" });
  buildWasm(site, { name: "ashlab_chapters", crate: "ashlab-wasm-chapters" });
  optimizeWasm(site);
}
const assets = await hashWasm(site, isRelease);
write("embed.js", await bundleLoader(assets));
mkdirSync(dirname(join(site, engineWorker.file)), { recursive: true });
write(engineWorker.file, engineWorker.text);
write("page.js", await bundlePageScript(assets));

const chapters = buildChapters();
write("page.css", await bundleStyles(languageCss() + chapters.css));
for (const [name, html] of pagesByName(read("index.html"), chapters)) write(name, html);
write("frame.html", framePage(read("frame.html")));

mkdirSync(join(site, "docs"), { recursive: true });
for (const page of DOC_PAGES) write(page.file, docPage(page, '<link rel="icon" href="../icon.svg"><link rel="stylesheet" href="../page.css">'));
// Without it, Node takes ashlab.js for CommonJS.
write("package.json", '{ "type": "module" }\n');
write("ashlab.html", singleFile(site, assets));
