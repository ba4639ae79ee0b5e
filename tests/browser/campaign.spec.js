import AxeBuilder from "@axe-core/playwright";
import { ashlab, json, spec } from "../support/wasm.mjs";
import { act, box, expect, labOn, ready, reportOf, slowClock, test, visitAfresh } from "./fixtures.js";

const tab = (lab, name) => act(lab, "tab").getByText(name, { exact: true }).click();
const visited = (page) => ready(page.locator("ash-visit ash-lab:not([inert])"));

test("it opens on the gain, and one click chooses another preset", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="campaign"></ash-lab>');
  await box(lab, "loot").fill("900");
  for (const [preset, words] of [["catchUp", "Convergent"], ["noFeedback", "Critical"], ["snowball", "Divergent"]]) {
    await lab.locator(`input[name="preset"][value="${preset}"]`).check();
    const expected = ashlab.campaign(spec(), { ...json("config/campaign.json"), preset });
    await expect(lab.locator(".gauge")).toContainText(`G = ${expected.gainPermille}‰${words} · 95%: ${expected.gainInterval.join("–")}`);
    expect(await reportOf(lab)).toEqual(expected);
  }
  await lab.getByLabel("As in 7.1").check();
  await expect(lab.locator(".chart")).toContainText(/878.*292.*111/);
});

test("an edited shop is in the address, and Back takes the edit away", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=campaign`);
  const lab = await ready(labOn(page, "campaign"));
  const shop = async () => (await reportOf(lab)).rules.shop;
  await lab.locator("summary", { hasText: "Shop" }).click();
  await box(lab, "shop[1].price").clear();
  await box(lab, "shop[1].price").pressSequentially("135");
  await lab.getByLabel("Item 1", { exact: true }).selectOption("");
  await expect(box(lab, "shop[0].price")).toHaveValue("135");
  await expect(box(lab, "shop[1].price")).toHaveValue("20");
  await lab.getByLabel("Add an item").selectOption("remove:jab");
  await expect.poll(async () => (await shop()).at(-1)).toEqual({ price: 20, remove: "jab" });
  const edited = await shop();
  const address = page.url();

  await page.goBack();
  await expect.poll(shop).toEqual(edited.slice(0, -1));
  await visitAfresh(page, address);
  expect(await shop()).toEqual(edited);
});

test("on a slow device, dropping an item drops that one alone", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="campaign" set="seeds=1..20"></ash-lab>');
  const { shop } = (await reportOf(lab)).rules;
  await lab.locator("summary", { hasText: "Shop" }).click();
  await slowClock(page);
  await lab.getByLabel("Item 1", { exact: true }).selectOption("");
  await expect.poll(async () => (await reportOf(lab)).rules.shop).toEqual(shop.slice(1));
});

test("an edited shop outlasts a change of preset", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="campaign" set="seeds=1..20"></ash-lab>');
  const prices = async () => (await reportOf(lab)).rules.shop.map(({ price }) => price);
  await lab.locator("summary", { hasText: "Shop" }).click();
  await box(lab, "shop[1].price").fill("135");
  await lab.getByLabel("No feedback").check();
  await expect.poll(prices).toEqual([]);
  await expect(lab.getByText("Your shop is kept, but closed.").first()).toBeVisible();
  await expect(lab.getByRole("radiogroup", { name: "Shop closed" }).getByRole("radio", { name: "yes" })).toBeChecked();
  await expect(box(lab, "shop[1].price")).toHaveValue("135");
  await lab.getByLabel("Catch-up", { exact: true }).check();
  await expect.poll(prices).toEqual([20, 135, 20, 40]);
});

test("no regime is named when every fight is lost", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="campaign" set="seeds=1..20&params.enemyHp=5000"></ash-lab>');
  await expect(lab.locator(".gauge")).toHaveText("G = ?Cannot tell yet");
  await expect(lab.getByText("lost fights freeze the gap").first()).toBeVisible();
});

test("a fight opens in the battle lab, and leaves the page's own deck alone", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=campaign&player=greedy&cards.bash.block=7`);
  const lab = await ready(labOn(page, "campaign"));
  await tab(lab, "One run");
  await expect(page).toHaveURL(/view\.chart=/);
  const address = page.url();
  const fight = lab.locator(".fight-log li").nth(8);
  await fight.getByRole("button").dblclick();
  const battle = await visited(page);
  await expect(fight).toContainText(`Won with ${(await reportOf(battle)).playerHp} HP`);
  await expect(battle.locator('[name="player"]')).toHaveValue("greedy");
  expect((await new AxeBuilder({ page }).include("ash-visit").analyze()).violations).toEqual([]);

  await box(battle, "params.enemyHp").fill("5");
  await page.locator("ash-visit .visit-bar button").click();
  await expect(page.locator("ash-visit")).toHaveCount(0);
  await expect(fight.getByRole("button")).toBeFocused();
  expect(page.url()).toBe(address);
});

test("the map is drawn on request, and a click on it sets both dials", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="campaign" set="map.seeds=8"></ash-lab>');
  await tab(lab, "Map");
  await lab.locator(".offer button").click();
  await expect(lab.locator(".chart .cells").first()).toBeVisible({ timeout: 60_000 });
  await (await ready(lab)).locator(".chart").click();
  await expect(box(lab, "tax")).not.toHaveValue("0");
  const { rules, map } = await reportOf(lab);
  expect([map.rowValues.includes(rules.tax), map.colValues.includes(rules.loot)]).toEqual([true, true]);
});

test("the analyses open on the campaign as the reader left it", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="campaign" set="seeds=1..100"></ash-lab>');
  await box(lab, "tax").fill("40");
  const { meanWorths } = await reportOf(lab);
  await lab.getByRole("button", { name: "Coupling" }).click();
  const { base, matrix } = await reportOf(await visited(page));
  expect(Math.abs(base.worth - meanWorths.at(-1))).toBeLessThanOrEqual(1);
  expect(matrix.rewardGold.worth).toBeGreaterThan(0);
  await page.keyboard.press("Escape");
  await expect(page.locator("ash-visit")).toHaveCount(0);
});

test("the rows that are never read lead to a campaign, in the offline file too", async ({ page }) => {
  await page.goto(new URL("../../dist/ashlab.html#v=1&lab=coupling", import.meta.url).href);
  await (await ready(labOn(page, "coupling"))).getByRole("button", { name: "See this matrix on a campaign" }).click();
  const { matrix } = await reportOf(await visited(page));
  expect([matrix.rewardGold.worth > 0, matrix.punishHp.worth < 0]).toEqual([true, true]);
});

test("a link to an analysis of a campaign leaves every lab on the page working", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=coupling&campaign.fights=2&campaign.loot=100&observables=worth&player=greedy`);
  expect((await reportOf(labOn(page, "coupling"))).matrix.rewardGold.worth).toBe(2);
  expect((await reportOf(labOn(page, "campaign"))).rules).toMatchObject({ fights: 12, loot: 500 });
  for (const id of ["feedback", "battle", "scan", "region", "seek", "deck"]) {
    await labOn(page, id).scrollIntoViewIfNeeded();
    await ready(labOn(page, id));
  }
});

test("the closing sections of 7.1 and 7.2 answer their phrases", async ({ page, site }) => {
  await page.goto(site.url);
  const [first, late] = ["#chapter-campaign", "#late-catch-up"].map((section) => page.locator(`${section} .text`));
  await first.getByText("Close the shop").click();
  await expect(first.getByText("The game leaves a lead about as it is.")).toBeVisible();
  const gaps = () => page.locator("#late").evaluate((scope) => scope.report?.meanGaps ?? []);
  await late.getByText("Take the delay away").click();
  await expect.poll(async () => (await gaps())[1]).toBeLessThan(100);
  await late.getByText("Make it 8").click();
  await expect.poll(async () => (await gaps()).at(-1)).toBeGreaterThan(100);
});

test("a lock on the shop holds for its items, and for nothing else", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="campaign" locked="shop"></ash-lab>');
  await lab.locator("summary", { hasText: "Shop" }).click();
  await expect(lab.locator('[name^="shop["]').first()).toBeDisabled();
  await expect(lab.locator('[name^="shop["]:enabled')).toHaveCount(0);
  await expect(box(lab, "fights")).toBeEnabled();
});
