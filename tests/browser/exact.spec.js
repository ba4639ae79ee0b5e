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
  await expect(lab.locator(".verdict")).toContainText(/an estimate from a sample of \d{4}/, { timeout: 120_000 });
  await expect(menu(lab, "freshSeeds").locator(":checked")).toHaveText("All shuffles (estimated)");
  await expect(lab.locator(".error")).toHaveCount(0);
});

for (const [where, block] of [
  ["in workers", () => {}],
  ["with workers blocked", () => (window.Worker = class { constructor() { throw new Error("blocked"); } })],
]) {
  test(`${where}, a solve shows progress, lets the page work, and ends at the cap with the planner`, async ({ page, embed }) => {
    test.slow();
    await page.addInitScript(block);
    const set = new URLSearchParams({ cards: JSON.stringify(LARGE.cards), deck: LARGE.deck.join(), "params.enemyHp": 200, player: "greedy" });
    const lab = await embed(`<ash-lab lab="battle" set="${String(set).replaceAll("+", "%20")}"></ash-lab><ash-lab lab="feedback" loading="eager"></ash-lab>`);
    const other = await ready(labOn(page, "feedback"));
    await menu(lab, "player").selectOption("optimal");
    const during = await typeWhileBusy(lab, other, 7);
    expect(during).toEqual([["busy", undefined], ["ready", 7]]);
    await expect(lab.locator(".toast")).toContainText("so the planner plays it", { timeout: 60_000 });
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
  await expect(lab.locator(".verdict")).toContainText("Before the deal, the best play won 51.2%");
});

test("where every move wins, the coach tells them apart by health", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="battle" set="mode=hand&coach=true"></ash-lab>');
  await expect(lab.locator(".verdict")).toContainText("you win 100%. So moves are compared by ♥");
  const health = async (mark) => Number((await mark.first().innerText()).replace(/[^\d.]/g, ""));
  const endTurn = lab.locator(".moves .odds");
  expect(await health(endTurn)).toBeLessThan(await health(lab.locator(".odds[data-best]")));
  await expect(endTurn).not.toHaveAttribute("data-best");
});

test("the coach estimates every move of the combo deck, which is too large to solve", async ({ embed }) => {
  embed.host.files["/combo.json"] = JSON.stringify(json("config/decks/combo.json"));
  const lab = await embed('<ash-lab lab="battle" spec="/combo.json" set="mode=hand&coach=true"></ash-lab>');
  for (let turn = 1; turn <= 3; turn++) {
    await expect(lab.locator(".counters dd").first()).toHaveText(String(turn));
    await expect((await ready(lab)).locator(".moves .odds")).toHaveText(/^≈\d+%$/);
    await expect(lab.locator(".verdict")).toContainText(/the planner won \d+ of 1000 trial battles \(\d+–\d+%\)/);
    await lab.getByRole("button", { name: /^End turn/ }).click();
  }
});

test("a double click makes one move", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="battle" set="mode=hand"></ash-lab>');
  await lab.getByRole("button", { name: "End turn" }).dblclick();
  expect((await reportOf(lab)).actions).toEqual(["e"]);
  await lab.locator(".hand [data-set]").first().dblclick();
  expect((await reportOf(lab)).actions).toEqual(["e", "p0"]);
});
