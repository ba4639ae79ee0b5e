// A verdict is true, on formulas and decks that no preset was written for.
import { readFileSync } from "node:fs";
import { act, box, expect, labOn, ready, reportOf, test } from "./fixtures.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const FARM = read("tests/cases/faults/farm.txt");
const ONE_KNOB = read("tests/cases/faults/one-knob.txt");

/** Types a formula into its lab, and opens one of the book's tools on it. */
async function analyse(embed, formula, id) {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await lab.locator('textarea[name="formula"]').fill(formula);
  await (await ready(lab)).locator(`[data-visit="${id}"]`).click();
  return ready(lab.page().locator(`ash-visit ash-lab[lab="${id}"]`));
}

test("coupling names the knob that moves most, though it stands at the end of its range", async ({ embed }) => {
  const farm = await analyse(embed, FARM, "coupling");
  await expect(farm.locator(".verdict")).toContainText(/most sensitive knob is Upkeep per worker.*\+1 gives Gold -925/);
  await farm.page().keyboard.press("Escape");
  const inflation = await analyse(embed, read("config/formulas/inflation.en.txt"), "coupling");
  await expect(inflation.locator(".verdict")).toContainText("most sensitive knob is Tax");
  await inflation.page().keyboard.press("Escape");
  const band = await analyse(embed, read("config/formulas/rubber-band.en.txt"), "coupling");
  expect((await reportOf(band)).zeroRows).toEqual({});
});

test("seek says so when the current setting meets the target", async ({ embed }) => {
  const seek = await analyse(embed, read("config/formulas/cap.en.txt"), "seek");
  await expect(seek.locator(".verdict")).toContainText("The current setting already meets the target");
  expect((await reportOf(seek)).solutions[0].distance).toBe(0);
});

test("a formula's area counts every value of both knobs, and a pin compares its stock", async ({ embed }) => {
  const region = await analyse(embed, FARM, "region");
  await box(region, "target.bandHi").fill("3000");
  await box(region, "target.bandLo").fill("2000");
  await expect(region.locator(".verdict")).toContainText("at step 1 the region's area is 97");
  await act(region, "pin").click();
  await box(region, "params.wage").fill("41");
  await expect(region.locator(".comparison")).toContainText(/Gold.*\+\d/);
});

test("one knob is enough for scan, region and critical", async ({ embed }) => {
  for (const [id, verdict] of [
    ["scan", "cross 500‰ between 0 and 100"],
    ["region", "In no cell is the win rate 400–600‰"],
    ["critical", "does not cross 500‰"],
  ]) {
    const lab = await embed(`<ash-lab lab="${id}"><script type="text/plain">${ONE_KNOB}</script></ash-lab>`);
    await expect(lab.locator(".verdict")).toContainText(verdict);
  }
});

test("scan finds where an outcome rises", async ({ embed }) => {
  const scan = await analyse(embed, "turns 10\nknob pay = 2 in 0..40\nstock gold = 0\nnext gold = gold + pay\nwin when gold >= 170", "scan");
  await expect(scan.locator(".verdict")).toContainText("The win rate rises through 500‰ at pay 17.");
});

test("6.3, 15.2 and the critical lab move to an opened solution that lies off their maps", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=seek&player=greedy&params.playerHp=300&params.turnLimit=30&free[0].from=150&free[0].to=220`);
  const seek = labOn(page, "seek");
  const { enemyHp, enemyAttack } = (await reportOf(seek)).solutions[0].params;
  expect(enemyHp).toBeGreaterThanOrEqual(150);
  await seek.locator("[data-open]").first().click();
  await expect(page).toHaveURL(/lab=deck/);
  const reports = {};
  for (const id of ["scan", "region", "critical"]) {
    await labOn(page, id).scrollIntoViewIfNeeded();
    reports[id] = await reportOf(labOn(page, id));
  }
  expect(reports.scan.slices[0].values).toContain(enemyHp);
  expect(reports.scan.scanPoints.map(({ fixed }) => fixed)).toContain(enemyAttack);
  for (const map of [reports.region, reports.critical.map]) {
    expect(map.rowValues).toContain(enemyHp);
    expect(map.colValues).toContain(enemyAttack);
  }
});
