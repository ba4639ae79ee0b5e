// A lab behaves in any host.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DIST, ROOT } from "../support/server.mjs";
import { report, spec } from "../support/wasm.mjs";
import { act, box, expect, labOn, ready, reportOf, slider, test } from "./fixtures.js";
import { PHONE, pointOn, swipe } from "./gestures.js";

const GAP = '<svg height="2500" aria-hidden="true"></svg>';

for (const cors of [true, false]) {
  test(`the copied embed code shows the lab from a site that sends ${cors ? "a" : "no"} CORS header`, async ({ page, site, embed, context, errors }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const lab = await embed('<ash-lab lab="region" set="target.bandLo=450"></ash-lab>');
    await act(lab, "embed").click();
    await expect(lab.locator(".toast")).toHaveText("Copied.");
    embed.host.files["/copied.html"] = `<!doctype html><html lang="en"><title>A book</title>${await page.evaluate(() => navigator.clipboard.readText())}`;
    site.cors = cors;
    await page.goto(`${embed.host.origin}/copied.html`);
    const shown = (cors ? page : page.frameLocator("iframe")).locator("ash-lab");
    expect(await reportOf(shown)).toEqual(report("region", { "target.bandLo": 450 }));
    await expect(shown.locator(".chart").first()).toBeVisible();
    await expect(page.locator("iframe")).toBeVisible({ visible: !cors });
    if (!cors) errors.length = 0;
  });
}

test("labs and parts that were never near the screen print as charts", async ({ page, embed }) => {
  const body = '<ash-lab lab="region" set="freshSeeds=20000" theme="dark">Fallback</ash-lab><ash-lab lab="deck"></ash-lab><ash-scope lab="coupling"></ash-scope><ash-chart></ash-chart>';
  await embed(GAP + body, { wait: false });
  await page.waitForLoadState("networkidle");
  await page.waitForFunction(() => [...document.querySelectorAll("ash-lab, ash-chart")].every((element) => element._starter));
  await page.evaluate(() =>
    addEventListener("beforeprint", () => {
      window.printed = [...document.querySelectorAll("ash-lab, ash-chart")].map((element) => element.shadowRoot.querySelector('[data-theme="light"] .chart path') !== null);
    }),
  );
  await page.pdf();
  expect(await page.evaluate(() => window.printed)).toEqual([true, true, true]);
});

test("mdBook's print page waits for its charts, and finds a nested chapter's spec", async ({ page, site }) => {
  const folder = test.info().outputPath("book");
  const files = {
    "book.toml": '[book]\ntitle = "A book"\n',
    "theme/head.hbs": '<script type="module" src="{{ path_to_root }}./ashlab/embed.js"></script>',
    "src/SUMMARY.md": "- [One](one.md)\n- [Draft]()\n  - [Two](deep/two.md)\n",
    "src/one.md": `# One\n\n${GAP}\n\n<ash-lab lab="feedback"></ash-lab>\n`,
    "src/deep/two.md": '# Two\n\n<ash-lab lab="region" spec="mine.json" set="freshSeeds=20000"></ash-lab>\n',
    "src/deep/mine.json": JSON.stringify(spec({ "params.playerHp": 80 })),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  cpSync(DIST, join(folder, "src/ashlab"), { recursive: true });
  execFileSync("mdbook", ["build", folder], { stdio: "pipe" });
  site.mounts["/book/"] = join(folder, "book");
  await page.addInitScript(() => (window.print = () => (window.printed = [...document.querySelectorAll("ash-lab")].map((lab) => lab.getAttribute("state")))));
  await page.goto(`${site.origin}/book/print.html`);
  await expect.poll(() => page.evaluate(() => window.printed)).toEqual(["ready", "ready"]);
  expect(await reportOf(labOn(page, "region"))).toEqual(report("region", { freshSeeds: 20000 }, { "params.playerHp": 80 }));
});

function isStill() {
  const before = scrollY;
  return new Promise((resolve) => setTimeout(() => resolve(scrollY === before), 300));
}

test.describe("in a slide show", () => {
  test.use(PHONE);
  test("keys and touches in a lab or a part do not reach the slides", async ({ page, embed }) => {
    const lab = await embed(`<ash-scope lab="feedback"></ash-scope><p><ash-knob path="x0"></ash-knob> <ash-try set="x0=5">Five</ash-try></p>
      <ash-lab lab="feedback"></ash-lab>`);
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ["keydown", "touchmove", "pointermove"]) document.addEventListener(type, (event) => window.heard.push(event.key ?? `${type} on ${event.target.localName}`));
    });
    const knob = page.locator("ash-knob input");
    for (const control of [knob, page.getByRole("button", { name: "Five" }), slider(lab, "x0"), lab.locator(".chart").first(), act(lab, "reset")]) {
      for (const key of ["Home", "End", "PageUp", "PageDown", "Space", "ArrowLeft"]) await control.press(key);
    }
    for (const target of [lab.locator(".chart").first(), lab.locator(".verdict"), knob]) {
      // The keys leave the page gliding, and a finger that misses its target lands on the page.
      await expect.poll(() => page.evaluate(isStill)).toBe(true);
      await target.scrollIntoViewIfNeeded();
      await swipe(page, await pointOn(target), 60, 0);
    }
    expect(await page.evaluate(() => window.heard)).toEqual([]);
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press("PageDown");
    expect(await page.evaluate(() => window.heard)).toEqual(["PageDown"]);
  });
});

test("a right-to-left page leaves charts, tables and our sentences as they are", async ({ page, embed }) => {
  const places = async (root) => {
    await embed(`<ash-lab lab="feedback"></ash-lab><ash-scope lab="feedback" loading="eager"></ash-scope><ash-chart></ash-chart>
      <ash-value path="regimes[0].fixedBand"></ash-value><ash-verdict></ash-verdict><ash-table></ash-table>`, { root });
    await ready(page.locator("ash-chart"));
    return page.locator(".chart text").evaluateAll((all) => all.map((text) => Math.round(text.getBBox().x)));
  };
  const plain = await places('lang="en"');
  expect(plain.length).toBeGreaterThan(20);
  expect(await places('lang="en" dir="rtl"')).toEqual(plain);
  for (const part of ["ash-value", "ash-verdict", "ash-table table"]) await expect(page.locator(part)).toHaveCSS("direction", "ltr");
});

test("a lab in a table's cell, and a chart in a float, get a width", async ({ page, embed }) => {
  await embed(`<table><tr><td><ash-lab lab="feedback"></ash-lab></td></tr></table>
    <ash-scope lab="feedback" loading="eager"></ash-scope><figure style="float: right"><ash-chart></ash-chart></figure>`);
  for (const tag of ["ash-lab", "ash-chart"]) {
    await expect(page.locator(`${tag} .chart svg`).first()).toBeVisible();
    expect((await page.locator(tag).boundingBox()).width).toBe(280);
  }
});

test("two charts share a narrow row", async ({ page, embed }) => {
  await embed(`<ash-lab lab="feedback" id="loop"></ash-lab><div style="display: grid; grid-template-columns: 1fr 1fr; width: 300px">
    <div><ash-chart for="loop"></ash-chart></div><div><ash-chart for="loop" name="band"></ash-chart></div></div>`);
  expect(await page.locator("ash-chart").evaluateAll((charts) => charts.map((chart) => chart.offsetWidth))).toEqual([150, 150]);
});

test("forced colours keep slider tracks, health bars and the chosen mode", async ({ page, embed }) => {
  await page.emulateMedia({ forcedColors: "active" });
  const lab = await embed('<ash-lab lab="battle"></ash-lab>');
  const shadeAt = async (locator, across) => {
    await locator.scrollIntoViewIfNeeded();
    const picture = await page.screenshot({ clip: { ...(await pointOn(locator, across)), width: 1, height: 1 } });
    return picture.toString("base64");
  };
  const paper = await shadeAt(lab.locator(".title"), 0.95);
  expect(await shadeAt(lab.locator('.panel input[type="range"]:visible').first(), 0.97)).not.toBe(paper);
  expect(await shadeAt(lab.locator(".health progress").first(), 0.1)).not.toBe(paper);
  const fill = (selector) => lab.locator(selector).first().evaluate((span) => getComputedStyle(span).backgroundColor.replace(/, 0\)|\)|rgba?/g, ""));
  expect(await fill(".toggles :checked + span")).not.toBe(await fill(".toggles input:not(:checked) + span"));
});

test("a page that the browser has translated shows one of our languages", async ({ page, site }) => {
  await page.goto(site.url);
  await page.evaluate(() => (document.documentElement.lang = "fr"));
  await expect(page.locator('h1 [lang="en"], h1[lang="en"]')).toBeVisible();
  await expect(page.locator('main [lang="zh-CN"]:visible')).toHaveCount(0);
});

test("the documented iframe may copy, and fits its column", async ({ page, site, embed }) => {
  const [, code] = /```html\n(<iframe[^`]*)```/.exec(readFileSync(join(ROOT, "docs/reference/embedding.md"), "utf8"));
  await embed(code.replaceAll("https://example.org/ashlab/", site.url), { wait: false });
  const lab = await ready(page.frameLocator("iframe").locator("ash-lab"));
  expect(await lab.evaluate(() => document.featurePolicy.allowsFeature("clipboard-write"))).toBe(true);
  expect((await page.locator("iframe").boundingBox()).width).toBe((await page.locator("main").boundingBox()).width);
});

test("the element's module imports where there is no DOM", async () => {
  expect((await import(join(DIST, "embed.js"))).loadRuntime).toBeInstanceOf(Function);
});

test("under border-box, an iframe with a border still fits its lab", async ({ page, site, embed }) => {
  await embed(`<iframe title="Lab" width="900" height="200" src="${site.url}frame.html#v=1&lab=feedback"></iframe>
    <script src="${site.url}frame-resize.js"></script>`, { wait: false, head: "<style>* { box-sizing: border-box }</style>" });
  const lab = await ready(page.frameLocator("iframe").locator("ash-lab"));
  await expect(box(lab, "x0")).toBeVisible();
  await expect.poll(() => lab.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
});
