import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cli } from "../support/cli.mjs";
import { ANALYSES, ashlab, spec } from "../support/wasm.mjs";
import { act, box, download, expect, labOn, ready, reportOf, slider, test, visitAfresh } from "./fixtures.js";

test("the fragment holds the differences, and reload, back and forward restore them", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "region"));
  await box(lab, "target.bandLo").fill("450");
  await expect(page).toHaveURL(`${site.url}#v=1&lab=region&target.bandLo=450`);
  await box(lab, "target.bandHi").fill("550");
  await expect(page).toHaveURL(/bandHi=550/);
  const area = async () => (await reportOf(lab)).refinedArea;
  for (const [move, expected] of [["reload", 31], ["goBack", 50], ["goBack", 54], ["goForward", 50]]) {
    await page[move]();
    await expect.poll(area).toBe(expected);
  }
  await expect(lab).toBeInViewport();
});

test("a 30-second drag writes history fewer than 100 times", async ({ page, site }) => {
  await page.clock.install();
  await page.goto(site.url);
  const lab = await ready(labOn(page, "feedback"));
  await page.evaluate(() => {
    window.writes = [];
    for (const name of ["pushState", "replaceState"]) {
      const write = history[name].bind(history);
      history[name] = (...args) => window.writes.push(name) && write(...args);
    }
  });
  await page.clock.pauseAt(Date.now() + 60_000);
  for (let tick = 1; tick <= 300; tick++) {
    await slider(lab, "x0").evaluate((input, value) => {
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }, -tick);
    await page.clock.runFor(100);
  }
  await page.clock.runFor(1000);
  const writes = await page.evaluate(() => window.writes);
  expect(writes.length).toBeLessThan(100);
  expect(writes.filter((name) => name === "pushState")).toHaveLength(1);
  await expect(page).toHaveURL(/x0=-300$/);
});

test("a damaged link names what it could not read, and opens the rest", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=region&target.bandLo=450&target.bandHi=<b>6&targ`);
  const lab = labOn(page, "region");
  await expect(lab.getByRole("alert").locator(".error")).toHaveText([/target\.bandHi.*“<b>6”/, /targ: /]);
  await expect(lab.locator(".verdict")).toContainText("area is 50");
});

test("a copied link, embed code and iframe code each reopen the same result", async ({ page, context, embed }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await embed('<ash-lab lab="region" set="params.playerHp=70"></ash-lab>');
  await box(lab, "target.bandLo").fill("450");
  const expected = await reportOf(lab);
  const copied = {};
  for (const action of ["link", "embed", "frame"]) {
    await act(lab, action).click();
    await expect(lab.locator(".toast")).toHaveText("Copied.");
    copied[action] = await page.evaluate(() => navigator.clipboard.readText());
  }
  await page.goto(copied.link);
  expect(await reportOf(labOn(page, "region"))).toEqual(expected);
  expect(await reportOf(await embed(copied.embed))).toEqual(expected);
  await embed(copied.frame, { wait: false });
  expect(await reportOf(page.frameLocator("iframe").locator("ash-lab"))).toEqual(expected);
});

test("a copied link has the chart that the reader chose", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${site.url}#v=1&lab=scan`);
  const lab = await ready(labOn(page, "scan"));
  await act(lab, "tab").nth(1).click();
  await act(lab, "link").click();
  await expect(lab.locator(".toast")).toHaveText("Copied.");
  await visitAfresh(page, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(act(await ready(lab), "tab").nth(1)).toHaveAttribute("aria-pressed", "true");
});

for (const [how, deny] of [
  ["denied", () => (navigator.clipboard.writeText = () => Promise.reject(new Error("denied")))],
  ["absent", () => delete Navigator.prototype.clipboard],
]) {
  test(`with the clipboard ${how}, the text is offered selected`, async ({ page, site, embed }) => {
    await page.addInitScript(deny);
    const lab = await embed('<ash-lab lab="delay" set="delay.turns=30"></ash-lab>');
    const field = lab.locator(".toast textarea");
    await act(lab, "link").click();
    await expect(field).toHaveValue(`${site.url}index.html#v=1&lab=delay&delay.turns=30`);
    await act(lab, "embed").click();
    await expect(field).toHaveValue(/<ash-lab lab="delay" set="delay.turns=30">/);
    expect(await field.evaluate((area) => area.selectionEnd - area.selectionStart === area.value.length)).toBe(true);
  });
}

const KNOBS = { feedback: "injection", delay: "injection", stability: "injection" };
const STEMS = { feedback: "mech07_feedback", delay: "mech07_delay", coupling: "mech12_coupling", scan: "play06_scan", region: "play15_region",
  stability: "stability", synergy: "synergy", critical: "critical", seek: "seek", deck: "deck" };

for (const [id, stem] of Object.entries(STEMS)) {
  test(`${id} downloads SVG, PNG, CSV and JSON, as the command line writes them`, async ({ page, embed }) => {
    const lab = await embed(`<ash-lab lab="${id}" lang="zh-CN"></ash-lab>`);
    await box(lab, KNOBS[id] ?? "params.playerHp").evaluate((input) => {
      input.value = 70;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await ready(lab);
    const files = {};
    const out = test.info().outputPath();
    cli(id, "--set", `${KNOBS[id] ?? "params.playerHp"}=70`, "--lang", "zh-CN", "--out", out);
    for (const format of ["svg", "png", "csv", "json"]) {
      const { name, bytes } = await download(lab, format);
      expect(name).toBe(`${stem}.${format}`);
      files[format] = bytes;
      if (format !== "png") expect(bytes.toString()).toBe(readFileSync(join(out, name), "utf8"));
    }
    const saved = JSON.parse(files.json);
    expect(saved).toMatchObject({ version: 1, lab: id, report: await reportOf(lab) });
    expect(ashlab[ANALYSES[id][0]](saved.spec, saved.config)).toEqual(saved.report);
    expect([...files.csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(files.png.readUInt32BE(16)).toBe(1784);

    embed.host.files["/saved.svg"] = files.svg;
    await page.goto(`${embed.host.origin}/saved.svg`);
    await expect(page.locator("parsererror, style, [href]")).toHaveCount(0);
    await expect(page.locator(".legend text").first()).toBeVisible();
  });
}

test("Chinese card names reach the CSV intact", async ({ embed }) => {
  embed.host.files["/spec.json"] = JSON.stringify(spec()).replaceAll("jab", "轻击");
  const lab = await embed('<ash-lab lab="battle" spec="spec.json"></ash-lab>');
  expect((await download(lab, "csv")).bytes.toString()).toMatch(/^\ufeffstep,.*\r\n0,.*\r\n1,1,p0,轻击,/);
});
