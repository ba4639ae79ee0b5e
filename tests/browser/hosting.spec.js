import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { assets, BASE, DIST, DOWNLOAD_ALARMS, transferSize } from "../support/server.mjs";
import { ANALYSES, report } from "../support/wasm.mjs";
import { act, download, expect, holdWasm, labOn, LABS, ready, reportOf, test, wasmRequests } from "./fixtures.js";

const built = (name) => readFileSync(join(DIST, name));

test("the site works at the root", async ({ page, site }) => {
  site.mounts["/"] = DIST;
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

test("the published docs have no link to a page that the site lacks", async ({ page, site }) => {
  for (const file of ["battle-model.html", "battle-model.zh-CN.html"]) {
    await page.goto(`${site.url}docs/${file}`);
    await expect(page.getByText("docs/guides/exact.md").first()).toBeVisible();
    await expect(page.locator('a[href*=".md"]')).toHaveCount(0);
  }
});

test("the wasm loads from a host that unzips a .gz file on the way", async ({ site, embed }) => {
  for (const { wasm } of Object.values(assets())) site.files[BASE + wasm] = gunzipSync(built(wasm));
  expect(await reportOf(await embed('<ash-lab lab="scan"></ash-lab>'))).toEqual(report("scan"));
});

test("a cached loader from before a deployment finds the new files", async ({ page, site, errors }) => {
  const old = built("embed.js").toString().replace(/(assets\/[\w-]+)\.\w+/g, "$1.removed");
  site.files[`${BASE}embed.js`] = (url) => (url.search ? undefined : old);
  await page.goto(site.url);
  expect(await reportOf(labOn(page, "region"))).toEqual(report("region"));
  expect(site.requests).toContainEqual(expect.stringContaining("embed.js?fresh="));
  errors.length = 0;
});

for (const file of ["wasm", "glue"]) {
  test(`a lab whose ${file} cannot be fetched leaves the fallback, says why, and starts on Retry`, async ({ page, site, embed, errors }) => {
    const path = assets().ashlab[file];
    site.files[BASE + path] = null;
    const lab = await embed('<ash-lab lab="deck"><p>A figure.</p></ash-lab>', { wait: false });
    await expect(lab.getByRole("status")).toContainText(file === "wasm" ? `${path} (404)` : path);
    await expect(page.getByText("A figure.")).toBeVisible();
    delete site.files[BASE + path];
    await lab.getByRole("button", { name: "Retry" }).click();
    expect(await reportOf(lab)).toEqual(report("deck"));
    errors.length = 0;
  });
}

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

const WASM_OF = { feedback: "ashlab-loops", delay: "ashlab-loops", stability: "ashlab-loops", deck: "ashlab", formula: "ashlab" };

test("a lab downloads only the smallest wasm that runs it, and all its files are under that one's alarm", async ({ page, site, embed }) => {
  for (const id of LABS) {
    const name = WASM_OF[id] ?? "ashlab-chapters";
    site.requests.length = 0;
    const lab = await embed(`<ash-lab lab="${id}" ${existsSync(join(DIST, `config/lessons/${id}.json`)) ? "lessons" : ""}></ash-lab>`);
    if (id in ANALYSES) expect(await reportOf(lab), id).toEqual(report(id));
    expect(wasmRequests(site), id).toEqual([BASE + assets()[name].wasm]);
    const size = site.requests.reduce((sum, path) => sum + transferSize(path.slice(BASE.length)), 0);
    expect(size, id).toBeLessThanOrEqual(DOWNLOAD_ALARMS[name]);
    await page.evaluate(() => sessionStorage.clear());
  }
});

test("the playground's own files, and the template wasm, are under their alarms", () => {
  const size = ["index.html", "page.css", "page.js"].reduce((sum, name) => sum + transferSize(name), 0);
  expect(size).toBeLessThanOrEqual(DOWNLOAD_ALARMS.page);
  expect(transferSize(assets()["ashlab-template"].wasm)).toBeLessThanOrEqual(DOWNLOAD_ALARMS["ashlab-template"]);
});

test("a page with an editor on it fetches the whole wasm alone", async ({ page, site, embed }) => {
  await embed('<ash-lab lab="scan"></ash-lab><div style="height: 300vh"></div><ash-lab lab="deck" loading="eager"></ash-lab>');
  await ready(labOn(page, "deck"));
  expect(wasmRequests(site)).toEqual([BASE + assets().ashlab.wasm]);
});

test("a 7.1 lab opens an author's lessons that name other labs too", async ({ site, embed }) => {
  const lab = await embed(`<ash-lab lab="feedback" lessons="${site.url}config/lessons/class.json"></ash-lab>`);
  await act(lab, "lessons").click();
  await expect(act(lab, "lesson").first()).toBeVisible();
  await expect(lab.locator(".error")).toHaveCount(0);
});

test("while the wasm is on its way, a chart with no static picture says so", async ({ page, embed }) => {
  const release = await holdWasm(page);
  await embed('<ash-scope lab="feedback"></ash-scope><ash-chart></ash-chart>', { wait: false });
  const note = await page.locator("ash-chart .waiting").evaluate((box) => getComputedStyle(box, "::before").content);
  expect(note).toContain("Loading");
  release();
  await ready(page.locator("ash-chart"));
});
