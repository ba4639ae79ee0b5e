import AxeBuilder from "@axe-core/playwright";
import { act, box, expect, labOn, LABS, ready, test } from "./fixtures.js";

const violations = async (page) =>
  (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);

for (const [colorScheme, locale, width] of [["light", "zh-CN", 390], ["dark", "en-US", 1280]]) {
  test.describe(`${colorScheme} theme`, () => {
    test.use({ colorScheme, locale, viewport: { width, height: 900 } });
    test("axe finds nothing in any lab, with everything unfolded", async ({ page, site }) => {
      test.slow();
      await page.goto(`${site.url}#v=1&lab=region&view.cell=56,19&target.bandLo=450&coupling:step=2`);
      for (const id of LABS) await ready(labOn(page, id));
      await page.locator("details.group").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await act(labOn(page, "delay"), "lessons").click();
      await act(labOn(page, "delay"), "lesson").first().click();
      await box(labOn(page, "feedback"), "x0").fill("x");
      await page.evaluate(() => scrollTo(0, 0));
      expect(await violations(page)).toEqual([]);
    });
  });
}

test("Tab reaches every control that shows", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="region" set="view.cell=56,19" lessons></ash-lab>');
  // Tab stops once in a group of radio buttons, at the chosen one.
  const controls = lab.locator("button:visible, input:visible:not([type=radio]), input:visible:checked, select:visible, summary:visible, a:visible, .chart");
  await controls.evaluateAll((all) => all.forEach((one) => one.addEventListener("focus", () => (one.reached = true))));
  for (let presses = (await controls.count()) + 10; presses > 0; presses--) await page.keyboard.press("Tab");
  expect(await controls.evaluateAll((all) => all.filter((one) => !one.reached).map((one) => one.outerHTML))).toEqual([]);
});

test("the keyboard reads and selects heat-map cells, and results are announced", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await lab.getByRole("button", { name: "Refined region" }).click();
  await lab.locator(".chart").focus();
  for (const key of ["ArrowRight", "Shift+ArrowRight", ...Array(7).fill("ArrowRight"), ...Array(4).fill("ArrowUp")]) await page.keyboard.press(key);
  await expect(lab.locator(".spoken[aria-live]")).toContainText("Enemy attack 19, Enemy HP 56; Win rate 541‰");
  await page.keyboard.press("Enter");
  await expect(lab.locator(".example > b")).toHaveText([/^A win/, /^A loss/]);
  await expect(lab.getByRole("status").filter({ hasText: "area is 54" })).toBeVisible();
});

test("hovering a curve reads it out", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  await lab.locator(".chart").first().hover({ position: { x: 20, y: 200 } });
  await expect(lab.locator(".readout")).toContainText("Turn 0G = 1100: 100");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });
  test("a tap reads and selects a cell, and moves a slider", async ({ embed }) => {
    const lab = await embed('<ash-lab lab="scan"></ash-lab>');
    await lab.locator('input[type="range"][name="boundary.coarseStep"]').tap();
    await expect(box(lab, "boundary.coarseStep")).toHaveValue(/^2[01]$/);
    await lab.locator(".chart").tap({ position: { x: 50, y: 150 } });
    await expect(lab.locator(".readout")).toContainText("Win rate 1000‰");
    await expect(lab.locator(".example")).toHaveText([/^A win/, "No battle in this cell is lost."]);
  });
});

test("each curve has a marker of its own as well as a colour", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="delay"></ash-lab>');
  const markers = lab.locator(".chart").first().locator(".legend g > path:nth-child(2)");
  const shapes = await markers.evaluateAll((all) => all.map((path) => `${path.getAttribute("d").replace(/[^A-Z]/g, "")} ${path.getTotalLength().toFixed()}`));
  expect(new Set(shapes).size).toBe(4);
});
