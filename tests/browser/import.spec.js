import AxeBuilder from "@axe-core/playwright";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT } from "../support/server.mjs";
import { act, box, download, expect, labOn, ready, reportOf, test, visitAfresh } from "./fixtures.js";

const DECK = '<ash-lab lab="deck"></ash-lab>';
const pick = (lab, name) => lab.locator('input[type="file"]').setInputFiles(join(ROOT, "tests/cases/imports", name));
const column = (lab, heading) => lab.getByLabel(`Read “${heading}” as`);
const copies = async (lab) => Object.fromEntries((await reportOf(lab)).cards.map((card) => [card.id, card.copies]));

async function paste(lab, text) {
  await lab.page().context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.page().evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await lab.locator("[data-paste]").press("ControlOrMeta+v");
}

test("a missing column is asked about, and the suggestion is taken only on the reader's word", async ({ page, embed }) => {
  const lab = await embed(DECK);
  await pick(lab, "mp-cost.csv");
  await expect(column(lab, "mp_cost")).toHaveValue("cost");
  await expect(lab.locator(".columns tbody td")).toHaveText(["poke", "Poke", "1", "7"]);
  await expect(box(lab, "cards.poke.cost")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await act(lab, "import-columns").click();
  await expect(box(lab, "cards.poke.cost")).toHaveValue("1");
  await expect(box(lab, "cards.poke.damage")).toHaveValue("7");
  await expect(lab.locator(".columns")).toHaveCount(0);
});

test("two columns for one thing: a wrong answer is refused, and the right one imports", async ({ embed }) => {
  const lab = await embed(DECK);
  await pick(lab, "card-and-name.csv");
  await column(lab, "Card").selectOption("cost");
  await expect(column(lab, "Cost")).toHaveValue("");
  await act(lab, "import-columns").click();
  await expect(lab.locator(".alerts")).toContainText("“Poke” is not a whole number");
  await column(lab, "Cost").selectOption("cost");
  await act(lab, "import-columns").click();
  await expect.poll(() => copies(lab)).toEqual({ Poke: 5 });
});

test("an unread column imports at once, and a second reading replaces the first", async ({ embed }) => {
  const lab = await embed(DECK);
  await paste(lab, "name\tcopies\tcost\tattack\tpower\nPoke\t5\t1\t2\t7\nWall\t4\t1\t1\t0");
  await expect(box(lab, "cards.Poke.damage")).toHaveValue("2");
  await expect(lab.locator(".alerts .notice")).toHaveText("“power” is not read.");
  await column(lab, "attack").selectOption("");
  await column(lab, "power").selectOption("block");
  await act(lab, "import-columns").click();
  await expect(box(lab, "cards.Poke.block")).toHaveValue("7");
  await expect(box(lab, "cards.Poke.damage")).toHaveValue("0");
});

test("a pasted table with stray quotes, or from Markdown, keeps each card's numbers", async ({ embed }) => {
  const lab = await embed(DECK);
  await paste(lab, 'name\tnote\tcopies\tcost\tdamage\nPoke\t"Hold\t5\t1\t6\nWall\tplain\t4\t1\t1\nPike\tyield"\t2\t2\t9');
  await expect.poll(() => copies(lab)).toEqual({ Poke: 5, Wall: 4, Pike: 2 });
  await paste(lab, "| name | copies | cost |\n|---|---|---|\n| Bolt | 3 | 0 |");
  await expect.poll(() => copies(lab)).toEqual({ Bolt: 3 });
  await expect(lab.locator(".columns")).toHaveCount(0);
});

test("JSON cards import by id or with a count, and a whole spec from a Markdown fence", async ({ embed }) => {
  const lab = await embed(DECK);
  for (const [file, expected] of [
    ["keyed.json", { poke: 1, wall: 1 }],
    // Named again, they keep their ids.
    ["count.json", { poke: 5, wall: 4 }],
    ["effects-list.json", { slash: 5, guard: 4 }],
    ["spec-markdown-fence.json", { strike: 5, defend: 4, sunder: 1 }],
  ]) {
    await pick(lab, file);
    await expect.poll(() => copies(lab)).toEqual(expected);
  }
});

test("a table in Big5 is told to save as UTF-8, and the deck stays", async ({ embed }) => {
  const lab = await embed(DECK);
  const before = await reportOf(lab);
  await pick(lab, "trad-big5.csv");
  await expect(lab.getByRole("alert")).toContainText("CSV UTF-8");
  expect(await lab.evaluate((element) => element.report)).toEqual(before);
});

test("a link that was escaped and ends a sentence keeps its settings, packed or not", async ({ page, site }) => {
  const plain = "target.bandLo=450&target.bandHi=550";
  for (const settings of [plain, `z=${deflateSync(plain).toString("base64url")}`]) {
    for (const escape of [(text) => text.replaceAll("&", "&amp;"), encodeURIComponent]) {
      await visitAfresh(page, `${site.url}#${escape(`v=1&lab=region&${settings}`)}。`);
      expect((await reportOf(await ready(labOn(page, "region")))).target).toMatchObject({ bandLo: 450, bandHi: 550 });
    }
  }
});

test("a Chinese message names a knob by its label alone", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region" set="target.bandHi=x"></ash-lab>', { root: 'lang="zh-CN"', wait: false });
  await box(lab, "params.playerHp").fill("-1");
  await expect(lab.locator(".error").last()).toHaveText(/^玩家血量：-1 超出范围/);
  await lab.page().reload();
  await expect(lab.locator(".alerts .error")).toHaveText(/^[^.]*“x”不是整数/);
});

test("a column headed Energy, with no cost beside it, is asked about", async ({ embed }) => {
  const lab = await embed(DECK);
  await paste(lab, "Name\tCopies\tEnergy\tDamage\tBlock\nStrike\t5\t1\t6\t0\nGuard\t4\t1\t0\t5");
  await expect(column(lab, "Energy")).toHaveValue("cost");
  await act(lab, "import-columns").click();
  await expect.poll(async () => Object.values(await copies(lab))).toEqual([5, 4]);
  await expect(lab.locator('.sheet [name$=".cost"]').last()).toHaveValue("1");
  await expect(lab.locator('.sheet [name$=".energy"]').last()).toHaveValue("0");
});

test("a count of cards drawn is offered as the draw, and every card that the button counts is dealt", async ({ embed }) => {
  const lab = await embed(DECK);
  await pick(lab, "suggest-copies.csv");
  await expect(column(lab, "draw_count")).toHaveValue("draw");
  await expect(act(lab, "import-columns")).toHaveText("Import 3 cards this way");
  await act(lab, "import-columns").click();
  await expect.poll(() => copies(lab)).toEqual({ jab: 1, slam: 1, peek: 1 });
  await expect(box(lab, "cards.peek.draw")).toHaveValue("2");
});

test("a price beside Energy imports nothing until it is answered", async ({ embed }) => {
  const lab = await embed(DECK);
  await paste(lab, "Name\tCopies\tCost (gold)\tEnergy\tDamage\nPoke\t5\t50\t1\t6");
  await expect(column(lab, "Energy")).toHaveValue("cost");
  await expect(column(lab, "Cost (gold)")).toHaveValue("");
  await expect(box(lab, "cards.Poke.cost")).toHaveCount(0);
  await expect(box(lab, "cards.jab.cost")).toHaveValue("1");
  await act(lab, "import-columns").click();
  await expect(box(lab, "cards.Poke.cost")).toHaveValue("1");
});

test("a card that costs X is left out by name, and the rest is the deck", async ({ embed }) => {
  const lab = await embed(DECK);
  await pick(lab, "x-cost.csv");
  await expect(lab.locator(".alerts .notice")).toContainText("“Spin” was left out");
  await expect.poll(() => copies(lab)).toEqual({ Slash: 5, Guard: 4 });
});

test("the book's deck keeps its player through a CSV download, and another table gets the planner", async ({ embed }) => {
  const lab = await embed(DECK);
  const book = await reportOf(lab);
  const { name, bytes } = await download(lab, "csv");
  await lab.locator('input[type="file"]').setInputFiles({ name, mimeType: "text/csv", buffer: bytes });
  await expect(lab.locator(".toast")).toContainText("Imported");
  expect(book.player).toBe("script");
  expect(await reportOf(lab)).toEqual(book);
  await pick(lab, "x-cost.csv");
  await expect.poll(async () => (await reportOf(lab)).player).toBe("planner");
});
