import { act, box, expect, labOn, ready, reportOf, slider, test } from "./fixtures.js";

test("intervals are on the charts on request, and those on fitted seeds are labelled illustrative", async ({ page, site }) => {
  await page.goto(site.url);
  const [coupling, region, scan] = ["coupling", "region", "scan"].map((id) => labOn(page, id));
  await expect((await ready(coupling)).locator(".chart")).not.toContainText("±");
  for (const lab of [coupling, region, scan]) {
    await expect((await ready(lab)).locator(".hatch")).toHaveCount(0);
    await lab.getByRole("radiogroup", { name: "Show uncertainty" }).getByLabel("yes").check();
  }
  await expect(coupling.locator(".chart").first()).toContainText("+43.94±1.61");
  for (const lab of [coupling, region]) {
    await expect(lab.locator(".legend").first()).toContainText("illustrative");
    await lab.locator('select[name="freshSeeds"]').selectOption("32");
    await expect(lab.locator(".legend").first()).not.toContainText("illustrative");
  }
  await expect(coupling).toContainText("none seen in 32 seeds");
  for (const lab of [region, scan]) await expect(lab.locator(".hatch")).toHaveAttribute("d", /^M/);
  await region.locator(".chart").press("ArrowRight");
  await expect(region.locator(".readout")).toContainText(/Win rate \d+‰ \(\d+–\d+\).*At 95%: out/);
});

test("one click reruns on fresh seeds and says which conclusions held", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await act(lab, "recheck").click();
  await expect(lab.locator(".recheck p").first()).toHaveText(/^On 10000 fresh seeds, \d of 3 conclusions held\.$/);
  await expect(lab.locator(".recheck")).toContainText(/✓ Area: 54 → \d+, within its range \[\d+, \d+\]✗ Stable area: 18 → /);
  expect((await reportOf(lab)).seeds).toBe(24);
});

test("a pinned result becomes the ghost, and is compared in workers on the same seeds", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="scan" set="freshSeeds=3000"></ash-lab>');
  await act(lab, "pin").click();
  await slider(lab, "params.playerHp").fill("61");
  await expect(lab.locator(".comparison")).toContainText(/on the same 3000 seeds.*\+\d.*which exceeds noise/);
  await expect(lab.locator(".legend")).toContainText("Pinned");
  await act(lab, "pin").click();
  await expect(lab.locator(".comparison")).toBeEmpty();
});

test("a solution opens in the other labs: on the page, and from an embedded lab", async ({ page, site, context, embed }) => {
  await page.goto(site.url);
  const seek = labOn(page, "seek");
  const { params } = (await reportOf(seek)).solutions[0];
  await seek.locator("[data-open]").first().click();
  await expect(box(labOn(page, "battle"), "params.enemyAttack")).toHaveValue(String(params.enemyAttack));
  await expect(box(labOn(page, "coupling"), "operatingPoint.value")).toHaveValue(String(params.enemyHp));
  await expect(labOn(page, "deck")).toBeInViewport();
  expect((await reportOf(seek)).solutions[0].distance).toBe(0);

  const lab = await embed('<ash-lab lab="seek"></ash-lab>');
  await expect(lab.locator(".solutions em").first()).toHaveText("Leaves the band");
  const [opened] = await Promise.all([context.waitForEvent("page"), lab.locator("[data-open]").first().click()]);
  await expect(box(labOn(opened, "deck"), "params.enemyHp")).toHaveValue(String(params.enemyHp));
});

test("four knobs can be free, a card's number among them", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="seek"></ash-lab>');
  await lab.getByText("Free knobs", { exact: true }).click();
  await lab.locator('select[name="free[2].param"]').selectOption("cards.smash.damage");
  await lab.locator('select[name="free[3].param"]').selectOption("energyMax");
  await ready(lab);
  expect(Object.keys((await reportOf(lab)).solutions[19].params)).toEqual(["cards.smash.damage", "enemyAttack", "enemyHp", "energyMax"]);
});
