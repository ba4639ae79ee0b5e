import { BASE } from "../support/server.mjs";
import { preset, report, spec } from "../support/wasm.mjs";
import { act, box, expect, labOn, LABS, ready, reportOf, slider, test } from "./fixtures.js";

const GAP = '<svg height="2500" aria-hidden="true"></svg>';

for (const width of [390, 1280]) {
  test(`at ${width} px labs share their downloads, and start in view without moving the text`, async ({ page, site, embed }) => {
    await page.setViewportSize({ width, height: 800 });
    await embed(LABS.map((id) => `${GAP}<ash-lab lab="${id}"></ash-lab><p>After</p>`).join(""), { wait: false });
    const places = () => page.locator("main > p").evaluateAll((all) => all.map((one) => one.offsetTop));
    await expect(labOn(page, "feedback")).toHaveAttribute("state", "busy");
    const before = await places();
    expect(site.requests.filter((path) => path.includes("embed"))).toEqual([`${BASE}embed.js`]);
    for (const id of LABS) {
      await expect(labOn(page, id)).toHaveJSProperty("report", null);
      await labOn(page, id).scrollIntoViewIfNeeded();
      await ready(labOn(page, id));
    }
    expect(await places()).toEqual(before);
    const fetched = site.requests.filter((path) => path.includes(".wasm"));
    expect(fetched.length).toBeLessThanOrEqual(2);
    expect(new Set(fetched).size).toBe(fetched.length);
  });
}

test("a lab keeps its knobs through removal and re-insertion, and new ones start after in-site navigation", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await box(lab, "target.bandLo").fill("450");
  await lab.evaluate(async (element) => {
    const parent = element.parentElement;
    element.remove();
    await new Promise((later) => setTimeout(later, 50));
    parent.append(element);
  });
  await expect(box(lab, "target.bandLo")).toHaveValue("450");
  await box(lab, "target.bandHi").fill("550");
  expect((await reportOf(lab)).refinedArea).toBe(31);
  await page.evaluate(() => (document.querySelector("main").innerHTML = '<ash-lab lab="delay"></ash-lab>'));
  expect(await reportOf(lab)).toEqual(report("delay"));
});

test("attributes choose the preset, the knobs, the language and the theme, and each lab has its own spec", async ({ page, embed }) => {
  const lab = await embed(`<ash-lab lab="region" set="target.bandLo=450&params.playerHp=70" lang="zh-CN" theme="dark"
    knobs="target.bandHi,params.playerHp" locked="params.playerHp"></ash-lab><ash-lab lab="scan" loading="eager"></ash-lab>`);
  expect(await reportOf(lab)).toEqual(report("region", { "target.bandLo": 450 }, { "params.playerHp": 70 }));
  expect(await reportOf(labOn(page, "scan"))).toEqual(report("scan"));
  await expect(lab.locator(".control label")).toHaveText([/胜率上限/, /玩家血量/]);
  await expect(slider(lab, "params.playerHp")).toBeDisabled();
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "dark");
  await lab.evaluate((element) => element.setAttribute("set", "target.bandLo=450"));
  expect((await reportOf(lab)).refinedArea).toBe(50);
});

test("a locked card cannot be edited, removed or pasted over", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck" locked="cards.smash.damage"></ash-lab>');
  const cell = (path) => lab.locator(`.sheet [name="${path}"]`);
  await expect(cell("cards.smash.damage")).toBeDisabled();
  await expect(lab.locator('[data-act="remove-card"], [data-act="example"], [data-paste], .picker')).toHaveCount(0);
  await cell("cards.jab.damage").evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "id\tdamage\nsmash\t99");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await cell("cards.jab.damage").fill("7");
  expect(await reportOf(lab)).toEqual(report("deck", {}, { "cards.1.damage": 7, player: "planner" }));
});

test("an author's own spec and config load by URL", async ({ embed }) => {
  embed.host.files["/mine/spec.json"] = JSON.stringify(spec({ "params.playerHp": 80 }));
  embed.host.files["/mine/region.json"] = JSON.stringify(preset("gd_play_15_2_region.json", { turns: 7 }));
  const lab = await embed('<ash-lab lab="region" spec="mine/spec.json" config="mine/region.json"></ash-lab>');
  expect(await reportOf(lab)).toEqual(report("region", { turns: 7 }, { "params.playerHp": 80 }));
});

test("a bad attribute is named", async ({ page, embed }) => {
  await embed('<ash-lab lab="region" set="target.bandLow=1"></ash-lab><ash-lab lab="nope" loading="eager"></ash-lab>', { wait: false });
  await expect(labOn(page, "region").getByRole("alert")).toContainText("target.bandLow");
  await expect(labOn(page, "region").locator(".verdict")).toContainText("54");
  await expect(labOn(page, "nope").getByRole("alert")).toContainText("feedback, delay");
});

test("a lab follows its host's language and look as they change, and has its own switch", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>', { root: 'lang="zh-Hans"', head: "<style>.night { background: #111 }</style>" });
  await expect(lab.locator(".title")).toContainText("正反馈");
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "light");
  await page.evaluate(() => Object.assign(document.documentElement, { lang: "en", className: "night" }));
  await expect(lab.locator(".title")).toContainText("Positive");
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "dark");
  await act(lab, "language").click();
  await expect(lab.locator(".title")).toContainText("正反馈");
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });
  test("the fallback shows", async ({ page, embed }) => {
    await embed('<ash-lab lab="feedback"><p>A figure.</p></ash-lab>', { wait: false });
    await expect(page.getByText("A figure.")).toBeVisible();
  });
});

for (const [lacking, remove] of [
  ["WebAssembly", () => delete window.WebAssembly],
  ["adopted style sheets", () => delete Document.prototype.adoptedStyleSheets],
]) {
  test(`a browser without ${lacking} gets the fallback and a reason`, async ({ page, embed }) => {
    await page.addInitScript(remove);
    const lab = await embed('<ash-lab lab="feedback"><p>A figure.</p></ash-lab>', { wait: false });
    await expect(lab.getByRole("status")).toContainText("Chrome or Edge 105");
    await expect(page.getByText("A figure.")).toBeVisible();
  });
}

test("arrow keys stay inside, the fallback hides, and the host's URL is left alone", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="region"><p>A figure.</p></ash-lab>');
  await expect(page.getByText("A figure.")).toBeHidden();
  await page.evaluate(() => document.addEventListener("keydown", (event) => (window.heard = [...(window.heard ?? []), event.key])));
  await slider(lab, "target.bandLo").press("ArrowRight");
  await box(lab, "target.bandLo").press("ArrowUp");
  await lab.locator(".chart").press("ArrowLeft");
  await lab.locator(".chart").press("Escape");
  await expect(box(lab, "target.bandLo")).toHaveValue("402");
  expect(await page.evaluate(() => window.heard)).toEqual(["Escape"]);
  expect(page.url()).toBe(`${embed.host.origin}/`);
});

test("print shows the chart and its settings without the controls, even for a lab never scrolled to", async ({ page, embed }) => {
  const lab = await embed(`<ash-lab lab="region" set="params.handSize=4"></ash-lab>${GAP}<ash-lab lab="delay"></ash-lab>`);
  await page.waitForLoadState("networkidle");
  await page.pdf();
  await ready(labOn(page, "delay"));
  await page.emulateMedia({ media: "print" });
  await expect(lab.locator(".chart")).toBeVisible();
  await expect(lab.locator(".printed")).toContainText(/Win rate, at least \(‰\): 400.*Hand size: 4/, { useInnerText: true });
  await expect(lab.locator("input:visible, select:visible, .tools:visible")).toHaveCount(0);
});

test("an iframe shows a lab, and the helper makes it grow and shrink", async ({ page, site, embed }) => {
  await embed(`<iframe title="Lab" width="900" height="200" src="${site.url}frame.html#v=1&lab=region&lang=zh-CN&target.bandLo=450"></iframe>
    <script src="${site.url}frame-resize.js"></script>`, { wait: false });
  const lab = await ready(page.frameLocator("iframe").locator("ash-lab"));
  await expect(lab.locator(".verdict")).toContainText("可行面积为 50");
  const height = async () => Number(await page.locator("iframe").getAttribute("height"));
  const folded = Math.ceil((await lab.boundingBox()).height);
  await expect.poll(height).toBe(folded);
  await lab.locator(".drawer > summary").click();
  await expect.poll(height).toBeGreaterThan(folded + 200);
  await lab.locator(".drawer > summary").click();
  await expect.poll(height).toBe(folded);
});
