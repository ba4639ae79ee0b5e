import AxeBuilder from "@axe-core/playwright";
import { report } from "../support/wasm.mjs";
import { box, expect, ready, reportOf, test as base, visitAfresh } from "./fixtures.js";

const GAIN = "regimes.convergent";
const SCOPE = '<ash-scope lab="feedback" id="loop"></ash-scope>';
const KNOB = `<p>G = <ash-knob path="${GAIN}">900</ash-knob></p>`;
const GAP = '<svg height="2500" display="block" aria-hidden="true"></svg>';
const endAt = (gain) => String(report("feedback", { [GAIN]: gain }).regimes[2].xEnd);

const test = base.extend({
  /** Opens a page beside some templates, and waits until every part has started. */
  chapter: ({ page, embed }, use) =>
    use(async (body, files = {}, options = {}) => {
      Object.entries(files).forEach(([name, text]) => (embed.host.files[`/${name}`] = text));
      await embed(body, { ...options, wait: false });
      await expect(page.locator("ash-scope").first()).toHaveAttribute("state");
      await expect(page.locator('[state="busy"]')).toHaveCount(0);
    }),
});
const wayBack = (page) => page.getByRole("button", { name: "Back to the printed values" });
const templateRequests = (site) => site.requests.filter((path) => /template.*wasm/.test(path));

test("a block keeps the site's <pre>, follows a knob as text, and marks what changed", async ({ page, chapter }) => {
  const pre = '<div class="highlight"><pre class="own"><code><span>end=111 <i>in 3 ms</i></span><br></code></pre></div>';
  const template = "end={{ regimes[2].xEnd }} {{ printed('end=', 1) }}\n<b>{{ x0 }}</b>\n";
  await chapter(`${SCOPE}${KNOB}<ash-block template="a.jinja">${pre}</ash-block><ash-block></ash-block>`, { "a.jinja": template });
  const code = page.locator("pre.own > code");
  await expect(page.locator("ash-block > pre")).toContainText("convergent  gain= 900‰ xEnd= 111");
  await box(page, GAIN).fill("950");
  await expect(code.locator("[data-ash-changed]")).toHaveText([endAt(950)]);
  expect(await code.textContent()).toBe(`end=${endAt(950)} in 3 ms\n<b>100</b>`);
  await expect(page.locator("ash-block > pre")).toContainText(`gain= 950‰ xEnd= ${endAt(950)}`);
  await expect(page.locator("ash-knob .float")).toHaveCount(0);

  await page.locator(".highlight").evaluate((element, html) => (element.outerHTML = html), pre);
  await expect(code).toContainText(`end=${endAt(950)} in 3 ms`);
});

test("over a large report, each expression and template gets the lists that it names", async ({ page, chapter }) => {
  const changes = { "grid.row.from": 1, "grid.row.to": 250, "grid.row.step": 1, "grid.col.to": 200 };
  const expected = report("region", changes);
  const lists = Object.keys(expected).filter((key) => Array.isArray(expected[key]));
  const values = lists.map((key) => `<ash-value expr="${key} | length"></ash-value>`).join(" ");
  const scope = `<ash-scope lab="region" set="${new URLSearchParams(changes)}"></ash-scope>`;
  await chapter(`${scope}<p>${values}</p><ash-block template="t"></ash-block>`, { t: "{{ rowValues[-1] }} {{ totalCells }}" });
  await expect(page.locator("ash-value")).toHaveText(lists.map((key) => String(expected[key].length)));
  await expect(page.locator("ash-block > pre")).toHaveText(`250 ${expected.totalCells}`);
});

test("a table's rows come and go, and get the author's formatting back", async ({ page, chapter }) => {
  const table = '<table><thead><tr><th>Loop<th>End<tbody><tr><td><code>divergent</code><td align="right">878</table>';
  const template = "{% for r in regimes[::-1] if r.xEnd > 300 %}{{ r.regime }} | {{ r.xEnd }}\n{% endfor %}";
  await chapter(`${SCOPE}${KNOB}<ash-block template="t">${table}</ash-block>`, { t: template });
  await box(page, GAIN).fill("1050");
  await expect(page.locator("td")).toHaveText(["convergent", endAt(1050), "divergent", "878"]);
  await expect(page.locator("td[align]")).toHaveCount(2);
  await wayBack(page).click();
  await expect(page.locator("td")).toHaveText(["divergent", "878"]);
  await expect(page.locator("td code, th")).toHaveText(["Loop", "End", "divergent"]);
});

test("the numbers of printed JSON are knobs, in the author's layout and with no template wasm", async ({ page, site, chapter }) => {
  const json = '{ "note": "第 7 章 🔥", "x0":   <b>100</b>,\n  "regimes": { ..., "convergent": 900 }, "stability": { "turns": 24 } }';
  const spec = '<ash-block source="spec"><pre>"params": { "rewardGold": 12 }</pre></ash-block>';
  await chapter(`${SCOPE}<ash-block source="config"><pre id="json">${json}</pre></ash-block>${spec}<ash-claim path="x0" min="100">High.</ash-claim>`);
  await expect(page.locator("ash-knob")).toHaveText(["100", "900", "12"]);
  await page.locator("b").locator('input[name="x0"]').fill("7");
  await box(page, "params.rewardGold").fill("5");
  expect(await reportOf(page.locator("ash-scope"))).toMatchObject({ x0: 7, injection: 5 });
  expect(await page.locator("#json").evaluate((pre) => pre.textContent)).toBe(json.replace("<b>100</b>", "7"));
  await expect(page.locator("ash-claim")).toHaveAttribute("broken");
  expect(templateRequests(site)).toEqual([]);
});

test("one seed of a printed list is a knob", async ({ page, chapter }) => {
  await chapter('<ash-scope lab="coupling"></ash-scope><ash-block source="config"><pre>"seeds": [1716, 1717, ...]</pre></ash-block><ash-value expr="config.seeds[:3]"></ash-value>');
  await box(page, "seeds[1]").fill("5");
  await expect(page.locator("ash-value")).toHaveText("[1716, 5, 1718]");
});

test("expressions, tests and claims follow a knob", async ({ page, site, chapter }) => {
  await chapter(`${SCOPE}${KNOB}<p><ash-value expr="regimes[0].xEnd - regimes[2].xEnd"></ash-value>
    <ash-value expr="regimes[2].fixedBand[1] - regimes[2].fixedBand[0]"></ash-value>
    <ash-when test="config.regimes.convergent >= 1000">No band.</ash-when>
    <ash-claim test="regimes[2].xEnd < 200">It stays low.</ash-claim></p>`);
  const claim = page.locator("ash-claim");
  await expect(page.locator("ash-value")).toHaveText(["767", "9"]);
  await expect(page.locator("ash-when")).toBeHidden();
  await expect(claim).not.toHaveAttribute("broken");
  await box(page, GAIN).fill("1000");
  await expect(page.locator("ash-value")).toHaveText(["586", "—"]);
  await expect(page.locator("ash-when")).toBeVisible();
  await expect(claim).toHaveAttribute("broken");
  expect(await claim.ariaSnapshot()).toMatch(/It stays low\.\s*not true at these values/);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await wayBack(page).click();
  await expect(claim).not.toHaveAttribute("broken");
  expect(templateRequests(site)).toHaveLength(1);
});

test("a mistake is shown in place with its file and line, and the static content stays", async ({ page, chapter, errors }) => {
  const block = (name) => `<ash-block template="${name}"><pre>static</pre></ash-block>`;
  const files = { "a.jinja": "ok\n{{ trns }}", "b.jinja": "ok{% for a in range((config.regimes.convergent - 900) * 99) %}{{ [0] * a }}{% endfor %}" };
  await chapter(`${SCOPE}${KNOB}${block("a.jinja")}${block("b.jinja")}${block("gone.jinja")}<ash-value expr="x0 +">7</ash-value>`, files);
  const blocks = page.locator("ash-block");
  await expect(blocks.nth(0).getByRole("alert")).toHaveText("a.jinja:2: “trns” is not defined.");
  await expect(blocks.nth(2).getByRole("alert")).toContainText("gone.jinja");
  await expect(page.locator("ash-value").getByRole("alert")).toContainText("not valid Jinja");
  await expect(page.locator("pre")).toHaveText(["static", "ok", "static"]);
  await box(page, GAIN).fill("1000");
  await expect(blocks.nth(1).getByRole("alert")).toHaveText("b.jinja:1: This takes more than 200000 steps.");
  await expect(page.locator("pre:visible")).toHaveText(["static", "static", "static"]);
  await wayBack(page).click();
  await expect(await ready(blocks.nth(1))).toHaveText("ok");
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("a template wasm that does not arrive is fetched again on request", async ({ page, chapter, errors }) => {
  await page.route(/template.*wasm/, (route) => route.abort());
  await chapter(`${SCOPE}<ash-block><pre>static</pre></ash-block>`);
  await expect(page.locator("pre")).toHaveText("static");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.locator("pre")).toContainText("xEnd= 111");
  errors.splice(0);
});

test("one knob moves every scope that shares it, and one reset brings all back", async ({ page, chapter }) => {
  await chapter(`<ash-scope lab="feedback" id="loop" set="params.rewardGold=20"></ash-scope>${KNOB}<ash-knob path="params.rewardGold"></ash-knob>
    <ash-scope lab="delay" id="late" share="loop"></ash-scope><ash-knob path="injection"></ash-knob><ash-knob path="delay.turns"></ash-knob>
    <ash-scope lab="coupling" share="loop"></ash-scope><ash-value path="params.rewardGold"></ash-value>`);
  const figure = (id, key) => expect.poll(() => page.locator(id).evaluate((scope, key) => scope.report[key], key));
  await figure("#late", "injection").toBe(20);
  await box(page, "params.rewardGold").fill("30");
  await figure("#late", "injection").toBe(30);
  await expect(page.locator("ash-value")).toHaveText("30");
  await box(page, "injection").fill("-4");
  await box(page, "delay.turns").fill("9");
  await figure("#loop", "injection").toBe(-4);
  await page.locator("#loop").evaluate((scope) => scope.reset());
  await figure("#late", "turns").toBe(20);
  await expect(page.locator("ash-value")).toHaveText("20");
});

test("a share that names no scope says so", async ({ page, chapter }) => {
  await chapter(`${SCOPE}<ash-scope lab="delay" share="lop"></ash-scope>`);
  await expect(page.getByText("No scope has the id “lop”. This page has: loop.")).toBeVisible();
});

test("changes survive a reload, and a link opens the same paragraph with them", async ({ page, context, chapter }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const delay = '<ash-scope lab="delay"></ash-scope><p id="late"><ash-knob path="delay.turns">20</ash-knob></p>';
  await chapter(`${SCOPE}${KNOB}${delay}`.replace("<p id", `${GAP}<p id`) + GAP);
  const address = page.url();
  await box(page, GAIN).fill("950");
  await page.locator("#late").scrollIntoViewIfNeeded();
  await box(page, "delay.turns").fill("9");
  await page.reload();
  await expect(page.locator("ash-knob")).toHaveText(["950", "9"]);
  await page.locator("#late").scrollIntoViewIfNeeded();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(page.url()).toBe(address);

  const other = await context.newPage();
  await other.goto(`${link}.`);
  await expect(other.locator("#late")).toBeInViewport();
  await expect(other.locator("ash-knob")).toHaveText(["950", "9"]);
  await wayBack(other).click();
  await other.reload();
  await ready(other.locator("#late ash-knob"));
  await expect(other.locator("#late ash-knob")).toHaveText("20");

  await visitAfresh(page, address);
  await expect(await ready(page.locator("ash-knob").first())).toHaveText("900");
  await page.goto(link);
  await expect(page.locator("#late ash-knob")).toHaveText("9");
  await visitAfresh(page, `${address}#ash.loop=turns%3D-1&ash=0`);
  await expect(page.locator("ash-scope").getByRole("alert")).toContainText("out of range");
});
