// Bundles www/ with esbuild.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { LANGUAGES, wording } from "./languages.mjs";

/** @typedef {import("./assets.mjs").Assets} Assets */

/** The oldest browsers that run a lab. */
const STYLE_TARGETS = ["chrome105", "firefox115", "safari16.4"];

/** The module that www/build.d.ts declares. @param {Assets} assets @param {string} packageFiles @returns {import("esbuild").Plugin} */
function buildModule(assets, packageFiles) {
  const values = { ASSETS: assets, ENGINE_WORKER: engineWorker.file, LANGUAGES, LOADER_WORDING: wording("loader"), SITE_WORDING: wording("site") };
  const lines = Object.entries(values).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
  const contents = [...lines, `export const PACKAGE_FILES = ${packageFiles};`].join("\n");
  return {
    name: "ashlab:build",
    setup(plugin) {
      plugin.onResolve({ filter: /^ashlab:build$/ }, ({ path }) => ({ path, namespace: "ashlab" }));
      plugin.onLoad({ filter: /./, namespace: "ashlab" }, () => ({ contents }));
    },
  };
}

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { outputFiles } = await build({ bundle: true, minify: true, charset: "utf8", ...options, write: false });
  return outputFiles[0].text;
}

const workerText = await bundle({ entryPoints: ["www/engine/worker.js"], format: "esm", target: "es2020", loader: { ".py": "text" } });
/** Only a page that names an engine fetches it. */
export const engineWorker = { file: `assets/engine/worker.${createHash("sha256").update(workerText).digest("hex").slice(0, 12)}.js`, text: workerText };

/** A browser that is too old for a lab must still parse the scripts, to say so. @type {import("esbuild").BuildOptions} */
const SCRIPT = { target: "es2018", supported: { "dynamic-import": true, "import-meta": true }, loader: { ".css": "text" } };

/** @param {Assets} assets */
export const bundleLoader = (assets) => bundle({ ...SCRIPT, entryPoints: ["www/embed.js"], format: "esm", plugins: [buildModule(assets, "null")] });

/** The loader for the npm package. The user's bundler finds only the files that are named in full. @param {Assets} assets @param {string[]} files */
export function bundlePackageLoader(assets, files) {
  const urls = files.map((name) => `${JSON.stringify(name)}: new URL(${JSON.stringify(`./${name}`)}, import.meta.url).href`);
  // Minifying would drop the comments that tell a bundler to leave an import alone.
  return bundle({ ...SCRIPT, entryPoints: ["www/embed.js"], format: "esm", minify: false, plugins: [buildModule(assets, `{ ${urls.join(", ")} }`)] });
}

/** The same, for a bundler that copies no file. @param {Assets} assets @param {Record<string, string>} dataUrls by each file's name */
export function bundleInlineLoader(assets, dataUrls) {
  // A bundler's default format may have no `import.meta`.
  const define = { "import.meta.url": "document.baseURI" };
  return bundle({ ...SCRIPT, entryPoints: ["www/embed.js"], format: "esm", minify: false, define, plugins: [buildModule(assets, JSON.stringify(dataUrls))] });
}

/** @param {Assets} assets */
export const bundlePageScript = (assets) => bundle({ ...SCRIPT, entryPoints: ["www/page.js"], format: "iife", plugins: [buildModule(assets, "null")] });

/** @param {string} generated rules to add to www/page.css */
export const bundleStyles = (generated) => bundle({ stdin: { contents: `@import "./page.css";\n${generated}`, resolveDir: "www", loader: "css" }, target: STYLE_TARGETS });
