// The guide "Balance your own deck", followed from its first line as a reader follows it.
import { readFileSync } from "node:fs";
import { act, box, expect, labOn, ready, reportOf, test, visitAfresh } from "./fixtures.js";

test.use({ unfolded: false });

const GUIDE = readFileSync("docs/guides/your-deck.md", "utf8");
/** Words of the page, which the guide must quote as they are. */
function quoted(words) {
  expect(GUIDE.replace(/\s+/g, " ")).toMatch(new RegExp(`"${words}[.,]?"`));
  return words;
}

/** The guide's first table, as a browser copies it. */
function cells() {
  const rows = GUIDE.match(/(^ +\|.*\n)+/m)[0].trimEnd().split("\n").filter((row) => !row.includes("---"));
  return rows.map((row) => row.split("|").slice(1, -1).map((cell) => cell.trim()).join("\t")).join("\n");
}

const goTo = (page, entry) => page.locator("#contents").getByRole("link", { name: quoted(entry) }).click();
const press = async (lab, label) => (await ready(lab)).getByRole("button", { name: quoted(label) }).first().click();
const menu = (lab, name) => lab.locator(`select[name="${name}"]`);
const cardsOf = async (lab) => (await reportOf(lab)).cards.map((card) => `${card.copies} ${card.id.toLowerCase()}`);
const CARDS = ["5 cleave", "4 shield", "2 expose"];

test("the guide leads from a pasted table to a number over all shuffles", async ({ page, site, context, browser }) => {
  test.slow();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(site.url);
  const [deck, scan, seek] = ["deck", "scan", "seek"].map((id) => labOn(page, id));
  await goTo(page, "Your own deck");

  await test.step("paste a deck", async () => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), cells());
    await (await ready(deck)).locator("[data-paste]").press("ControlOrMeta+v");
    await expect.poll(() => cardsOf(deck)).toEqual(CARDS);
    expect((await reportOf(deck)).player).toBe("planner");
  });

  await test.step("take it to the chapters", async () => {
    await press(deck, "Use it in every chapter");
    await goTo(page, "Phase scan");
    await expect(page.locator("#chapter-scan .loan:visible").first()).toContainText("Cleave");
  });

  await test.step("find its boundary", async () => {
    await page.locator("#chapter-scan").getByText(quoted("Open the full lab")).click();
    await press(scan, "Centre on boundary");
    await expect.poll(async () => (await reportOf(scan)).fullPoints[2].critical, { timeout: 120_000 }).toBeGreaterThan(100);
  });

  const solution = await test.step("seek a target", async () => {
    await goTo(page, "Seek a target");
    await box(await ready(seek), "target.bandLo").fill("400");
    await box(seek, "target.bandHi").fill("600");
    await press(seek, "Centre on boundary");
    await expect(seek.locator(".verdict")).toContainText("The nearest is", { timeout: 120_000 });
    const listed = (await reportOf(seek)).solutions;
    const rows = await seek.locator(".solutions li").allInnerTexts();
    const at = rows.findIndex((row) => !row.includes(quoted("Leaves the band")));
    await seek.locator(".solutions li").nth(at).getByText(quoted("Open"), { exact: true }).click();
    return listed[at];
  });

  await test.step("look closer", async () => {
    await expect(deck.locator(".verdict")).toBeInViewport();
    await expect(box(deck, "params.enemyHp")).toHaveValue(String(solution.params.enemyHp));
    await expect(box(deck, "params.enemyAttack")).toHaveValue(String(solution.params.enemyAttack));
    const { interval } = await reportOf(deck);
    expect(interval[0] <= 600 && interval[1] >= 400, `${interval}`).toBe(true);
  });

  await test.step("estimate all shuffles", async () => {
    await menu(deck, "freshSeeds").selectOption({ label: `${quoted("All shuffles")} (estimated)` });
    await expect(deck.locator(".verdict")).toContainText(/\d+‰ \(\d+–\d+\).*an estimate from a sample of/, { timeout: 120_000 });
    const sample = await reportOf(deck);
    expect(sample.interval[0] <= 600 && sample.interval[1] >= 400 && sample.seeds >= 1000, `${sample.interval}`).toBe(true);

    // The solution is a fight of some twenty turns.
    await menu(deck, "player").selectOption({ label: quoted("Optimal") });
    await expect(deck.locator(".toast")).toContainText("cannot solve this fight", { timeout: 120_000 });
    await expect(menu(deck, "player")).toHaveValue("planner");
    expect(await reportOf(deck)).toEqual(sample);
    await expect(page.locator(".error:visible")).toHaveCount(0);
  });

  const exact = await test.step("solve a shorter fight", async () => {
    const [, health, attack] = GUIDE.match(/enemy HP to (\d+) and attack to (\d+)/);
    await box(deck, "params.enemyHp").fill(health);
    await box(deck, "params.enemyAttack").fill(attack);
    await menu(deck, "player").selectOption({ label: quoted("Optimal") });
    await expect(deck.locator(".verdict")).toContainText("Optimal play wins 64.2% over all shuffles.");
    return reportOf(deck);
  });

  await test.step("share it", async () => {
    await expect(act(deck, "link")).toHaveText(quoted("Copy link"));
    await act(deck, "link").click();
    await expect(deck.locator(".toast")).toHaveText("Copied.");
    const friend = await (await browser.newContext()).newPage();
    await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await expect(labOn(friend, "deck").locator(".verdict")).toContainText("over all shuffles", { timeout: 120_000 });
    expect(await reportOf(labOn(friend, "deck"))).toEqual(exact);
    await friend.context().close();
  });

  await test.step("come back to it", async () => {
    await visitAfresh(page, site.url);
    await goTo(page, "Your own deck");
    await expect.poll(() => cardsOf(deck), { timeout: 120_000 }).toEqual(CARDS);
    expect((await reportOf(deck)).player).toBe("optimal");
    await expect(page.locator(".error:visible")).toHaveCount(0);
  });
});
