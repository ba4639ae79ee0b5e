import { readFileSync } from "node:fs";
import { json, LABS } from "../support/wasm.mjs";
import { act, box, download, expect, labOn, ready, reportOf, test, visitAfresh } from "./fixtures.js";

const SHEET = "名称\t张数\t费用\t伤害\t格挡\t易伤\n劈砍\t5\t1\t9\t0\t0\n举盾\t4\t1\t0\t6\t0\n破绽\t2\t2\t12\t0\t2\n";
const idsOf = async (lab) => (await reportOf(lab)).cards.map((card) => card.id);

/** Sends a paste or a drop, as a browser does. */
const transfer = (target, type, text, fileName) =>
  target.evaluate((element, [kind, content, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([content], name));
    else data.setData("text/plain", content);
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    element.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
  }, [type, text, fileName]);
const paste = (lab, text) => transfer(lab.locator("[data-paste]"), "paste", text);

async function copiedLink(lab) {
  await lab.page().context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await act(lab, "link").click();
  await expect(lab.locator(".toast")).toHaveText("Copied.");
  return lab.page().evaluate(() => navigator.clipboard.readText());
}

test("the whole journey: paste a deck, find its boundary, seek a target, share it, and get the same numbers", async ({ page, site, context, browser }) => {
  test.slow(true, "every lab runs the planner, on two pages");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(site.url);
  const [deck, scan, seek] = ["deck", "scan", "seek"].map((id) => labOn(page, id));
  await page.evaluate((text) => navigator.clipboard.writeText(text), SHEET);
  await (await ready(deck)).locator("[data-paste]").press("ControlOrMeta+v");
  await expect.poll(() => idsOf(deck)).toEqual(["劈砍", "举盾", "破绽"]);
  expect((await reportOf(deck)).player).toBe("planner");
  await expect(scan.locator(".title")).not.toContainText("Not the book's deck");
  await act(deck, "take-deck").click();
  for (const id of ["coupling", "scan", "region", "battle", "synergy", "critical", "seek"]) {
    await expect(labOn(page, id).locator(".title")).toContainText("Not the book's deck");
  }
  await expect(labOn(page, "battle").locator(".hand")).toContainText("劈砍");

  await act(await ready(scan), "centre").click();
  expect((await reportOf(scan)).fullPoints[2].critical).toBeGreaterThan(100);
  await act(await ready(seek), "centre").click();
  const found = await reportOf(seek);
  expect(found.solutions.length).toBeGreaterThan(0);

  const clean = await (await browser.newContext()).newPage();
  await clean.goto(await copiedLink(seek));
  expect(await reportOf(labOn(clean, "seek"))).toEqual(found);
  await expect(page).toHaveURL(/lab=seek/);
  await visitAfresh(clean, page.url());
  for (const id of LABS) expect(await reportOf(labOn(clean, id)), id).toEqual(await reportOf(labOn(page, id)));
  await clean.context().close();
});

test("the table edits cards and copies, refuses a bad cell, and undoes", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  const before = await reportOf(lab);
  await act(lab, "add-card").click();
  await box(lab, "cards.card1.copies").fill("３");
  await lab.locator('[name="cards.card1.exhaust"]').check();
  await box(lab, "cards.card1.cost").fill("9");
  expect(await reportOf(lab)).toMatchObject({ neverPlayed: ["card1"], cards: { 5: { copies: 3 } } });
  await box(lab, "cards.jab.damage").fill("1.5");
  await expect(lab.locator(".editor .error")).toContainText("“1.5” is not a whole number");
  for (let step = 0; step < 4; step++) await act(lab, "undo").click();
  expect(await reportOf(lab)).toEqual(before);
});

test("a file comes in by picker or by drop, and a failed import loses nothing", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await lab.locator('[type="file"]').setInputFiles("tests/cases/cards.gb18030.csv");
  await expect(lab.locator(".notice")).toContainText("read as GB18030");
  const before = await reportOf(lab);
  await transfer(lab.locator(".sheet"), "drop", "name,copies,cost\nfine,1,1\nbad,1,y", "mine.csv");
  await expect(lab.getByRole("alert")).toContainText("mine.csv (line 3 cost): “y” is not a whole number");
  await act(lab, "dismiss").click();
  expect(await reportOf(lab)).toEqual(before);
  await transfer(lab.locator(".sheet"), "drop", readFileSync("config/decks/starter.json", "utf8"), "starter.json");
  await expect.poll(() => idsOf(lab)).toEqual(["strike", "defend", "sunder"]);
});

test("the work survives a reload, a plain visit, and editing someone else's link", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "deck"));
  await paste(lab, SHEET);
  await box(lab, "cards.劈砍.damage").fill("7");
  await box(lab, "cards.劈砍.damage").fill("8");
  for (const visit of [() => page.reload(), () => visitAfresh(page, site.url)]) {
    await visit();
    await expect(box(lab, "cards.劈砍.damage")).toHaveValue("8");
    await expect(act(labOn(page, "battle"), "take-deck")).toBeVisible();
    await expect(act(lab, "undo")).toHaveAttribute("aria-disabled", "true");
  }
  const mine = await reportOf(lab);

  await page.goto(`${site.url}#v=1&lab=deck&cards.jab.damage=9`);
  await box(lab, "cards.jab.damage").fill("10");
  await expect(act(lab, "open-saved")).toHaveText(["Guard, Jab, Strike (11)", "劈砍, 举盾, 破绽 (11)"]);
  await act(labOn(page, "region"), "reset").click();
  await expect(box(lab, "cards.jab.damage")).toHaveValue("10");
  await act(lab, "open-saved").last().click();
  expect(await reportOf(lab)).toEqual(mine);

  await visitAfresh(page, `${site.url}#v=1&lab=region`);
  expect((await reportOf(labOn(page, "region"))).refinedArea).toBe(54);
});

test("trying the book's cards on another enemy does not displace a saved deck", async ({ page, site }) => {
  const lab = labOn(page, "deck");
  const visit = (fragment) => visitAfresh(page, site.url + fragment).then(() => ready(lab));
  await paste(await visit(""), SHEET);
  await box(await visit("#v=1&lab=deck"), "params.enemyHp").fill("66");
  expect(await idsOf(await visit(""))).toEqual(["劈砍", "举盾", "破绽"]);
});

test("on a phone, a failed paste is explained beside the box", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${site.url}#v=1&lab=deck`);
  const lab = await ready(labOn(page, "deck"));
  await lab.locator("[data-paste]").click();
  await paste(lab, "name,copies,cost\nA,1,X");
  await expect(lab.getByRole("alert").getByText("is not a whole number")).toBeInViewport();
});

test("where storage is denied, it says so and goes on", async ({ page, embed }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } }));
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await act(lab, "example").last().click();
  await expect.poll(() => idsOf(lab)).toEqual(json("config/decks/combo.json").cards.map((card) => card.id));
  await expect(lab.locator(".editor .notice")).toContainText("will not store the deck");
});

test("a 60-kind deck with Chinese names fits in a link, and a cut link says so", async ({ page, site, embed }) => {
  const name = (at) => String.fromCharCode(...[0, 1, 2, 3].map((place) => 0x4e00 + (((at * 4 + place) * 7919) % 20000)));
  const rows = Array.from({ length: 60 }, (_, at) => [name(at), 1 + (at % 3), at % 4, (at * 7) % 23, (at * 5) % 11].join("\t"));
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await paste(lab, ["名称\t张数\t费用\t伤害\t格挡", ...rows].join("\n"));
  const expected = await reportOf(lab);
  const link = await copiedLink(lab);
  expect(expected.cards).toHaveLength(60);
  expect(link.length - site.url.length).toBeLessThan(4000);
  await page.goto(link);
  expect(await reportOf(labOn(page, "deck"))).toEqual(expected);
  await page.goto(link.slice(0, -200));
  await expect(labOn(page, "deck").getByRole("alert")).toContainText("cut short or damaged");
});

test("a hostile name stays text in the page, the downloads and the embed code, and imports again", async ({ page, context, embed }) => {
  const names = ['<img src=x onerror="window.hit=1">', "=1+1", "</ash-lab><script>window.hit=1</script>"];
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await paste(lab, ["name\tcopies\tcost\tdamage", ...names.map((name) => `${name}\t2\t1\t5`)].join("\n"));
  expect(await idsOf(lab)).toEqual(names);
  const csv = await download(lab, "csv");
  const svg = await download(lab, "svg");
  expect(csv.bytes.toString()).toContain("\r\n'=1+1,");
  expect(svg.bytes.toString()).not.toMatch(/<img|<script/);
  await act(lab, "embed").click();
  await expect(lab.locator(".toast")).toHaveText("Copied.");
  expect(await idsOf(await embed(await page.evaluate(() => navigator.clipboard.readText())))).toEqual(names);
  expect([await page.locator("img").count(), await page.evaluate(() => window.hit)]).toEqual([0, undefined]);

  await page.evaluate(() => localStorage.clear());
  await (await embed('<ash-lab lab="deck"></ash-lab>')).locator('[type="file"]').setInputFiles({ name: csv.name, mimeType: "text/csv", buffer: csv.bytes });
  await expect.poll(() => idsOf(lab)).toEqual(names);
});

test("nothing is read in the middle of an input-method composition", async ({ page, context, embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  const keyboard = await context.newCDPSession(page);
  await box(lab, "x0").selectText();
  await keyboard.send("Input.imeSetComposition", { text: "fu7", selectionStart: 3, selectionEnd: 3 });
  await expect(box(lab, "x0")).toHaveValue("fu7");
  expect((await reportOf(lab)).x0).toBe(100);
  await keyboard.send("Input.insertText", { text: "－７" });
  expect((await reportOf(lab)).x0).toBe(-7);
});
