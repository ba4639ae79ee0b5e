// An author's own engine in the page. The broken ones are in broken-engines.spec.js.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli } from "../support/cli.mjs";
import { BASE, DIST, ROOT } from "../support/server.mjs";
import { report } from "../support/wasm.mjs";
import { batchesSent, engineWorkers, example, pythonRequests, test } from "./engine-fixtures.js";
import { act, box, download, expect, labOn, ready, reportOf } from "./fixtures.js";

const ENGINE_LABS = ["coupling", "synergy", "scan", "region", "critical", "seek"];
const TO_THE_END = { timeout: 150_000 };

const CHAPTER = `<ash-scope lab="coupling" engine="port.py"></ash-scope>
  <p>Against <ash-knob path="params.enemyAttack">6</ash-knob> a turn, <ash-value path="base.playerHp">42</ash-value> is left.
  <ash-try set="params.enemyAttack=2">Try 2.</ash-try></p>`;
const healthLeftAt = (enemyAttack) => String(report("coupling", {}, { "params.enemyAttack": enemyAttack }).base.playerHp);
const onAnEngine = (builtIn) => ("illustrative" in builtIn ? { ...builtIn, illustrative: false } : builtIn);
const knobOf = (page) => page.locator("ash-knob input[type=text]").first();

for (const engine of ["port.mjs", "port.py"]) {
  test(`${engine} gives the built-in reports in every lab, under the strict policy`, async ({ page, site, book, context }) => {
    test.setTimeout(600_000);
    const origins = `${site.origin} ${book.host.origin}`;
    book.host.headers["content-security-policy"] = `default-src 'none'; script-src ${origins} 'wasm-unsafe-eval'; worker-src blob: ${origins}; connect-src ${origins}; style-src ${origins}`;
    const asked = new Set();
    context.on("request", (request) => asked.add(new URL(request.url()).origin));
    await book(ENGINE_LABS.map((id) => `<ash-lab lab="${id}" engine="${engine}" loading="eager"></ash-lab>`).join(""));
    for (const id of ENGINE_LABS) {
      const lab = labOn(page, id);
      await expect(lab).toHaveAttribute("state", "ready", TO_THE_END);
      expect(await reportOf(lab), id).toEqual(onAnEngine(report(id)));
      await expect(lab.locator(".lab")).not.toContainText(/reconstruct/i);
      await expect(lab.locator("[data-visit]")).toHaveCount(0);
    }
    expect([...asked].sort()).toEqual([site.origin, book.host.origin].sort());
    const downloads = pythonRequests(site).filter((path) => path.endsWith(".wasm.gz"));
    expect(downloads).toHaveLength(engine.endsWith(".py") ? 1 : 0);
  });
}

test("a chapter fetches no Python until the reader reaches for a knob, and then shows how far it is", async ({ page, site, book }) => {
  const release = book.holdPython();
  await book(CHAPTER);
  await expect(page.locator("ash-knob")).toHaveAttribute("state", "idle");
  await expect(page.locator("ash-value")).toHaveText("42");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.waitForTimeout(500);
  expect([pythonRequests(site), await engineWorkers(page)]).toEqual([[], []]);

  await knobOf(page).hover();
  await expect(page.locator("ash-scope").getByRole("timer")).toHaveText(/Downloading Python: [1-9]\d%/);
  await expect(page.locator("ash-value [data-outdated]")).toHaveCount(0);
  await knobOf(page).fill("9");
  await expect(page.locator("ash-value [data-outdated]")).toHaveCount(1);
  release();
  await ready(page.locator("ash-scope"));
  await expect(page.locator("ash-value")).toHaveText(healthLeftAt(9));
  await expect(page.locator("ash-scope").getByRole("timer")).toHaveCount(0);
});

test("Cancel stops the download, and puts back the knob that the text was written for", async ({ page, book }) => {
  const release = book.holdPython();
  await book(CHAPTER);
  await expect(page.locator("ash-knob")).toHaveAttribute("state", "idle");
  await knobOf(page).fill("9");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("ash-scope")).toHaveAttribute("state", "idle");
  await expect(knobOf(page)).toHaveValue("6");
  expect(await engineWorkers(page)).toMatchObject([{ isTerminated: true }]);

  release();
  await page.locator("ash-try").click();
  await expect(page.locator("ash-value")).toHaveText(healthLeftAt(2), TO_THE_END);
});

test("a folded lab fetches Python when it is opened", async ({ page, site, book }) => {
  await book(`<ash-scope id="s" lab="coupling" engine="port.py"></ash-scope><details><summary>Open</summary><ash-lab for="s"></ash-lab></details>`);
  await expect(page.locator("ash-lab")).toHaveAttribute("state", "idle");
  await page.waitForTimeout(500);
  expect(pythonRequests(site)).toEqual([]);
  await page.getByText("Open", { exact: true }).click();
  expect((await reportOf(page.locator("ash-lab"))).base).toEqual(report("coupling").base);
});

test("a page can keep Python in a folder of its own", async ({ page, site, book }) => {
  book.host.mounts["/vendor/python/"] = site.mounts[`${BASE}pyodide/`];
  await book(`<ash-lab lab="coupling" engine="port.py"></ash-lab>`, { head: '<meta name="ashlab-pyodide" content="/vendor/python">' });
  await ready(page.locator("ash-lab"));
  expect(pythonRequests(site)).toEqual([]);
});

test("a file with the book's imports and its helpers runs unchanged, and may print", async ({ page, book }) => {
  book.host.files["/sim/ashlib.py"] = `import csv, json, os
import xml.etree.ElementTree as ET
ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
os.makedirs(os.path.join(ROOT, "out"), exist_ok=True)
print(ET.tostring(ET.Element("svg")), csv.excel.delimiter, json.dumps("灰烬"))
${example("engines/port.py").replace("from __future__ import annotations", "").replace("    battle = Battle(spec)", "    print(spec['seed'])\n$&")}
if __name__ == "__main__":
    raise SystemExit("not a script here")`;
  await book(`<ash-lab lab="coupling" engine="sim/ashlib.py"></ash-lab>`);
  expect((await reportOf(page.locator("ash-lab"))).base).toEqual(report("coupling").base);
});

test("moving a knob back, or a target, makes no call to the engine", async ({ page, book }) => {
  await book(`<ash-lab lab="region" engine="port.mjs" knobs="params.playerHp,target.spreadMax"></ash-lab>`);
  const lab = page.locator("ash-lab");
  const first = await reportOf(lab);
  const atStart = await batchesSent(page);
  await box(lab, "params.playerHp").fill("40");
  await expect.poll(async () => (await reportOf(lab)).winPermille).not.toEqual(first.winPermille);
  const afterMove = await batchesSent(page);
  expect(afterMove).toBeGreaterThan(atStart);

  await box(lab, "params.playerHp").fill("60");
  await expect.poll(() => reportOf(lab)).toEqual(first);
  await box(lab, "target.spreadMax").fill("0");
  await expect.poll(async () => (await reportOf(lab)).stableCells).toBeLessThan(first.stableCells);
  expect(await batchesSent(page)).toBe(afterMove);
});

test("a slow engine's cells are drawn as they arrive, and Cancel sends it no more", async ({ page, book }) => {
  book.host.files["/slow.mjs"] = `import * as port from "./port.mjs";
    export function run_spec(spec, actions) {
      for (const until = performance.now() + 0.5; performance.now() < until; );
      return port.run_spec(spec, actions);
    }`;
  await book(`<ash-lab lab="region" engine="slow.mjs"></ash-lab>`);
  const lab = page.locator("ash-lab");
  const hatched = () => lab.locator(".sketch .hatch").evaluate((path) => path.getTotalLength());
  const early = await hatched();
  await expect.poll(hatched).toBeLessThan(0.95 * early);
  await expect(lab.getByRole("timer")).toHaveText(/About \d+ (seconds|minutes) left/);

  await lab.getByRole("button", { name: "Cancel" }).click();
  const sent = await batchesSent(page);
  await expect(lab).toContainText("These settings have no result yet");
  await page.waitForTimeout(500);
  expect(await batchesSent(page)).toBe(sent);
});

test("a link, a frame or an override that names an engine loads nothing", async ({ page, site, book }) => {
  site.files[`${BASE}theirs.js`] = book.host.files["/theirs.js"] = "export const run_spec = () => ({ won: true });";
  for (const address of [`${site.url}#v=1&lab=coupling&engine=theirs.js`, `${site.url}frame.html#v=1&lab=coupling&engine=${site.url}theirs.js`]) {
    await page.goto(address);
    await expect.poll(() => page.locator("ash-lab[lab=coupling], ash-lab[framed]").evaluate((lab) => lab.report)).toEqual(report("coupling"));
    expect(await engineWorkers(page)).toEqual([]);
  }
  await book(`<ash-scope id="s" lab="coupling" set="engine=theirs.js" loading="eager"></ash-scope>`);
  await page.goto(`${book.host.origin}/#ash.s=engine%3Dtheirs.js&engine=theirs.js&ash=0`);
  await expect.poll(() => page.locator("ash-scope").evaluate((scope) => scope.report)).toEqual(report("coupling"));
  expect(await engineWorkers(page)).toEqual([]);
  expect([...site.requests, ...book.host.requests].filter((path) => path.includes("theirs"))).toEqual([]);
});

test("a download names its engine and replays only with it, and the embed code carries the attribute", async ({ page, book, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await book(`<ash-lab lab="coupling" engine="port.mjs"></ash-lab>`);
  const lab = await ready(page.locator("ash-lab"));
  const saved = test.info().outputPath("coupling.json");
  writeFileSync(saved, (await download(lab, "json")).bytes);
  expect(readFileSync(saved, "utf8")).toContain("port.mjs");
  expect(cli(saved)).toMatchObject({ status: 2, stderr: expect.stringContaining("--engine") });
  expect(cli(saved, "--engine", "examples/engines/port.mjs").status).toBe(0);
  expect((await download(lab, "svg")).bytes.toString()).not.toMatch(/reconstruct/i);

  // The playground would show the built-in rules.
  await expect(act(lab, "link").or(act(lab, "frame"))).toHaveCount(0);
  await act(lab, "embed").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(`engine="${book.host.origin}/port.mjs"`);
});

test("a cell opens as a table of its runs", async ({ page, book }) => {
  await book(`<ash-scope lab="region" engine="port.mjs"></ash-scope><ash-chart name="coarse"></ash-chart>`);
  await ready(page.locator("ash-chart"));
  await page.locator("ash-chart .chart").click();
  await expect(page.locator("ash-chart .selection table")).toBeVisible();
});

test("blocks and claims follow an engine, a sharing scope runs on it too, and a chapter's link starts it", async ({ page, book, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  book.host.files["/left.jinja"] = "left={{ base.playerHp }}";
  await book(`${CHAPTER.replace("<ash-scope", '<ash-scope id="first"')}
    <ash-block template="left.jinja"><pre>left=42</pre></ash-block>
    <ash-block source="config"><pre>{ "step": 1 }</pre></ash-block>
    <p><ash-claim test="base.playerHp > 40">Most of it is left.</ash-claim></p>
    <ash-scope id="second" lab="synergy" share="first"></ash-scope>`);
  await expect(page.locator("ash-block ash-knob")).toHaveAttribute("state", "idle");
  await knobOf(page).fill("9");
  await expect(page.locator("ash-block[template] pre")).toHaveText(`left=${healthLeftAt(9)}`, TO_THE_END);
  await expect(page.locator("ash-claim")).toHaveAttribute("broken");
  expect(await reportOf(page.locator("#second"))).toEqual(onAnEngine(report("synergy", {}, { "params.enemyAttack": 9 })));

  await page.locator("#first .back .link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).not.toContain("port.py");
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator("ash-value")).toHaveText(healthLeftAt(9), TO_THE_END);
});

for (const name of ["index.html", "index.zh-CN.html"]) {
  test(`examples/spire/${name}: Python in the page gives what the command line wrote`, async ({ page, site }) => {
    const folder = test.info().outputPath("spire");
    cpSync(join(ROOT, "examples/spire"), folder, { recursive: true });
    const withoutCharts = () => readFileSync(join(folder, name), "utf8").replace(/<svg.*<\/svg>/g, "");
    const committed = withoutCharts();
    expect(cli("check", "--write", join(folder, name)).status).toBe(0);
    expect(withoutCharts()).toBe(committed);
    Object.assign(site.mounts, { "/book/ashlab/pyodide/": site.mounts[`${BASE}pyodide/`], "/book/ashlab/": DIST, "/book/": folder });
    await page.goto(`${site.origin}/book/${name}`);
    const written = await page.locator("ash-value").allTextContents();
    for (const scope of await page.locator("ash-scope").all()) {
      await scope.evaluate((element) => element.reset());
      await expect(scope).toHaveAttribute("state", "ready", TO_THE_END);
    }
    for (const value of await page.locator("ash-value").all()) await ready(value);
    expect(await page.locator("ash-value").allTextContents()).toEqual(written);
    await expect(page.locator("ash-chart .chart")).toHaveCount(2);
  });
}
