// Each package, installed outside the checkout as a user would.
import { chromium, expect } from "@playwright/test";
import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { launchOptions } from "../support/chromium.mjs";
import { scratch } from "../support/cli.mjs";
import { ROOT, serve } from "../support/server.mjs";

const folder = scratch();
const browser = await chromium.launch(launchOptions);
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(join(folder, name), text);
const packed = (pattern) => join(ROOT, "packages", readdirSync(join(ROOT, "packages")).find((name) => pattern.test(name)));

async function expectRegion(url) {
  const page = await browser.newPage({ locale: "en-US" });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && !message.location().url.endsWith("favicon.ico") && errors.push(message.text()));
  await page.goto(url);
  const lab = page.locator('ash-lab[lab="region"]');
  await expect(lab.locator(".verdict")).toContainText("area is 54", { timeout: 30_000 });
  // On our own page the lab is folded under its chapter.
  await lab.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
  await lab.locator('select[name="freshSeeds"]').selectOption("100000");
  await expect(lab).toHaveAttribute("state", "ready", { timeout: 30_000 });
  assert.deepEqual([errors, page.workers().length > 0], [[], true]);
  await page.close();
}

test("the zip is the whole site", async (context) => {
  const site = await serve({});
  context.after(site.close);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(packed(/-site-.*zip$/))))) site.files[`/${name}`] = bytes;
  await expectRegion(`${site.origin}/ashlab/`);
});

test("the tarball runs in Node and type-checks", () => {
  write("package.json", '{ "type": "module", "private": true }');
  run("npm", "install", "--offline", "--no-audit", packed(/tgz$/));
  const source = `import { region_scan } from "ashlab";
    import spec from "ashlab/config/play_spec.json" with { type: "json" };
    import config from "ashlab/config/gd_play_15_2_region.json" with { type: "json" };
    console.log(region_scan(spec, config).refinedArea.toFixed());`;
  write("area.js", source);
  assert.equal(run("node", "area.js"), "54\n");

  assert.equal(run("node", "--input-type=module", "--eval", 'import "ashlab/element"; console.log("imported")'), "imported\n");

  const check = (text) => write("area.ts", text) ?? run(join(ROOT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "area.ts");
  check(`${source}\nimport "ashlab/element";\ndocument.querySelector("ash-lab")?.report;`);
  assert.throws(() => check(source.replace("refinedArea", "area")), { stdout: /'area' does not exist/ });
});

test("Python is in neither the site's zip nor the tarball, and comes from its own zip or from npm", () => {
  const names = (pattern) => Object.keys(unzipSync(readFileSync(packed(pattern))));
  assert.deepEqual(names(/-site-.*zip$/).filter((name) => name.includes("pyodide")), []);
  assert.throws(() => run("npx", "--no", "ashlab-pyodide", "public"), { stderr: /npm install .*pyodide@\d/ });

  cpSync(join(ROOT, "node_modules/pyodide"), join(folder, "node_modules/pyodide"), { recursive: true });
  run("npx", "--no", "ashlab-pyodide", "public");
  assert.deepEqual(readdirSync(join(folder, "public/pyodide")).map((name) => `ashlab/pyodide/${name}`).sort(), names(/-python-.*zip$/));
});

test("the tarball shows a lab in a Vite page, served and built", async (context) => {
  write("index.html", '<!doctype html><script type="module" src="main.js"></script><ash-lab lab="region"></ash-lab>');
  write("main.js", 'import "ashlab/element";');
  const options = { root: folder, logLevel: "error", configFile: false };
  const server = await (await createServer({ ...options, server: { host: "127.0.0.1", port: 0 } })).listen();
  context.after(() => server.close());
  await expectRegion(server.resolvedUrls.local[0]);

  await build({ ...options, base: "./" });
  const site = await serve({ "/app/": join(folder, "dist") });
  context.after(site.close);
  await expectRegion(`${site.origin}/app/`);
});
