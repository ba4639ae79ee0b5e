import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { BASE, DIST, DOWNLOAD_ALARM } from "../support/server.mjs";
import { report } from "../support/wasm.mjs";
import { act, download, expect, labOn, LABS, ready, reportOf, test } from "./fixtures.js";

const built = (name) => readFileSync(join(DIST, name));

test("the site works at the root, with wasm served as octet-stream", async ({ page, site }) => {
  site.mounts["/"] = DIST;
  site.types[".wasm"] = "application/octet-stream";
  await page.goto(`${site.origin}/`);
  expect(await reportOf(labOn(page, "scan"))).toEqual(report("scan"));
});

test("under a strict policy everything works, workers and PNG included, and no third party is asked", async ({ page, site, context }) => {
  const self = site.origin;
  site.headers["content-security-policy"] = `default-src 'none'; script-src ${self} 'wasm-unsafe-eval'; worker-src blob: ${self};
    connect-src ${self}; style-src ${self}; img-src ${self} blob:`.replace("\n", "");
  const origins = new Set();
  context.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(`${site.url}#v=1&lab=scan&freshSeeds=300000`);
  for (const id of LABS) await ready(labOn(page, id));
  expect(page.workers().length).toBeGreaterThan(0);
  await expect(labOn(page, "scan").locator(".lab")).toHaveCSS("border-radius", "12px");
  expect((await download(labOn(page, "scan"), "png")).bytes.length).toBeGreaterThan(10_000);
  await page.goto(`${site.url}frame.html#v=1&lab=delay`);
  await ready(page.locator("ash-lab"));
  expect([...origins]).toEqual([self]);
});

for (const stale of [["ashlab.js"], ["ashlab_bg.wasm"], ["embed.js", "ashlab.js"]]) {
  test(`a cached old ${stale.join(" and ")} is fetched again, and never run against the rest`, async ({ page, site }) => {
    const id = built("ashlab.js").toString().match(/_BUILD ?= ?"(\w+)"/)[1];
    for (const name of stale) {
      let old = built(name).toString("latin1").replace(id, "0".repeat(id.length));
      if (name === "ashlab.js") old += "\nglobalThis.oldGlueMemory = () => wasm;";
      site.files[BASE + name] = (url) => (url.search ? undefined : Buffer.from(old, "latin1"));
    }
    await page.goto(site.url);
    expect(await reportOf(labOn(page, "region"))).toEqual(report("region"));
    for (const name of ["ashlab.js", "ashlab_bg.wasm"]) expect(site.requests).toContainEqual(expect.stringContaining(`${name}?fresh=`));
    expect(await page.evaluate(() => globalThis.oldGlueMemory?.())).toBeUndefined();
  });
}

test("a wasm that cannot be fetched leaves the fallback and says why", async ({ page, site, embed, errors }) => {
  site.files[`${BASE}ashlab_bg.wasm`] = null;
  const lab = await embed('<ash-lab lab="feedback"><p>A figure.</p></ash-lab>', { wait: false });
  await expect(lab.getByRole("status")).toContainText("ashlab_bg.wasm (404)");
  await expect(page.getByText("A figure.")).toBeVisible();
  errors.length = 0;
});

test("the single file runs from file:// with no network: labs, lessons and workers", async ({ page, context }) => {
  await context.setOffline(true);
  const file = pathToFileURL(join(DIST, "ashlab.html")).href;
  const fetched = [];
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || fetched.push(request.url()));
  await page.goto(`${file}#v=1&lab=scan&freshSeeds=300000`);
  expect(await reportOf(labOn(page, "scan"))).toEqual(report("scan", { freshSeeds: 300000 }));
  expect(page.workers().length).toBeGreaterThan(0);
  await act(labOn(page, "delay"), "lessons").click();
  await expect(act(labOn(page, "delay"), "lesson")).toHaveCount(2);
  expect(fetched).toEqual([file]);
});

test("everything that one lab downloads is under the alarm", async ({ site, embed }) => {
  for (const id of LABS) {
    site.requests.length = 0;
    await embed(`<ash-lab lab="${id}" ${existsSync(join(DIST, `config/lessons/${id}.json`)) ? "lessons" : ""}></ash-lab>`);
    expect(site.requests).toContain(`${BASE}ashlab_bg.wasm`);
    const size = site.requests.reduce((sum, path) => sum + gzipSync(built(path.slice(BASE.length))).length, 0);
    expect(size, id).toBeLessThanOrEqual(DOWNLOAD_ALARM);
  }
});

test("while the wasm is on its way, a chart says so, and a link's reader sees the book's numbers dimmed", async ({ page, site }) => {
  let sendWasm;
  const wasm = new Promise((resolve) => (sendWasm = resolve));
  site.files[`${BASE}ashlab_bg.wasm`] = () => wasm;
  await page.goto(`${site.url}#v=1&lab=feedback&x0=7`, { waitUntil: "domcontentloaded" });
  const start = page.locator('ash-knob[path="x0"]').first();
  await expect(start).toHaveCSS("opacity", "0.35");
  const notice = await page.locator("ash-chart .waiting").first().evaluate((box) => getComputedStyle(box, "::before").content);
  expect(notice).toContain("Loading");
  sendWasm();
  await expect(await ready(start)).toHaveText("7");
  await expect(start).toHaveCSS("opacity", "1");
});
