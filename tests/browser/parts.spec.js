import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BASE, DIST } from "../support/server.mjs";
import { EVERY_LAB, report } from "../support/wasm.mjs";
import { act, box, expect, ready, reportOf, slider, test as base } from "./fixtures.js";
import { PHONE, pointOn, swipe, touch } from "./gestures.js";

const GAP = '<svg height="2500" display="block" aria-hidden="true"></svg>';
const GAIN = "regimes.convergent";
const SCOPE = '<ash-scope lab="feedback" id="loop"></ash-scope>';
const SENTENCE = `<p>At G = <ash-knob path="${GAIN}">900</ash-knob> the lead ends at <ash-value path="regimes[2].xEnd">111</ash-value><span id="stop">.</span>
  <ash-when path="regimes[2].gainPermille" min="1001">It never settles.</ash-when>
  <ash-try set="${GAIN}=950">Try 950.</ash-try> <ash-try reset>Go back.</ash-try></p>`;
const endAt = (gain) => String(report("feedback", { [GAIN]: gain }).regimes[2].xEnd);

const test = base.extend({
  /** Opens a page of parts, and gives its first scope once that is ready. */
  chapter: ({ page, embed }, use) =>
    use(async (body, options) => {
      await embed(body, { ...options, wait: false });
      return ready(page.locator("ash-scope").first());
    }),
});
const wayBack = (page) => page.getByRole("button", { name: "Back to the printed values" });

test("a typed or stepped knob rewrites the sentence, and there is a way back", async ({ page, chapter }) => {
  const scope = await chapter(SCOPE + SENTENCE);
  const knob = box(page, GAIN);
  const value = page.locator("ash-value");
  const when = page.locator("ash-when");
  await expect(when).toBeHidden();
  await expect(wayBack(page)).toBeHidden();
  await knob.click();
  await page.keyboard.type("1050");
  await expect(value).toHaveText(endAt(1050));
  expect(await value.evaluate((element) => element.getAnimations().length)).toBe(1);
  await expect(when).toBeVisible();
  await knob.press("Shift+ArrowDown");
  await knob.press("ArrowUp");
  expect(await reportOf(scope)).toEqual(report("feedback", { [GAIN]: 1041 }));
  await wayBack(page).click();
  await expect(knob).toHaveValue("900");
  await expect(value).toHaveText("111");
  await expect(wayBack(page)).toBeHidden();
});

test("a refused value says why, and leaves the figures as they were", async ({ page, chapter }) => {
  const scope = await chapter(SCOPE + SENTENCE);
  await box(page, GAIN).fill("9.5");
  await expect(page.locator("ash-knob .float")).toContainText("whole number");
  await box(page, GAIN).blur();
  await expect(page.locator("ash-knob .refusal")).toBeVisible();
  await expect(page.locator("ash-value")).toHaveText("111");
  await expect(scope).toHaveAttribute("state", "error");
  await wayBack(page).click();
  await ready(scope);
});

test("a mouse drags a knob without moving the line or selecting text", async ({ page, chapter }) => {
  await chapter(SCOPE + SENTENCE, { head: "<style>p { font: italic 21px serif; color: rgb(1, 2, 3) }</style>" });
  const { x, y } = await pointOn(box(page, GAIN));
  const stop = await page.locator("#stop").boundingBox();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 21, y, { steps: 5 });
  await expect(box(page, GAIN)).toHaveValue("950");
  await page.mouse.move(x - 41, y + 30, { steps: 5 });
  await page.mouse.up();
  await expect(page.locator("ash-value")).toHaveText("60");
  expect((await page.locator("#stop").boundingBox()).x).toBeCloseTo(stop.x, 0);
  expect(await page.evaluate(() => String(getSelection()))).toBe("");
  for (const part of [box(page, GAIN), page.locator("ash-value"), page.locator("ash-try .phrase").first()]) {
    await expect(part).toHaveCSS("color", "rgb(1, 2, 3)");
    await expect(part).toHaveCSS("font-size", "21px");
    await expect(part).toHaveCSS("font-style", "italic");
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger drags a knob, scrolls past it, or taps to type", async ({ page, chapter }) => {
    await chapter(`<svg height="400"></svg>${SCOPE}${SENTENCE}${GAP}`);
    await swipe(page, await pointOn(box(page, GAIN)), 21, 2);
    await expect(page.locator("ash-value")).toHaveText(endAt(950));
    await expect(box(page, GAIN)).not.toBeFocused();
    await box(page, GAIN).tap();
    await page.keyboard.type("800");
    await expect(page.locator("ash-value")).toHaveText("60");
    await swipe(page, await pointOn(box(page, GAIN)), 4, -120);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    await expect(box(page, GAIN)).toHaveValue("800");
  });

  test("a held knob floats a chart while nothing on screen answers it", async ({ page, chapter }) => {
    await chapter(`${SCOPE}<p>G = <ash-knob path="${GAIN}"></ash-knob></p>${GAP}<ash-chart></ash-chart><p><ash-knob path="x0"></ash-knob></p>`);
    let finger = await touch(page, await pointOn(box(page, GAIN)));
    await finger.moveBy(21, 0);
    await expect(page.locator(".float")).toContainText("G = 950");
    await expect(page.locator(".float")).toBeInViewport({ ratio: 1 });
    await finger.lift();
    await expect(page.locator(".float")).toHaveCount(0);
    await box(page, "x0").scrollIntoViewIfNeeded();
    await expect(page.locator("ash-chart")).toContainText("G = 950");
    finger = await touch(page, await pointOn(box(page, "x0")));
    await finger.moveBy(30, 0);
    await expect(box(page, "x0")).not.toHaveValue("100");
    await expect(page.locator(".float")).toHaveCount(0);
  });
});

test("a phrase applies its values by click or key, and keeps the reader's others", async ({ page, chapter }) => {
  const scope = await chapter(`${SCOPE}${SENTENCE}<ash-knob path="turns"></ash-knob><ash-try reset set="x0=1">Only x0.</ash-try>`);
  await box(page, "turns").fill("30");
  await page.getByRole("button", { name: "Try 950." }).click();
  expect(await reportOf(scope)).toEqual(report("feedback", { [GAIN]: 950, turns: 30 }));
  await expect(page.getByRole("button", { name: "Try 950." })).toHaveAttribute("aria-current", "true");
  await page.getByRole("button", { name: "Only x0." }).press("Space");
  expect(await reportOf(scope)).toEqual(report("feedback", { x0: 1 }));
  await page.getByRole("button", { name: "Go back." }).press("Enter");
  expect(await reportOf(scope)).toEqual(report("feedback"));
});

test("a knob can be a slider, a menu, one number of a list, or locked", async ({ page, chapter }) => {
  const scope = await chapter(`<ash-scope lab="delay" locked="injection"></ash-scope><ash-knob path="delay.turns" slider label="How long"></ash-knob>
    <ash-knob path="delay.history[1]"></ash-knob> <ash-knob path="injection"></ash-knob> <ash-knob path="delay.gains[0]" slider min="700" max="1000"></ash-knob>
    <ash-scope lab="scan" id="scan"></ash-scope><ash-knob path="player"></ash-knob>`);
  await page.getByRole("slider", { name: "How long" }).fill("30");
  await box(page, "delay.history[1]").fill("61");
  await box(page, "delay.history[1]").press("ArrowDown");
  await expect(slider(page, "delay.gains[0]")).toHaveAttribute("min", "700");
  await slider(page, "delay.gains[0]").fill("800");
  expect(await reportOf(scope)).toMatchObject({ turns: 30, history: [60, 60, 72], gains: [800, 1100] });
  await expect(box(page, "injection")).toBeDisabled();
  await page.locator('select[name="player"]').selectOption("greedy");
  expect(await reportOf(page.locator("#scan"))).toEqual(report("scan", {}, { player: "greedy" }));
});

test("every lab's chart, table and verdict are those of the whole lab", async ({ page, chapter }) => {
  for (const id of EVERY_LAB) {
    await chapter(`<ash-scope lab="${id}" id="s"></ash-scope><ash-verdict></ash-verdict><ash-chart></ash-chart><ash-table></ash-table>
      <ash-lab for="s" loading="eager"></ash-lab>`);
    const lab = await ready(page.locator("ash-lab"));
    await expect(page.locator("ash-verdict")).toHaveText(await lab.locator(".verdict").textContent());
    const table = lab.getByRole("table", { name: await page.locator("ash-table caption").textContent(), exact: true, includeHidden: true });
    await expect(page.locator("ash-table tbody")).toHaveText(await table.locator("tbody").textContent());
    expect((await page.locator("ash-chart .figure").boundingBox()).width, id).toBe((await page.locator("main").boundingBox()).width);
    await expect(page.locator("ash-chart .figure > *").first()).toBeVisible();
  }
});

test("a chart reads out, selects, and takes its colours from the page", async ({ page, chapter }) => {
  await chapter('<ash-scope lab="region"></ash-scope><ash-chart name="refined"></ash-chart>', {
    head: "<style>body { background: #102030; color: #f0e0d0 } .mine { --ash-ink: lime }</style>",
  });
  const chart = page.locator("ash-chart .chart");
  await expect(chart.locator("text").first()).toHaveAttribute("fill", "#f0e0d0");
  await page.evaluate(() => document.body.classList.add("mine"));
  await expect(chart.locator("text").first()).toHaveAttribute("fill", "#00ff00");
  await chart.press("ArrowRight");
  await expect(page.locator("ash-chart .spoken")).toContainText("Enemy attack 2, Enemy HP 40");
  await chart.press("Enter");
  await expect(page.locator("ash-chart .example").first()).toContainText("A win");
  await expect(wayBack(page)).toBeHidden();
});

test("a part finds its scope by name, around it, or before it, as the page changes", async ({ page, chapter }) => {
  const value = (attributes = "") => `<ash-value path="x0" ${attributes}></ash-value>`;
  await chapter(`${value('for="c"')}<ash-scope lab="feedback" set="x0=1"><ash-scope lab="feedback" set="x0=2" id="b"></ash-scope>${value()}</ash-scope>
    ${value()}${value('for="whole"')}<ash-scope lab="feedback" set="x0=3" id="c"></ash-scope>${GAP}<ash-lab id="whole" lab="feedback" set="x0=4"></ash-lab>`);
  await expect(page.locator("ash-value")).toHaveText(["3", "1", "2", "4"]);
  await page.evaluate(() => {
    document.getElementById("b").remove();
    document.getElementById("c").setAttribute("set", "x0=5");
  });
  await expect(page.locator("ash-value")).toHaveText(["5", "1", "1", "4"]);
  await page.evaluate((html) => (document.querySelector("main").innerHTML = html), SCOPE + SENTENCE);
  await page.getByText("Try 950.").click();
  await expect(page.locator("ash-value")).toHaveText(endAt(950));
});

test("a wrong name, path or scope says so in place, with the near ones", async ({ page, chapter }) => {
  await chapter(`<ash-value path="x0"></ash-value>${SCOPE}<ash-value path="regimes[2].xend">111</ash-value><ash-knob path="regime.convergent"></ash-knob>
    <ash-chart name="state"></ash-chart><ash-table name="regime"></ash-table><ash-when path="turn" min="1" hidden>Then</ash-when>
    <ash-try set="turn=3">Three</ash-try><ash-verdict for="lop"></ash-verdict><p lang="zh-CN"><ash-value path="&lt;b&gt;"></ash-value></p>`);
  const expected = [/No <ash-scope> comes before/, /Try: regimes\[2\]\.xEnd/, /Try: regimes\.convergent/, /Try: states/, /Try: regimes/, /Try: turns/, /turns/, /“lop”.*loop/, /报告里没有“<b>”/];
  await expect(page.locator(".slip:visible, .loader-note:visible")).toHaveText(expected);
  await expect(page.locator('[state="error"]')).toHaveCount(expected.length);
  await page.locator("ash-chart").evaluate((chart) => chart.setAttribute("name", "ratios"));
  await expect(page.locator("ash-chart .chart")).toBeVisible();
});

test("set() keeps the reader's changes, even before loading, and reset() goes back", async ({ page, embed }) => {
  await embed(`<ash-lab lab="feedback"></ash-lab>${GAP}<ash-scope lab="feedback" set="turns=20"></ash-scope>`);
  const lab = page.locator("ash-lab");
  const scope = page.locator("ash-scope");
  await box(lab, "x0").fill("7");
  await lab.evaluate((element) => element.set("turns=30"));
  expect(await reportOf(lab)).toEqual(report("feedback", { x0: 7, turns: 30 }));
  await page.evaluate(() => addEventListener("change", (event) => (window.heard = event.detail.x0)));
  await scope.evaluate((element) => element.set({ x0: 5, "regimes.convergent": 950 }));
  expect(await reportOf(scope)).toEqual(report("feedback", { x0: 5, turns: 20, [GAIN]: 950 }));
  expect(await page.evaluate(() => window.heard)).toBe(5);
  await scope.evaluate((element) => element.set("x0=6&turn=1"));
  await expect(scope.getByRole("alert")).toContainText("turns");
  await scope.evaluate((element) => element.reset());
  expect(await reportOf(scope)).toEqual(report("feedback", { turns: 20 }));
});

test("a shared scope is in the link, with a whole lab and two languages on it", async ({ page, chapter }) => {
  const scope = await chapter(`<ash-scope lab="feedback" id="loop" shared></ash-scope>${SENTENCE}<ash-verdict></ash-verdict>
    <div lang="zh-CN"><ash-verdict></ash-verdict></div><details><summary>More</summary><ash-lab for="loop" loading="eager"></ash-lab></details>`);
  const lab = page.locator("ash-lab");
  await page.getByText("Try 950.").click();
  expect(await reportOf(lab)).toEqual(report("feedback", { [GAIN]: 950 }));
  await expect(page.locator("ash-verdict")).toHaveText([/^[^一-鿿]*950[^一-鿿]*$/, /950.*。/]);
  await page.getByText("More", { exact: true }).click();
  await box(lab, "x0").fill("0");
  await expect(page).toHaveURL(/regimes.convergent=950&x0=0/);
  await page.reload();
  expect(await reportOf(scope)).toEqual(report("feedback", { [GAIN]: 950, x0: 0 }));
  await expect(box(page.locator("ash-knob"), GAIN)).toHaveValue("950");
});

test("written content shows until the wasm arrives, and the text below does not move", async ({ page, embed }) => {
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route("**/*.wasm.gz", (route) => held.then(() => route.continue()));
  const chart = '<ash-chart><svg viewBox="0 0 600 340" width="100%" height="340" display="block"><text y="20">Static</text></svg></ash-chart>';
  await embed(`${SCOPE}${SENTENCE}${chart}<ash-knob path="turns" slider></ash-knob><p id="after">After</p>`, { wait: false });
  await expect(page.locator("ash-chart")).toHaveAttribute("state", "busy");
  await expect(page.getByText("Static")).toBeVisible();
  await expect(page.locator("ash-value")).toHaveText("111");
  const places = async () => [await page.locator("#stop").boundingBox(), await page.locator("#after").boundingBox()];
  const before = await places();
  arrive();
  await expect(page.locator("ash-chart .chart")).toBeVisible();
  await expect(page.getByText("Static")).toBeHidden();
  expect(await places()).toEqual(before);
});

for (const [theme, lang] of [["background: #fff; color: #222", "en"], ["background: #181818; color: #ddd", "zh-CN"]]) {
  test(`parts pass a strict policy and axe, in ${lang}`, async ({ page, site, embed, chapter }) => {
    embed.host.files["/look.css"] = `body { ${theme} }`;
    embed.host.headers["content-security-policy"] = `default-src 'none'; script-src ${site.origin} 'wasm-unsafe-eval'; worker-src blob: ${site.origin}; connect-src ${site.origin}; style-src 'self'`;
    const body = `${SCOPE}${SENTENCE}<ash-knob path="x0" slider></ash-knob><ash-knob path="view.cobweb"></ash-knob><ash-chart></ash-chart><ash-verdict></ash-verdict><ash-table></ash-table>`;
    await chapter(body, { root: `lang="${lang}"`, head: '<link rel="stylesheet" href="look.css">' });
    await page.getByText("Try 950.").click();
    await expect(page.locator("ash-value")).toHaveText(endAt(950));
    expect(site.requests.filter((path) => path.includes(".wasm"))).toHaveLength(1);
    expect((await new AxeBuilder({ page }).options({ preload: false }).analyze()).violations).toEqual([]);
  });
}

test("parts work under a cached loader of another build", async ({ page, site, chapter, errors }) => {
  const loader = readFileSync(join(DIST, "embed.js"), "utf8").replace(/(assets\/[\w-]+)\.\w+/g, "$1.removed");
  site.files[`${BASE}embed.js`] = (url) => (url.search ? undefined : loader);
  await chapter(SCOPE + SENTENCE);
  await page.getByText("Try 950.").click();
  await expect(page.locator("ash-value")).toHaveText(endAt(950));
  errors.length = 0;
});

test("Embed finds a figure by its value, and each tag that it gives shows the same in a page", async ({ page, embed, chapter, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await embed(`<ash-lab lab="feedback" set="${GAIN}=950"></ash-lab>`);
  await act(lab, "pick").click();
  const copied = [];
  for (const search of [`${endAt(950)} xend`, "ratios", "· regimes.convergent"]) {
    await lab.getByRole("searchbox").fill(search);
    await act(lab, "copy-tag").click();
    await expect(lab.locator(".toast")).toHaveText("Copied.");
    copied.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  expect(copied[0]).toContain(`<ash-value path="regimes[2].xEnd">${endAt(950)}</ash-value>`);
  await chapter(copied.join(""));
  await expect(await ready(page.locator("ash-value"))).toHaveText(endAt(950));
  await expect(page.locator("ash-chart .chart")).toContainText("G = 950");
  await expect(box(page, GAIN)).toHaveValue("950");
});

test("a scope that cannot start says why once, and its parts keep what was written", async ({ page, embed, errors }) => {
  await embed(`<ash-scope lab="feedback" config="gone.json"></ash-scope>${SENTENCE}`, { wait: false });
  await expect(page.getByRole("alert")).toHaveText([/gone\.json.*404/]);
  await expect(page.locator("ash-value")).toHaveAttribute("state", "error");
  await expect(page.getByText("111")).toBeVisible();
  errors.length = 0;
});

test("a scope around the page's own form leaves that form alone", async ({ page, chapter }) => {
  const scope = await chapter(`<ash-scope lab="feedback">${SENTENCE}<label>Yours <input name="x0"></label></ash-scope>`);
  await page.getByLabel("Yours").fill("5");
  expect(await reportOf(scope)).toEqual(report("feedback"));
});

test("a phrase pressed before the wasm arrives takes effect once it has", async ({ page, embed }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm.gz", (route) => held.then(() => route.continue()));
  await embed('<ash-scope lab="feedback"></ash-scope><p><ash-value path="x0">100</ash-value> <ash-try set="x0=5">Five</ash-try></p>', { wait: false });
  await page.getByText("Five").click();
  release();
  await expect(page.locator("ash-value")).toHaveText("5");
});
