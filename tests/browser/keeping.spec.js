// A reader's work is never lost: saved decks, undo, Back and reload.
import { readFileSync } from "node:fs";
import { act, box, expect, labOn, ready, reportOf, test, visitAfresh } from "./fixtures.js";

const TABLE = "name,copies,cost,damage\nchop,5,1,2\nzap,4,0,3\ncrush,2,2,14\n";
const CHOP = "cards.chop.damage";

const paste = (lab, text) =>
  lab.locator("[data-paste]").evaluate((area, content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", content);
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
const saved = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("ashlab.decks")).decks.map(({ id, name, spec }) => [id, name, spec.cards[0].damage]));

async function retype(field, text) {
  await field.selectText();
  await field.pressSequentially(text);
  await field.press("Enter");
}

test("typing through a saved deck's number in a linked deck leaves the saved one alone", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=deck`);
  const lab = await ready(labOn(page, "deck"));
  await paste(lab, TABLE);
  await lab.getByLabel("Name of Deck 1").fill("Mine");
  await lab.getByLabel("Name of Deck 1").press("Enter");
  await expect(page).toHaveURL(/chop/);
  await visitAfresh(page, `${page.url()}&${CHOP}=9`);
  await retype(box(await ready(lab), CHOP), "20");
  expect(await saved(page)).toEqual([[2, "", 20], [1, "Mine", 2]]);
  await expect(lab.locator(".saved small")).toHaveText([/^\d{4}-\d\d-\d\d \d\d:\d\d$/, /^\d{4}-/]);

  await page.reload();
  await retype(box(await ready(lab), CHOP), "21");
  expect(await saved(page)).toEqual([[2, "", 21], [1, "Mine", 2]]);
});

test("a link, an iframe and embed code of the book's deck do not show the receiver's own", async ({ page, site, context, embed }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  const book = await reportOf(lab);
  await act(lab, "embed").click();
  await expect(lab.locator(".toast")).toContainText("Copied.");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await paste(lab, TABLE);
  expect(await reportOf(await embed(code))).toEqual(book);

  await page.goto(`${site.url}frame.html#v=1&lab=deck`);
  await paste(await ready(page.locator("ash-lab")), TABLE);
  for (const file of ["frame.html", "index.html"]) {
    await visitAfresh(page, `${site.url}${file}#v=1&lab=deck`);
    expect(await reportOf(page.locator('ash-lab[framed], ash-lab[lab="deck"]')), file).toEqual(book);
  }
});

test("a lesson survives a reload and Back, and gives the reader's values back", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=coupling&params.playerHp=70&step=2`);
  const lab = labOn(page, "coupling");
  const other = labOn(page, "battle");
  const own = [await reportOf(lab), await reportOf(other)];
  await act(lab, "lessons").click();
  await act(lab, "lesson").nth(1).click();
  await retype(box(lab, "params.turnLimit"), "6");
  await page.reload();
  await expect(lab.locator(".result")).toContainText("Challenge met");
  expect(await reportOf(other)).toEqual(own[1]);
  await page.goBack();
  await expect(lab.locator(".result")).toHaveText("Not there yet.");
  await act(lab, "end-lesson").click();
  expect([await reportOf(lab), await reportOf(other)]).toEqual(own);
});

test("a reload keeps the projector and a link's language", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=feedback&lang=zh-CN`);
  const lab = await ready(labOn(page, "feedback"));
  await retype(box(lab, "x0"), "7");
  await page.locator('[data-switch="projector"]').click();
  await page.reload();
  expect((await reportOf(lab)).x0).toBe(7);
  await expect(lab.locator(".title")).toContainText("正反馈");
  await expect(lab).toHaveAttribute("projector");
});

test("no row can be deleted through the table's header, or by the second half of a double click", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await paste(lab, readFileSync("tests/cases/imports/twenty-kinds.csv", "utf8"));
  const rows = lab.locator(".sheet tbody tr");
  const { x, width } = await act(lab, "remove-card").first().boundingBox();
  for (const top of [30, 45, 60, 75]) {
    await lab.locator(".sheet").evaluate((sheet, scrollTop) => Object.assign(sheet, { scrollTop }), top);
    const { y, height } = await lab.locator(".sheet th").first().boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  }
  await expect(rows).toHaveCount(20);
  await act(lab, "remove-card").nth(5).dblclick();
  await expect(rows).toHaveCount(19);

  await act(lab, "forget-saved").dblclick();
  await expect(act(lab, "forget-saved")).toHaveText("Delete?");
  await act(lab, "forget-saved").click();
  expect(await saved(page)).toEqual([]);
});

test("damaged saved decks are set aside, with a message, and saving goes on", async ({ page, embed }) => {
  await embed("", { wait: false });
  await page.evaluate(() => localStorage.setItem("ashlab.decks", '{"version":1,"decks":[{"id'));
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await expect(lab.locator(".notice")).toHaveText(/damaged.*ashlab\.decks\.damaged/);
  await paste(lab, TABLE);
  expect(await saved(page)).toEqual([[1, "", 2]]);
  expect(await page.evaluate(() => localStorage.getItem("ashlab.decks.damaged"))).toBe('{"version":1,"decks":[{"id');
});

test("with the storage full, a pasted deck is said to be unsaved until there is room", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await page.evaluate(() => {
    for (let size = 1 << 22, filler = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // Try half as much.
      }
    }
  });
  await paste(lab, TABLE);
  await expect(lab.locator(".editor .notice")).toContainText("will not store the deck");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await retype(box(lab, CHOP), "7");
  await expect(lab.locator(".editor .notice")).toHaveCount(0);
  expect(await saved(page)).toEqual([[1, "", 7]]);
});

test("an author's deck lab and scope show the author's deck, whatever the reader has saved", async ({ page, embed }) => {
  const html = '<ash-lab lab="deck"></ash-lab><ash-scope lab="deck" loading="eager"></ash-scope>';
  const lab = await embed(html);
  const book = await reportOf(lab);
  await paste(lab, TABLE);
  expect(await saved(page)).toHaveLength(1);
  await page.reload();
  expect([await reportOf(lab), await reportOf(page.locator("ash-scope"))]).toEqual([book, book]);
  await expect(act(lab, "open-saved")).toHaveCount(1);
});

test("pasting the open deck again leaves it open for the next visit", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "deck"));
  await paste(lab, TABLE);
  await paste(await ready(lab), TABLE);
  await visitAfresh(page, site.url);
  await expect(box(await ready(lab), CHOP)).toHaveValue("2");
  expect(await saved(page)).toEqual([[1, "", 2]]);
});

test("pasting over a saved formula keeps it, and cutting and pasting back makes no copy", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#v=1&lab=formula`);
  const editor = (await ready(labOn(page, "formula"))).locator('textarea[name="formula"]');
  const formulas = () => page.evaluate(() => JSON.parse(localStorage.getItem("ashlab.formulas")).decks.map(({ spec }) => spec.formula));
  const [first, second] = ["g + 2", "g * 2"].map((rule) => `turns 9\nstock g = 1\nnext g = ${rule}`);
  for (const text of [first, second]) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await editor.press("ControlOrMeta+a");
    await editor.press("ControlOrMeta+v");
    await expect(editor).toHaveValue(text);
  }
  expect(await formulas()).toEqual([second, first]);
  for (const key of ["a", "x", "v", "a", "x", "v"]) await editor.press(`ControlOrMeta+${key}`);
  await expect(editor).toHaveValue(second);
  expect(await formulas()).toEqual([second, first]);
});

test("a reload keeps a replay open, at the step that it had reached", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=campaign`);
  const lab = await ready(labOn(page, "campaign"));
  await act(lab, "tab").getByText("One run", { exact: true }).click();
  await lab.locator('[data-visit="battle"]').first().click();
  const replay = await ready(page.locator("ash-visit ash-lab:not([inert])"));
  await replay.getByRole("button", { name: "Next step" }).click();
  const fight = await reportOf(replay);
  const board = await replay.locator(".board").innerText();
  await page.reload();
  expect([await reportOf(replay), await replay.locator(".board").innerText()]).toEqual([fight, board]);
  await page.keyboard.press("Escape");
  await expect(page.locator("ash-visit")).toHaveCount(0);
  await page.reload();
  await ready(labOn(page, "campaign"));
  await expect(page.locator("ash-visit")).toHaveCount(0);
});

test("undo takes back one edit of a cell at a time", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  const cell = box(lab, "cards.jab.damage");
  for (const text of ["12", "1", "30"]) await retype(cell, text);
  for (const text of ["1", "12", "4"]) {
    await act(lab, "undo").click();
    await expect(cell).toHaveValue(text);
  }
});

test("Back takes one card at a time, and a new seed starts a new battle", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=battle&mode=hand`);
  const lab = await ready(labOn(page, "battle"));
  const moves = async () => (await reportOf(lab)).actions;
  for (let card = 0; card < 3; card++) await lab.locator(".hand .card").first().click();
  await retype(box(lab, "seed"), "77");
  expect(await moves()).toEqual([]);
  for (const count of [3, 2, 1, 0]) {
    await page.goBack();
    await expect.poll(moves).toEqual(Array(count).fill("p0"));
  }
});

test("Back takes one pasted deck at a time", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=deck`);
  const lab = await ready(labOn(page, "deck"));
  await paste(lab, TABLE);
  await paste(lab, TABLE.replace("chop,5,1,2", "chop,5,1,8"));
  await expect(page).toHaveURL(/damage%22:8/);
  await page.goBack();
  await expect(box(lab, CHOP)).toHaveValue("2");
});

test("an opened solution is used or marked in every lab, and Back and Reset undo all of it", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=seek`);
  const [seek, critical, coupling, deck] = ["seek", "critical", "coupling", "deck"].map((id) => labOn(page, id));
  const { params } = (await reportOf(seek)).solutions[0];
  const untouched = await reportOf(coupling);
  await seek.locator("[data-open]").first().click();
  await expect(page).toHaveURL(/#v=1&lab=deck&/);
  await page.goBack();
  await expect(page).toHaveURL(/#v=1&lab=seek$/);
  await page.goForward();
  await page.evaluate(() => document.querySelectorAll("details.fold").forEach((fold) => (fold.open = true)));
  await expect(box(critical, "slice.fixed.enemyHp")).toHaveValue(String(params.enemyHp));
  for (const id of ["scan", "region"]) await expect(labOn(page, id).locator(".chart").first()).toContainText("This setting");
  await act(deck, "reset").click();
  expect(await reportOf(coupling)).toEqual(untouched);
  await expect(page).toHaveURL(/#v=1&lab=deck$/);
});

test("a formula with a mistake is there after a reload, and a copied link says what it holds instead", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#v=1&lab=formula`);
  const lab = await ready(labOn(page, "formula"));
  const editor = lab.locator('textarea[name="formula"]');
  const text = "turns 9\nstock g = 1\nnext g = g + pay";
  await editor.selectText();
  await editor.pressSequentially(text);
  await lab.getByRole("button", { name: "Copy link" }).click();
  await expect(lab.locator(".toast")).toContainText("with the last version that ran");
  await page.reload();
  await expect(editor).toHaveValue(text);
  await expect(lab.locator("mark")).toHaveText("pay");
  await expect(lab.locator(".saved")).toContainText("g (unfinished)");
});
