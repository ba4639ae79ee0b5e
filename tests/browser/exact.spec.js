// All shuffles, the strong players and the coach, as a reader meets them.
import { json, report } from "../support/wasm.mjs";
import { act, expect, labOn, ready, reportOf, test, typeWhileBusy } from "./fixtures.js";

const menu = (lab, name) => lab.locator(`select[name="${name}"]`);
const LARGE = json("tests/cases/decks/deck30.json");

test("all shuffles is a choice of seeds, and says how far the preset's were off", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="scan"></ash-lab>');
  await menu(lab, "freshSeeds").selectOption("all");
  expect(await reportOf(lab)).toEqual(report("scan", { freshSeeds: "all" }));
  await expect(lab.locator(".truth")).toContainText("32 seeds are off the truth");
  await expect(act(lab, "recheck")).toHaveCount(0);
  await menu(lab, "player").selectOption("careful");
  await lab.getByRole("button", { name: "Use 1,000 seeds" }).click();
  expect((await reportOf(lab)).seeds).toBe(1000);
});

for (const [where, block] of [
  ["in workers", () => {}],
  ["with workers blocked", () => (window.Worker = class { constructor() { throw new Error("blocked"); } })],
]) {
  test(`${where}, a solve shows progress, lets the page work, and ends at the cap with a way out`, async ({ page, embed }) => {
    test.slow();
    await page.addInitScript(block);
    const set = new URLSearchParams({ cards: JSON.stringify(LARGE.cards), deck: LARGE.deck.join(), "params.enemyHp": 200, player: "greedy" });
    const lab = await embed(`<ash-lab lab="battle" set="${String(set).replaceAll("+", "%20")}"></ash-lab><ash-lab lab="feedback" loading="eager"></ash-lab>`);
    const other = await ready(labOn(page, "feedback"));
    await menu(lab, "player").selectOption("optimal");
    const during = await typeWhileBusy(lab, other, 7);
    expect(during).toEqual([["busy", undefined], ["ready", 7]]);
    await expect(lab.locator(".error")).toContainText("too large to solve", { timeout: 60_000 });
    await lab.getByRole("button", { name: "Use the planner" }).click();
    await ready(lab);
    await expect(menu(lab, "player")).toHaveValue("planner");
    await expect(lab.locator(".error")).toHaveCount(0);
  });
}

test("a long solve can be cancelled", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="scan" set="freshSeeds=all&params.playerHp=120&boundary.to=300"></ash-lab>');
  await menu(lab, "player").selectOption("optimal");
  await act(lab, "cancel").click();
  await expect(lab.locator("progress.work")).toHaveCount(0);
  await menu(lab, "player").selectOption("script");
  expect((await reportOf(lab)).exact).toBe(true);
});

test("the coach marks each move, and reviews the battle", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="battle" set="mode=hand&params.enemyHp=70&params.enemyAttack=22"></ash-lab>');
  await expect(lab.locator(".odds")).toHaveCount(0);
  await lab.getByRole("button", { name: "Show odds" }).click();
  await expect(lab.locator(".odds[data-best]").first()).toBeVisible();
  for (let turn = 1; turn <= 3; turn++) {
    await expect(lab.locator(".moves .odds")).toHaveText("0%");
    await lab.getByRole("button", { name: /^End turn/ }).click({ delay: 600 });
  }
  await expect(lab.locator(".review")).toContainText("Turn 1: ending the turn cost");
  await expect(lab.locator(".verdict")).toContainText("Before the deal, the best play won 51.3%");
});
