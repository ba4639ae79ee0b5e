// The formula lab, as a reader and an author use it.
import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { cli } from "../support/cli.mjs";
import { act, box, download, expect, labOn, ready, reportOf, slider, test, typeWhileBusy, visitAfresh } from "./fixtures.js";

const LOOP = 'turns 16\nknob G = 900 in 0..2000 "Gain"\nknob c = 12 in 0..40\nstock x = 100 "Gold"\nnext x = G * x / 1000 + c';
const text = (lab) => lab.locator('textarea[name="formula"]');
const last = async (lab) => (await reportOf(lab)).stocks.x.at(-1);

test("typing redraws, a mistake is marked in place, and the last good chart stays", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await text(lab).fill(LOOP);
  expect(await last(lab)).toBe(111);
  await expect(slider(lab, "params.G")).toHaveAttribute("max", "2000");
  await text(lab).press("Control+End");
  await page.keyboard.type(" + 1");
  const good = await reportOf(lab);
  await page.keyboard.type(" * cc");
  await expect(lab).toHaveAttribute("state", "error");
  await expect(lab.locator("#error-formula")).toContainText("Line 5, column 33: nothing here is called “cc”. Did you mean “c”?");
  await expect(lab.locator(".code mark")).toHaveText("cc");
  await expect(lab.locator(".chart svg[role=img]")).toBeVisible();
  await page.keyboard.press("Backspace");
  expect(await last(lab)).toBeGreaterThan(good.stocks.x.at(-1));
  await expect(text(lab)).toBeFocused();
  await expect(text(lab)).toHaveValue(`${LOOP} + 1 * c`);
});

const fault = (name) => readFileSync(`tests/cases/faults/${name}.txt`, "utf8");

test("a text means what it does on paper, or its cause is marked", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await text(lab).fill(fault("chained"));
  await expect(lab.getByText("The run ends with no win.").first()).toBeVisible();
  for (const [name, marked, cause] of [
    ["thousands-comma", "1,000", "could be one number or two"],
    ["percent", "15%", "looks like a percentage"],
    ["constant-fraction", "15 / 100", "loses its fraction"],
  ]) {
    await text(lab).fill(fault(name));
    await expect(lab.locator(".code mark")).toHaveText(marked);
    await expect(lab.locator("#error-formula")).toContainText(cause);
  }
});

test("truncation hides no gain, and is named where it holds a stock still", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  for (const [formula, verdict] of [
    [fault("small-stock"), "fades on average: its gain is 950‰"],
    [fault("small-stock").replace("950", "1020"), "widens on average: its gain is 1020‰"],
    [fault("idle-stall"), "stays at 4 because division truncates"],
  ]) {
    await text(lab).fill(formula);
    await expect(lab.getByText(verdict).first()).toBeVisible();
  }
});

test("the page and the command line follow a gap's fractions alike", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  for (const file of ["tests/cases/faults/idle-stall.txt", "config/formulas/rubber-band.en.txt", "config/formulas/overshoot.en.txt"]) {
    await text(lab).fill(readFileSync(file, "utf8"));
    const { report } = JSON.parse(cli("formula", "--json", "--spec", file).stdout);
    await expect.poll(() => reportOf(lab)).toEqual(report);
  }
});

test("an input method's text is left alone until it is finished, and its signs read as plain ones", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>', { root: 'lang="zh-CN"' });
  await expect(text(lab)).toHaveValue(/封顶/);
  await text(lab).fill("turns 3\nstock 金币＝1\nnext 金币＝（２＊");
  await expect(lab.locator("#error-formula")).toContainText("第 3 行第 12 列");
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "jinbi", selectionStart: 5, selectionEnd: 5 });
  await lab.evaluate((element) => element.set("runs=7"));
  await expect(text(lab)).toHaveValue(/jinbi$/);
  await keyboard.send("Input.insertText", { text: "金币）" });
  expect((await reportOf(lab)).stocks).toEqual({ 金币: [1, 2, 4, 8] });
});

test("a formula is saved, survives an example, and travels in the address apart from the deck", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=deck&params.enemyHp=70`);
  const lab = labOn(page, "formula");
  const deck = labOn(page, "deck");
  await lab.scrollIntoViewIfNeeded();
  await text(await ready(lab)).fill(LOOP);
  await box(lab, "params.G").fill("1100");
  await box(lab, "params.G").blur();
  await expect(page).toHaveURL(/params\.G=1100/);
  await visitAfresh(page, page.url());
  expect(await last(lab)).toBe(878);
  await deck.scrollIntoViewIfNeeded();
  await expect(box(await ready(deck), "params.enemyHp")).toHaveValue("70");

  await visitAfresh(page, site.url);
  await lab.scrollIntoViewIfNeeded();
  await expect(text(lab)).toHaveValue(LOOP);
  await act(lab, "example").nth(2).click();
  await expect(text(lab)).toHaveValue(/ago\(lead/);
  await expect(act(lab, "open-saved")).toHaveText(["Gold"]);
  await act(lab, "open-saved").click();
  expect(await last(lab)).toBe(878);
  await page.goBack();
  await expect(text(lab)).toHaveValue(/ago\(lead/);
});

test("Reset puts the sliders back first, and then the text", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await text(lab).fill(LOOP);
  await box(lab, "params.c").fill("20");
  await act(lab, "reset").click();
  await expect(box(lab, "params.c")).toHaveValue("12");
  await expect(text(lab)).toHaveValue(LOOP);
  await act(lab, "reset").click();
  await expect(text(lab)).toHaveValue(/Capped x/);
});

test("a download and a text file open again", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula" set=""></ash-lab>');
  const open = (name, buffer) => lab.locator('input[type="file"]').setInputFiles({ name, mimeType: "text/plain", buffer });
  await open("loop.txt", Buffer.from(LOOP.replaceAll("\n", "\r\n")));
  await box(lab, "params.G").fill("1000");
  const saved = await download(lab, "json");
  await act(lab, "example").first().click();
  await open(saved.name, saved.bytes);
  await expect(text(lab)).toHaveValue(LOOP);
  expect(await last(lab)).toBe(292);
});

test("the book's tools open on the formula, and a found setting leads back to it", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await lab.locator('[data-visit="coupling"]').click();
  expect(Object.keys((await reportOf(page.locator("ash-visit ash-lab"))).matrix)).toEqual(["G", "c", "cap"]);
  await page.keyboard.press("Escape");
  await act(lab, "example").nth(3).click();
  await lab.locator('[data-visit="seek"]').click();
  const seek = page.locator('ash-visit ash-lab[lab="seek"]');
  await (await ready(seek)).locator('[name="observable"][value="lead"]').check();
  await expect(seek.locator(".verdict")).not.toContainText("400–600‰");
  const [[name, value]] = Object.entries((await reportOf(seek)).solutions[0].params);
  await seek.locator('[data-visit="formula"]').first().click();
  await expect(box(page.locator('ash-visit ash-lab[lab="formula"]'), `params.${name}`)).toHaveValue(String(value));
});

test("Back closes an analysis and changes nothing else, and a new address closes it too", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=formula`);
  const lab = await ready(labOn(page, "formula"));
  await box(lab, "params.G").fill("1037");
  await expect(page).toHaveURL(/G=1037/);
  await lab.locator('[data-visit="coupling"]').click();
  await expect(page.locator("ash-visit")).toHaveCount(1);
  await page.evaluate(() => history.back());
  await expect(page.locator("ash-visit")).toHaveCount(0);
  await expect(page).toHaveURL(/G=1037/);
  await expect(box(lab, "params.G")).toHaveValue("1037");
  await page.goBack();
  await expect(page).not.toHaveURL(/G=1037/);

  await lab.locator('[data-visit="coupling"]').click();
  await expect(page.locator("ash-visit")).toHaveCount(1);
  await page.evaluate(() => (location.hash = "v=1&lab=delay"));
  await expect(page.locator("ash-visit")).toHaveCount(0);
});

test("a link opens an analysis on a formula, and leaves the other chapters on the book", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=scan&formula=${encodeURIComponent(LOOP)}&params.c=20`);
  expect(["G", "c"]).toContain((await reportOf(labOn(page, "scan"))).swept);
  await labOn(page, "region").scrollIntoViewIfNeeded();
  expect((await reportOf(labOn(page, "region"))).rowParam).toMatch(/^enemy/);
});

test("an author embeds one inline or by URL, whole or as parts, and their words stay text", async ({ page, embed }) => {
  const inline = `<script type="text/plain">\n${LOOP.replace("Gold", "<img src=x>").replace(/^/gm, "    ")}\n    win when x < 0\n  </script>`;
  embed.host.files["/loop.txt"] = LOOP;
  const whole = await embed(`<ash-lab lab="formula" heading="<b>Interest</b>" knobs="params.G" set="params.G=1100">${inline}</ash-lab>
    <ash-scope lab="formula" spec="loop.txt"></ash-scope>
    <p>At <ash-knob path="params.G"></ash-knob> it ends at <ash-value path="stocks.x[-1]"></ash-value>. <ash-try set="params.G=1000">Try.</ash-try></p>
    <ash-chart name="lead"></ash-chart><ash-verdict></ash-verdict>`);
  expect(await last(whole)).toBe(878);
  await expect(whole.locator(".title b")).toHaveText("<b>Interest</b>");
  await expect(whole.locator(".verdict")).toContainText("<img src=x>");
  await expect(whole.locator("img, textarea[name]")).toHaveCount(0);
  await page.locator("ash-value").scrollIntoViewIfNeeded();
  await expect(page.locator("ash-value")).toHaveText("111");
  await page.locator("ash-try").click();
  await expect(page.locator("ash-value")).toHaveText("292");
  await expect(page.locator("ash-chart svg[role=img]")).toContainText("Gap in “Gold”");
});

test("an author's mistake is shown with its line", async ({ page, embed }) => {
  await embed('<ash-lab lab="formula"><script type="text/plain">\n  turns 3\n  stock x = y\n</script></ash-lab>', { wait: false });
  await expect(page.locator("ash-lab .alerts")).toContainText("line 2, column 11");
});

test("the editor passes axe, with a mistake showing", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await text(lab).fill(`${LOOP} +`);
  expect((await new AxeBuilder({ page }).include("ash-lab").analyze()).violations).toEqual([]);
});

const example = (name) => readFileSync(`config/formulas/${name}.en.txt`, "utf8");
const script = (formula) => `<script type="text/plain">${formula}</script>`;
const runs = (lab) => lab.locator('select[name="runs"]');

test("a pity counter opens on its exact mean, which follows a slider", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await lab.getByRole("button", { name: "Soft pity" }).click();
  await expect(lab.locator(".verdict")).toContainText("A run takes 62.3 pulls on average");
  await expect(lab.locator(".verdict")).toContainText("These odds are exact");
  await expect(lab.locator(".chart svg[role=img]").first()).toContainText("Mean, 62.3");
  await slider(lab, "params.step").fill("0");
  await expect(lab.locator(".verdict")).toContainText("The win rate is 418.2‰");
});

test("the page and the command line give the same odds, to the last digit", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  for (const name of ["soft-pity", "idle", "elo"]) {
    await text(lab).fill(example(name));
    const { report } = JSON.parse(cli("formula", "--json", "--spec", `config/formulas/${name}.en.txt`).stdout);
    expect(report.exact).toBe(true);
    await expect.poll(() => reportOf(lab), { timeout: 30_000 }).toEqual(report);
  }
});

test("an author embeds the odds as parts, in their own units", async ({ page, embed }) => {
  await embed(
    `<ash-scope lab="formula" set="view.percent=true&view.odds=atMost&threshold=80">${script(example("soft-pity"))}</ash-scope>
    <p>From pull <ash-knob path="params.soft"></ash-knob>: <ash-value path="distributions.turn.atMostPermille"></ash-value>‰ by 80.
    <ash-try set="params.soft=80">Later.</ash-try></p>
    <ash-chart name="duration"></ash-chart><ash-chart name="curve"></ash-chart><ash-chart name="means"></ash-chart><ash-chart name="values"></ash-chart>
    <ash-table name="endings"></ash-table>`,
    { wait: false },
  );
  await expect(page.locator("ash-value")).toHaveText(/^9\d\d$/);
  for (const [name, title] of [["duration", "Odds (%): At most this"], ["curve", "Your value, 0.6"], ["means", "Median"], ["values", "Pulls →"]]) {
    const chart = page.locator(`ash-chart[name="${name}"]`);
    await chart.scrollIntoViewIfNeeded();
    await expect(chart.locator("svg[role=img]")).toContainText(title);
  }
  await page.locator("ash-table").scrollIntoViewIfNeeded();
  await expect(page.locator("ash-table")).toContainText("100%");
  await page.locator("ash-try").click();
  // 1 − 0.994⁸⁰
  await expect(page.locator("ash-value")).toHaveText("382");
});

for (const [where, block] of [
  ["in workers", () => {}],
  ["with workers blocked", () => (window.Worker = class { constructor() { throw new Error("blocked"); } })],
]) {
  test(`${where}, a long solve shows progress, lets the page work, and can be cancelled`, async ({ page, embed }) => {
    await page.addInitScript(block);
    const slow = "turns 200\nstock x = 0\nnext x = x + roll(1, 60)";
    const lab = await embed(`<ash-lab lab="formula">${script(slow)}</ash-lab><ash-lab lab="feedback" loading="eager"></ash-lab>`);
    const other = await ready(labOn(page, "feedback"));
    await lab.getByText("Odds and gain", { exact: true }).click();
    await runs(lab).selectOption("all");
    expect(await typeWhileBusy(lab, other, 7)).toEqual([["busy", undefined], ["ready", 7]]);
    await act(lab, "cancel").click();
    await expect(lab.locator("progress.work")).toHaveCount(0);
    await text(lab).fill(slow.replace("200", "40"));
    await runs(await ready(lab)).selectOption("all");
    await expect.poll(() => reportOf(lab), { timeout: 30_000 }).toMatchObject({ exact: true, distributions: { x: { mean: 1220 } } });
  });
}

test("a formula too large to solve gets seeds, and says so", async ({ embed }) => {
  const lab = await embed(`<ash-lab lab="formula" set="runs=all">${script("turns 5\nstock x = 0\nnext x = 100 * x + roll(0, 99)")}</ash-lab>`);
  expect(await reportOf(lab)).toMatchObject({ exact: false, refusal: { code: "tooLargeToSolve" } });
  await expect(lab.locator(".verdict")).toContainText("too large to solve");
});

test("a decimal outside a rounding is shown rewritten, and an error's odds are said", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await text(lab).fill("turns 3\nstock x = 2\nnext x = 0.9 * x");
  await expect(lab.locator("#error-formula")).toContainText("next x = round(0.9 * x)");
  await text(lab).fill("turns 3\nstock x = 2\nnext x = x - chance(500)\nlet root = floor(sqrt(x - 1))");
  await expect(lab.locator(".verdict")).toContainText("Line 4 takes the root of a negative number, at the earliest after 2 turns");
  await expect(lab.locator(".verdict")).toContainText("250‰");
});
