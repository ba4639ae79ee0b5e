// The playground before its wasm arrives, and when a part of it does not.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assets, BASE, DIST } from "../support/server.mjs";
import { report } from "../support/wasm.mjs";
import { expect, holdWasm, labOn, ready, reportOf, test, wasmRequests } from "./fixtures.js";

test.use({ unfolded: false });

const PHONE = { width: 390, height: 760 };
const DESKTOP = { width: 1280, height: 800 };
const scope = (page, id) => page.locator(`ash-scope#${id}`);
const knob = (page, id, path) => page.locator(`#chapter-${id} .text ash-knob[path="${path}"]:visible`).first();
const firstSlider = (page) => page.locator("ash-knob[slider]").first();
const open = (page, url) => page.goto(url, { waitUntil: "domcontentloaded" });

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  for (const [viewport, colorScheme, file, title, ink] of [
    [PHONE, "dark", "index.html", "逐回合存量", "rgb(239, 232, 221)"],
    [DESKTOP, "light", "index.en.html", "State by turn", "rgb(41, 35, 29)"],
  ]) {
    test(`every chapter has its numbers, charts and tables: ${file}, ${viewport.width} px, ${colorScheme}`, async ({ page, site }) => {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await page.goto(site.url + file);
      const charts = await page.locator("ash-chart").all();
      expect(charts).toHaveLength(14);
      for (const chart of charts) await expect(chart.locator("svg:visible")).toHaveCount(1);
      await expect(page.locator("ash-table table:visible")).toHaveCount(2);
      await expect(page.locator('ash-value[path="refinedArea"]:visible').first()).toHaveText("54");
      await expect(firstSlider(page)).toContainText("900");

      const heading = charts[0].locator("svg:visible text").first();
      await expect(heading).toHaveText(title);
      await expect(heading).toHaveCSS("fill", ink);
      expect((await heading.boundingBox()).height, "its type is not scaled down").toBeGreaterThan(13);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      expect(wasmRequests(site)).toEqual([]);

      await page.emulateMedia({ media: "print" });
      await expect(page.locator("ash-chart svg:visible")).toHaveCount(charts.length);
      await expect(charts[0].locator("svg:visible text").first()).toHaveCSS("fill", "rgb(41, 35, 29)");
    });
  }

  test("a link leads to the other language", async ({ page, site }) => {
    await page.goto(site.url);
    await page.getByRole("link", { name: "English" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Turn the knobs in the book");
  });
});

for (const viewport of [PHONE, DESKTOP]) {
  test.describe(`at ${viewport.width} px`, () => {
    test.use({ viewport, hasTouch: viewport === PHONE });

    test("nothing moves when the page comes alive", async ({ page, site }) => {
      const release = await holdWasm(page);
      await open(page, site.url);
      await page.keyboard.press("Shift");
      // The deck lab opens its tables as it starts, which lengthens the page below it. The next test is for that part.
      const landmarks = page.locator("section:not(#chapter-formula) :is(h2, .idea ash-chart, .text p):visible");
      const places = () => landmarks.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));
      const before = await places();
      release();
      await ready(labOn(page, "formula"));
      await expect(page.locator('[state="busy"]')).toHaveCount(0);
      const moves = (await places()).map((top, index) => Math.abs(top - before[index]));
      expect(moves.length).toBeGreaterThan(50);
      expect(Math.max(...moves)).toBeLessThan(1);
    });

    test("a reader below the deck lab keeps their place when it starts", async ({ page, site }) => {
      const release = await holdWasm(page);
      await open(page, site.url);
      await page.keyboard.press("Shift");
      const heading = page.locator("#chapter-formula h2");
      await page.locator("#chapter-formula").evaluate((section) => section.scrollIntoView());
      const before = await heading.boundingBox();
      release();
      await ready(labOn(page, "deck"));
      expect(Math.abs((await heading.boundingBox()).y - before.y)).toBeLessThan(1);
    });
  });
}

test("changes made while the wasm is held back are kept, shown as waiting, and applied", async ({ page, site }) => {
  const release = await holdWasm(page);
  await open(page, site.url);
  await knob(page, "delay", "delay.history[1]").locator("input").fill("60");
  await knob(page, "feedback", "turns").locator("input").press("ArrowUp");
  await page.locator("ash-try:visible", { hasText: "Take the top-up away" }).click();
  await firstSlider(page).scrollIntoViewIfNeeded();
  const track = await firstSlider(page).getByRole("slider").boundingBox();
  await page.mouse.move(track.x + track.width / 2, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width, track.y + track.height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(knob(page, "feedback", "regimes.convergent")).toHaveText("1200");
  await knob(page, "feedback", "x0").locator("input").click();
  await page.keyboard.type("2");

  const chart = page.locator("ash-chart").first();
  expect(await chart.evaluate((element) => getComputedStyle(element, "::after").content)).toContain("Your change will be applied");
  await expect(page.locator("ash-value").first()).toHaveCSS("opacity", "0.4");
  release();
  await ready(labOn(page, "formula"));
  await ready(knob(page, "feedback", "x0"));
  // The caret is still in the box.
  await page.keyboard.type("5");
  await expect.poll(() => reportOf(scope(page, "feedback"))).toEqual(report("feedback", { turns: 17, injection: 0, "regimes.convergent": 1200, x0: 25 }));
  expect((await reportOf(scope(page, "delay"))).history).toEqual([60, 60, 72]);
  await expect(page.locator("[data-pending], [data-outdated]")).toHaveCount(0);
  await expect(page).toHaveURL(/x0=25/);
});

test("a drag goes on through the wasm's arrival", async ({ page, site }) => {
  const release = await holdWasm(page);
  await open(page, site.url);
  const track = await firstSlider(page).getByRole("slider").boundingBox();
  await page.mouse.move(track.x + track.width * 0.7, track.y + track.height / 2);
  await page.mouse.down();
  release();
  const chart = await ready(page.locator("ash-chart").first());
  await expect(chart, "it does not show the drag yet").toHaveAttribute("data-outdated");
  await page.mouse.move(track.x, track.y + track.height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(chart).not.toHaveAttribute("data-outdated");
  await expect.poll(() => reportOf(scope(page, "feedback"))).toEqual(report("feedback", { "regimes.convergent": 700 }));
});

test("a link's reader never sees the book's figures in the chapter that it changes", async ({ page, site }) => {
  const release = await holdWasm(page);
  await open(page, `${site.url}#v=1&lab=feedback&at=feedback-1&x0=7`);
  await expect(page.locator("#chapter-feedback :is(ash-value, ash-knob, ash-chart svg):visible")).toHaveCount(0);
  await expect(page.locator("#chapter-delay ash-chart svg:visible")).toHaveCount(2);
  release();
  await expect(knob(page, "feedback", "x0")).toHaveText("7");
  await expect(page.locator("[data-unread-link]")).toHaveCount(0);
});

test.describe("in two downloads", () => {
  test.skip(!assets()["ashlab-loops"], "a debug build has the whole wasm alone");
  const whole = () => BASE + assets().ashlab.wasm;

  test("7.1 answers before the rest is fetched, and keeps its change, focus and history when that arrives", async ({ page, site }) => {
    const release = await holdWasm(page, "ashlab");
    await open(page, site.url);
    const box = (await ready(knob(page, "feedback", "x0"))).locator("input");
    await box.fill("7");
    expect((await reportOf(scope(page, "feedback"))).x0).toBe(7);
    release();
    expect(await reportOf(scope(page, "region"))).toEqual(report("region"));
    expect((await reportOf(labOn(page, "feedback"))).x0).toBe(7);
    await expect(box).toBeFocused();
    await knob(page, "region", "turns").locator("input").fill("7");
    await expect(page).toHaveURL(/turns=7.*feedback:x0=7/);
    await page.goBack();
    await expect(knob(page, "region", "turns")).toHaveText("5");
    await expect(box).toHaveValue("7");
    expect(wasmRequests(site)).toEqual([BASE + assets()["ashlab-loops"].wasm, whole(), BASE + assets()["ashlab-template"].wasm]);
  });

  test("a link to another lab, followed before the rest arrives, is not lost", async ({ page, site }) => {
    const release = await holdWasm(page, "ashlab");
    await open(page, site.url);
    await ready(scope(page, "feedback"));
    await page.goto(`${site.url}#v=1&lab=region&turns=7&feedback:x0=7`);
    release();
    expect(await reportOf(scope(page, "region"))).toEqual(report("region", { turns: 7 }));
    expect((await reportOf(scope(page, "feedback"))).x0).toBe(7);
  });

  test("a reader who saves data gets the rest only on reaching it", async ({ page, site }) => {
    await page.addInitScript(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));
    await open(page, site.url);
    await ready(scope(page, "delay"));
    await page.waitForLoadState("networkidle");
    expect(wasmRequests(site)).not.toContain(whole());
    await page.locator("#scan-1").scrollIntoViewIfNeeded();
    expect(await reportOf(scope(page, "scan"))).toEqual(report("scan"));
  });

  test("a part that fails says so in place, the rest goes on, and Retry brings it", async ({ page, site, errors }) => {
    site.files[whole()] = null;
    await open(page, site.url);
    await expect(scope(page, "scan").getByRole("status")).toContainText("could not be loaded");
    await knob(page, "feedback", "x0").locator("input").fill("7");
    await expect.poll(async () => (await reportOf(scope(page, "feedback"))).x0).toBe(7);
    await knob(page, "scan", "params.playerHp").locator("input").fill("70");
    const retry = page.locator("#scan-1 ash-chart").getByRole("button", { name: "Retry" });
    await expect(retry).toBeVisible();
    await page.waitForLoadState("networkidle");
    delete site.files[whole()];
    await retry.click();
    await expect.poll(() => reportOf(scope(page, "scan"))).toEqual(report("scan", {}, { "params.playerHp": 70 }));
    await ready(labOn(page, "deck"));
    await expect(page.getByRole("button", { name: "Retry" })).toHaveCount(0);
    expect((await reportOf(scope(page, "feedback"))).x0).toBe(7);
    errors.length = 0;
  });

  test("a deployment between the two loses nothing", async ({ page, site, errors }) => {
    const stem = assets().ashlab.glue.replace(".js", "");
    const oldLoader = readFileSync(join(DIST, "embed.js"), "utf8").replaceAll(stem, "assets/ashlab.removed");
    site.files[`${BASE}embed.js`] = oldLoader;
    const release = await holdWasm(page, "ashlab");
    await open(page, site.url);
    await (await ready(knob(page, "feedback", "x0"))).locator("input").fill("7");
    delete site.files[`${BASE}embed.js`];
    release();
    expect(await reportOf(scope(page, "region"))).toEqual(report("region"));
    expect((await reportOf(labOn(page, "feedback"))).x0).toBe(7);
    expect(site.requests).toContain(`${BASE}assets/ashlab.removed.wasm.gz`);
    errors.length = 0;
  });
});

test("a second visit, and a lab on another page, fetch no wasm", async ({ page, site }) => {
  site.headers["cache-control"] = "max-age=600";
  await open(page, site.url);
  await ready(labOn(page, "formula"));
  const first = wasmRequests(site);
  for (const lab of ["delay", "scan"]) {
    await page.goto("about:blank");
    await page.goto(`${site.url}frame.html#v=1&lab=${lab}`);
    await ready(page.locator("ash-lab"));
  }
  await open(page, site.url);
  await ready(labOn(page, "formula"));
  expect(wasmRequests(site)).toEqual(first);
});

test("a book's later page uses the wasm that an earlier one fetched, though a smaller would do", async ({ site, embed }) => {
  site.headers["cache-control"] = "max-age=600";
  for (const lab of ["scan", "feedback", "region"]) await embed(`<ash-lab lab="${lab}"></ash-lab>`);
  expect(wasmRequests(site)).toHaveLength(1);
});
