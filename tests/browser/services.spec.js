// The clipboard and the canvas, where a browser is stricter than Chromium or fails.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "../support/server.mjs";
import { act, expect, labOn, ready, reportOf, test } from "./fixtures.js";

const LONG_FORMULA = `turns 3\nstock x = 1 "存量 {100%}"\nnext x = 2 * x\n${"# 注释 %22 & more\n".repeat(40)}`;

/** As Safari does, refuses a write once the click has been handled. */
function clipboardOnlyInClick() {
  let isInClick = false;
  addEventListener("click", () => (isInClick = true), { capture: true });
  addEventListener("click", () => (isInClick = false));
  navigator.clipboard.writeText = async (text) => {
    if (!isInClick) throw new DOMException("Not in a click", "NotAllowedError");
    window.copied = text;
  };
}

test("a link that is long enough to pack is still copied during the click", async ({ page, embed }) => {
  await page.addInitScript(clipboardOnlyInClick);
  const lab = await embed('<ash-lab lab="formula"></ash-lab>');
  await lab.locator('textarea[name="formula"]').fill(LONG_FORMULA);
  await expect.poll(async () => (await reportOf(lab)).stocks.x).toEqual([1, 2, 4, 8]);
  let copied;
  for (const action of ["embed", "frame", "link"]) {
    await page.evaluate(() => delete window.copied);
    await act(lab, action).click();
    copied = await page.evaluate(() => window.copied);
    expect(copied, action).toMatch(/z=[\w-]+/);
  }
  await page.goto(copied);
  await expect((await ready(labOn(page, "formula"))).locator('textarea[name="formula"]')).toHaveValue(LONG_FORMULA);
});

test("the offline file offers no link to the reader's own disk", async ({ page }) => {
  await page.goto(`${pathToFileURL(join(DIST, "ashlab.html")).href}#v=1&lab=feedback`);
  const lab = await ready(labOn(page, "feedback"));
  await expect(act(lab, "json")).toBeVisible();
  await expect(act(lab, "link")).toHaveCount(0);
});

test("saved work says that it stays with the file, on disk only", async ({ page, site }) => {
  for (const [url, count] of [[site.url, 0], [pathToFileURL(join(DIST, "ashlab.html")).href, 1]]) {
    await page.goto(`${url}#v=1&lab=formula`);
    const lab = await ready(labOn(page, "formula"));
    await lab.locator('textarea[name="formula"]').fill(LONG_FORMULA);
    await expect(lab.locator(".saved")).toHaveCount(1);
    await expect(lab.getByText("before you move or rename the file")).toHaveCount(count);
  }
});

for (const [how, fail] of [
  ["cannot be decoded", () => (HTMLImageElement.prototype.decode = () => Promise.reject(new Error("broken")))],
  ["gets no canvas", () => (HTMLCanvasElement.prototype.getContext = () => null)],
  ["cannot be encoded", () => (HTMLCanvasElement.prototype.toBlob = (done) => setTimeout(done, 0, null))],
  ["may not be read back", () => (HTMLCanvasElement.prototype.toBlob = () => { throw new DOMException("Tainted", "SecurityError"); })],
]) {
  test(`a PNG that ${how} says so`, async ({ page, embed }) => {
    const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
    await page.evaluate(`void (${fail})()`);
    await act(lab, "png").click();
    await expect(lab.locator(".toast")).toContainText("could not make a PNG");
  });
}
