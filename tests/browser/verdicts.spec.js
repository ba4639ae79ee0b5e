// A verdict is true, on formulas and decks that no preset was written for.
// crates/session/tests/session/verdicts.rs has more cases, without the page.
import { readFileSync } from "node:fs";
import { act, box, expect, labOn, ready, reportOf, test } from "./fixtures.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const FARM = read("tests/cases/faults/farm.txt");

/** Types a formula into its lab, and opens one of the book's tools on it. */
async function analyse(embed, formula, id) {
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await lab.locator('textarea[name="formula"]').fill(formula);
  await (await ready(lab)).locator(`[data-visit="${id}"]`).click();
  return ready(lab.page().locator(`ash-visit ash-lab[lab="${id}"]`));
}

test("a formula's area counts every value of both knobs, and a pin compares its stock", async ({ embed }) => {
  const region = await analyse(embed, FARM, "region");
  await box(region, "target.bandHi").fill("3000");
  await box(region, "target.bandLo").fill("2000");
  await expect(region.locator(".verdict")).toContainText("at step 1 the region's area is 97");
  await act(region, "pin").click();
  await box(region, "params.wage").fill("41");
  await expect(region.locator(".comparison")).toContainText(/Gold.*\+\d/);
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
