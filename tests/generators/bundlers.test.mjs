// `import "ashlab/element"` from the npm tarball, in each real bundler.
import { build as esbuild } from "esbuild";
import MarkdownIt from "markdown-it";
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { build as vite, createServer } from "vite";
import { ROOT, serve } from "../support/server.mjs";
import { emptyFolder, expectLiveChapter, packed, run, TOOLS } from "./support.mjs";

const SAMPLE = join(ROOT, "examples/chapter");
const chapter = new MarkdownIt({ html: true }).render(readFileSync(join(SAMPLE, "index.md"), "utf8"));
const pageWith = (script) => `<!doctype html><html lang="en"><meta charset="utf-8">${script}${chapter}`;

const folder = emptyFolder();
writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
run(folder, ["npm", "install", "--offline", "--no-audit", packed(".tgz")]);
writeFileSync(join(folder, "main.js"), 'import "ashlab/element";');
writeFileSync(join(folder, "index.html"), pageWith('<script type="module" src="main.js"></script>'));
cpSync(join(SAMPLE, "above.jinja"), join(folder, "public/above.jinja"));

/** Serves nothing but what the bundler wrote, with the page and its template. */
async function expectBuilt(context, output, script) {
  const site = await serve({ "/app/": join(folder, output) });
  context.after(site.close);
  if (script) site.files["/app/index.html"] = pageWith(script);
  site.files["/app/above.jinja"] = readFileSync(join(SAMPLE, "above.jinja"));
  await (await expectLiveChapter(`${site.origin}/app/`)).close();
}

const VITE = { root: folder, logLevel: "error", configFile: false };

test("Vite's dev server", async (context) => {
  const server = await (await createServer({ ...VITE, server: { host: "127.0.0.1", port: 0 } })).listen();
  context.after(() => server.close());
  await (await expectLiveChapter(server.resolvedUrls.local[0])).close();
});

test("Vite's build", async (context) => {
  await vite({ ...VITE, base: "./" });
  await expectBuilt(context, "dist");
});

test("webpack", async (context) => {
  const webpack = promisify(createRequire(join(TOOLS, "package.json"))("webpack"));
  const stats = await webpack({ mode: "production", context: folder, entry: "./main.js", output: { path: join(folder, "webpack") }, performance: false });
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings], []);
  await expectBuilt(context, "webpack", '<script defer src="main.js"></script>');
});

test("esbuild", async (context) => {
  const { warnings } = await esbuild({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, outdir: "esbuild" });
  assert.deepEqual(warnings, []);
  await expectBuilt(context, "esbuild", '<script defer src="main.js"></script>');
});
