// What is shown, shared or downloaded is what the settings say, however long they take to compute.
import { readFileSync } from "node:fs";
import { report } from "../support/wasm.mjs";
import { act, box, download, expect, labOn, ready, reportOf, test } from "./fixtures.js";

const seeds = (lab) => lab.locator('select[name="freshSeeds"]');
const upload = (lab, name, buffer) => lab.locator('[type="file"]').setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(buffer) });

/** Keeps every worker's answers back until `window.release()`. */
const holdWorkers = (page) =>
  page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    const released = new Promise((release) => (window.release = release));
    Worker.prototype.postMessage = function (message) {
      if (Array.isArray(message)) released.then(() => post.call(this, message));
      else post.call(this, message);
    };
  });

test("during a run the old verdict fades, and a download waits for the new result", async ({ page, embed }) => {
  await holdWorkers(page);
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await seeds(lab).selectOption("100000");
  await expect(lab.locator(".verdict p")).toHaveCSS("opacity", "0.4");
  await expect(lab.locator(".recheck")).toHaveCSS("opacity", "0.4");
  const saved = download(lab, "json");
  await expect(lab.locator(".toast")).toContainText("when this run ends");
  await page.evaluate(() => window.release());
  expect(JSON.parse((await saved).bytes).report).toEqual(report("region", { freshSeeds: 100_000 }));
  await expect(lab.locator(".verdict p")).toHaveCSS("opacity", "1");
});

test("one end of the band pushes the other, and a refused value stays out of the result and the link", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=region`);
  const lab = await ready(labOn(page, "region"));
  await box(lab, "target.bandLo").selectText();
  await box(lab, "target.bandLo").pressSequentially("700");
  const pushed = report("region", { "target.bandLo": 700, "target.bandHi": 700 });
  expect(await reportOf(lab)).toEqual(pushed);

  await lab.getByText(/^Axes/).click();
  await box(lab, "grid.row.to").selectText();
  await box(lab, "grid.row.to").pressSequentially("90000");
  await box(lab, "grid.row.to").press("Tab");
  await expect(lab.locator('[id="error-grid.row.to"]')).toContainText("limit");
  await expect(lab).toHaveAttribute("state", "error");
  expect(await lab.evaluate((element) => element.report)).toEqual(pushed);
  await expect(page).toHaveURL(/lab=region&target.bandLo=700&target.bandHi=700$/);
});

test("a JSON download comes back on its seeds, the same file can be chosen twice, and a CSV says what it holds", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await seeds(lab).selectOption("1000");
  const expected = await reportOf(lab);
  const json = await download(lab, "json");
  for (let time = 0; time < 2; time++) {
    await act(lab, "reset").click();
    await expect(lab.locator('[type="file"]')).toHaveValue("");
    await upload(lab, json.name, json.bytes);
    await expect.poll(() => reportOf(lab)).toEqual(expected);
  }
  await download(lab, "csv");
  await expect(lab.locator(".toast")).toContainText("holds only the cards");
});

test("a failed import drops the notices of the one before", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await upload(lab, "first.csv", readFileSync("tests/cases/cards.gb18030.csv"));
  await expect(lab.locator(".notice")).toContainText("GB18030");
  await upload(lab, "second.csv", "name,copies,cost\nbad,1,x");
  await expect(lab.getByRole("alert")).toContainText("second.csv");
  await expect(lab.locator(".notice")).toHaveCount(0);
});

test("a downloaded chart states its settings", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="coupling"></ash-lab>');
  await box(lab, "operatingPoint.value").fill("200");
  expect((await download(lab, "svg")).bytes.toString()).toContain("Enemy HP at that point: 200");
});

test("a long job shows the time left, and Cancel takes the knob back", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck" set="player=careful"></ash-lab>');
  const before = await reportOf(lab);
  await seeds(lab).selectOption("100000");
  await expect(lab.locator(".time-left")).toHaveText(/^About \d+ (seconds|minutes) left$/);
  await act(lab, "cancel").click();
  expect(await reportOf(lab)).toEqual(before);
  await expect(seeds(lab)).toHaveValue("0");
  await expect(lab.locator("progress.work")).toHaveCount(0);
});

test("a link's job can be cancelled, and run after all", async ({ page, embed }) => {
  await holdWorkers(page);
  const lab = await embed('<ash-lab lab="region" set="freshSeeds=100000"></ash-lab>', { wait: false });
  await act(lab, "cancel").click();
  await expect(lab.locator(".job")).toContainText("no result yet");
  await page.evaluate(() => window.release());
  await act(lab, "run").click();
  expect((await reportOf(lab)).seeds).toBe(100_000);
});

test("labs out of sight wait for the one being dragged", async ({ page, embed }) => {
  const gap = '<svg height="2500" aria-hidden="true"></svg>';
  await embed(["deck", "scan", "feedback"].map((id) => `<ash-lab lab="${id}" shared loading="eager"></ash-lab>${gap}`).join(""));
  const lab = labOn(page, "deck");
  await box(lab, "params.enemyHp").fill("70");
  await act(lab, "take-deck").click();
  await seeds(lab).selectOption("100000");
  for (const id of ["deck", "scan", "feedback"]) await ready(labOn(page, id));
  await page.evaluate(() => {
    window.answers = [];
    document.addEventListener("change", ({ target }) => window.answers.push(target.getAttribute("lab")));
  });
  await box(lab, "cards.jab.damage").fill("9");
  await ready(labOn(page, "scan"));
  expect(await page.evaluate(() => window.answers)).toEqual(["deck", "scan"]);
});

test("a report too large to write at once is still there when read", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await lab.evaluate((element) => {
    element.addEventListener("change", (event) => (window.area = event.detail.refinedArea));
    element.set("grid.row.from=1&grid.row.to=250&grid.row.step=1&grid.col.to=200");
  });
  const expected = report("region", { "grid.row.from": 1, "grid.row.to": 250, "grid.row.step": 1, "grid.col.to": 200 });
  expect(await (await ready(lab)).evaluate((element) => [element.report.totalCells, window.area])).toEqual([expected.totalCells, expected.refinedArea]);
});
