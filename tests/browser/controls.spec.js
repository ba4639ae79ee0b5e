// Every control works by touch, by keyboard and zoomed.
import { EVERY_LAB } from "../support/wasm.mjs";
import { act, box, expect, labOn, ready, reportOf, slider, slowClock, test } from "./fixtures.js";
import { centre, doubleTap, isUncovered, PHONE, pointOn, swipe, touch } from "./gestures.js";

const GAP = '<svg height="1500" aria-hidden="true"></svg>';
const GAIN = "regimes.convergent";
/** Below the chart that sticks to the top of a phone. */
const bringUp = (locator) => locator.evaluate((element) => {
  element.scrollIntoView({ block: "end" });
  scrollBy(0, 120);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a scroll that starts on a slider scrolls, and moves no knob", async ({ page, embed }) => {
    for (const id of EVERY_LAB) {
      const lab = await embed(`${GAP}<ash-lab lab="${id}" loading="eager"></ash-lab>${GAP}`);
      const before = await reportOf(lab);
      const first = lab.locator('.panel input[type="range"]:visible').first();
      await bringUp(first);
      const start = await pointOn(first, 0.27);
      await swipe(page, start, 3, -110);
      await expect.poll(async () => (await pointOn(first)).y, { message: id }).toBeLessThan(start.y - 10);
      expect(await reportOf(lab), id).toEqual(before);
      await expect(first).toHaveValue(await first.getAttribute("value"));
    }
  });

  test("a drag lands on 950, and + and − reach the values between", async ({ page, embed }) => {
    const lab = await embed(`<ash-lab lab="feedback"></ash-lab>${GAP}`);
    await bringUp(slider(lab, GAIN));
    const finger = await touch(page, await pointOn(slider(lab, GAIN), 0.7));
    const seen = [];
    await finger.moveBy(20, 0);
    while (seen.length < 80 && Number(seen.at(-1) ?? 0) <= 950) {
      await finger.moveBy(1, 0, 1);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      seen.push(await box(lab, GAIN).inputValue());
    }
    await finger.moveBy(-2, 0, 1);
    await finger.lift();
    expect(seen.filter((value) => value === "950").length).toBeGreaterThanOrEqual(2);
    await expect(box(lab, GAIN)).toHaveValue("950");
    const lower = slider(lab, GAIN).locator("..").locator('[data-nudge="-1"]');
    for (let taps = 0; taps < 3; taps++) await lower.tap();
    expect((await reportOf(lab)).regimes[2].gainPermille).toBe(947);
  });

  test("whatever gets the focus is clear of the chart, on the playground too", async ({ page, site }) => {
    await page.goto(`${site.url}#v=1&lab=deck`);
    const lab = await ready(labOn(page, "deck"));
    await act(lab, "add-card").tap();
    for (let presses = 0; presses < 60; presses++) {
      await expect.poll(() => isUncovered(lab.locator(".body :focus"))).toBe(true);
      await page.keyboard.press("Shift+Tab");
    }
  });

  test("the card table keeps its names, and a new card and the import's message come into sight", async ({ page, embed }) => {
    const lab = await embed(`<ash-lab lab="deck"></ash-lab>${GAP}`);
    await lab.locator("[data-paste]").fill(["id,cost,damage,copies", ...Array.from({ length: 20 }, (_, at) => `c${at},1,${at + 1},1`)].join("\n"));
    await lab.locator("[data-paste]").blur();
    await expect(lab.locator(".toast p")).toBeInViewport({ ratio: 1 });
    await act(lab, "add-card").tap();
    const name = lab.locator(".sheet tbody tr").nth(20).locator("input").first();
    await expect(name).toBeFocused();
    await expect.poll(() => isUncovered(name)).toBe(true);
    await swipe(page, await pointOn(lab.locator(".sheet th").nth(2)), -150, 0);
    await expect.poll(() => lab.locator(".sheet").evaluate((sheet) => sheet.scrollLeft)).toBeGreaterThan(60);
    expect((await name.boundingBox()).x).toBeGreaterThanOrEqual((await lab.locator(".sheet").boundingBox()).x);
    expect(await isUncovered(name)).toBe(true);
  });
});

test("a slow mouse meets the 7.1 challenge, whose answer is 945 to 947", async ({ page, embed }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const lab = await embed('<ash-lab lab="feedback" lessons></ash-lab>');
  await act(lab, "lessons").click();
  await act(lab, "lesson").last().click();
  const { x, y } = await pointOn(slider(lab, GAIN), 0.8);
  await page.mouse.move(x, y);
  await page.mouse.down();
  let across = 0;
  while (Number(await box(lab, GAIN).inputValue()) < 925) await page.mouse.move(x + (across += 3), y);
  const near = Number(await box(lab, GAIN).inputValue());
  for (let left = Math.abs(946 - near); left > 0; left--) {
    await page.waitForTimeout(20);
    await page.mouse.move(x + (across += Math.sign(946 - near)), y);
  }
  await page.mouse.up();
  await expect(box(lab, GAIN)).toHaveValue("946");
  await expect(lab.locator(".result")).toContainText("Challenge met");
});

for (const [width, height] of [[683, 330], [844, 390], [320, 256], [375, 553]]) {
  test(`at ${width} × ${height} no chart covers a slider`, async ({ page, embed }) => {
    await page.setViewportSize({ width, height });
    await embed(EVERY_LAB.map((id) => `<ash-lab lab="${id}" loading="eager"></ash-lab>`).join("") + GAP);
    for (const id of EVERY_LAB) {
      await labOn(page, id).scrollIntoViewIfNeeded();
      const lab = await ready(labOn(page, id));
      const first = lab.locator('.panel input[type="range"]:visible').first();
      await first.evaluate((input) => input.scrollIntoView({ block: "end" }));
      expect(await isUncovered(first), id).toBe(true);
      if (width < 600) continue;
      await lab.locator(".body").evaluate((body) => body.scrollIntoView());
      await expect(lab.locator(".stage > .figures"), id).toBeInViewport({ ratio: 0.95 });
      await expect(first, id).toBeInViewport();
    }
  });
}

for (const [height, lang] of [[768, "en"], [660, "en"], [660, "zh-CN"]]) {
  test(`a projector at 1024 × ${height} shows each lesson's explanation and its end, in ${lang}`, async ({ page, embed }) => {
    await page.setViewportSize({ width: 1024, height });
    for (const id of ["feedback", "delay", "coupling", "scan", "region"]) {
      const lab = await embed(`<ash-lab lab="${id}" lang="${lang}" lessons projector></ash-lab>${GAP}`);
      await act(lab, "lessons").click();
      await act(lab, "lesson").first().click();
      await act(lab, "reveal").click();
      await (await ready(lab)).evaluate((element) => element.scrollIntoView());
      await expect(lab.locator(".result"), id).toBeInViewport({ ratio: 0.99 });
      await expect(act(lab, "end-lesson"), id).toBeInViewport({ ratio: 0.99 });
      const result = await lab.locator(".result").boundingBox();
      const end = await act(lab, "end-lesson").boundingBox();
      expect(result.y + result.height, id).toBeLessThanOrEqual(end.y);
    }
  });
}

test("a projector at 1024 × 660 names every row of the heat map", async ({ page, embed }) => {
  await page.setViewportSize({ width: 1024, height: 660 });
  const lab = await embed('<ash-lab lab="coupling" projector></ash-lab>', { head: "<style>:root { --ash-sticky-top: 48px }</style>" });
  for (const row of ["Energy", "Hand size", "Enemy attack", "Turn limit", "Player HP", "Gold reward", "HP penalty"]) {
    await expect(lab.locator(".chart").first().getByText(row, { exact: true })).toBeVisible();
  }
});

test("the projector's button stays while the projector is on, however narrow the window", async ({ page, site }) => {
  await page.goto(site.url);
  await page.locator('[data-switch="projector"]').click();
  await page.setViewportSize({ width: 800, height: 600 });
  await expect(page.locator('[data-switch="projector"]')).toBeInViewport();
});

test("focus survives a control that goes away", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="region" set="view.cell=56,19"></ash-lab><ash-lab lab="deck" loading="eager"></ash-lab>');
  await lab.locator(".selection-head button").press("Enter");
  await expect(lab.locator(".chart").first()).toBeFocused();
  const deck = labOn(page, "deck");
  await centre(act(deck, "remove-card").last());
  await act(deck, "remove-card").last().press("Enter");
  await expect(deck.locator(".editor :focus")).toHaveCount(1);
});

test.describe("removing a card or a saved deck", () => {
  test.use({ hasTouch: true });
  const TWENTY = ["id,cost,damage,copies", ...Array.from({ length: 20 }, (_, at) => `c${at},1,${at + 1},1`)].join("\n");

  test("a row that has scrolled under the header cannot be hit, and a double click or tap acts once", async ({ page, embed }) => {
    const lab = await embed('<ash-lab lab="deck"></ash-lab>');
    await lab.locator("[data-paste]").fill(TWENTY);
    await lab.locator("[data-paste]").blur();
    const rows = lab.locator(".sheet tbody tr");
    await expect(rows).toHaveCount(20);
    await centre(lab.locator(".sheet"));
    await lab.locator(".sheet").evaluate((sheet) => (sheet.scrollTop = 3 * sheet.querySelector("tbody tr").offsetHeight));
    const { x } = await pointOn(act(lab, "remove-card").first());
    const { y } = await pointOn(lab.locator(".sheet th").first());
    await page.mouse.click(x, y);
    await expect(rows).toHaveCount(20);
    await act(lab, "remove-card").nth(4).dblclick();
    await expect(rows).toHaveCount(19);
    await centre(act(lab, "remove-card").nth(5));
    await doubleTap(page, await pointOn(act(lab, "remove-card").nth(5)));
    await expect(rows).toHaveCount(18);
    await lab.locator(".saved").getByText("×").dblclick();
    await expect(lab.locator(".saved")).toHaveCount(1);
  });
});

test("Escape puts back the number in force in place of a refused one", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  const low = box(lab, "target.bandLo");
  await low.selectText();
  await low.pressSequentially("7000");
  await expect(lab).toHaveAttribute("state", "error");
  await low.press("Escape");
  await expect(box(await ready(lab), "target.bandLo")).toHaveValue("400");
});

test("a tick box that the keyboard reaches in a narrow card table is scrolled into sight", async ({ page, embed }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  const tick = (await embed('<ash-lab lab="deck"></ash-lab>')).locator('.sheet [type="checkbox"]').first();
  await tick.locator("xpath=ancestor::tr").locator("input").first().focus();
  while (!(await tick.evaluate((input) => input.matches(":focus")))) await page.keyboard.press("Tab");
  await expect(tick).toBeInViewport({ ratio: 0.99 });
});

test("on a slow device, quick arrow keys and quick moves all count", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="battle" set="params.enemyHp=50"></ash-lab>');
  await lab.getByLabel("Play by hand").check();
  await slowClock(page);
  await box(lab, "params.enemyHp").evaluate((input) => {
    for (let count = 0; count < 3; count++) input.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true, composed: true }));
  });
  await expect(box(lab, "params.enemyHp")).toHaveValue("53");
  await lab.evaluate(({ shadowRoot }) => {
    for (let count = 0; count < 2; count++) shadowRoot.querySelector(".hand [data-set]").click();
  });
  await expect.poll(async () => (await reportOf(lab)).played).toBe(2);
});

test("on a slow device, two quick ticks both count", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  const ticks = lab.locator('[name="view.curves"]');
  await slowClock(page);
  await ticks.evaluateAll((boxes) => boxes.slice(0, 2).forEach((one) => one.click()));
  await expect.poll(() => ticks.evaluateAll((boxes) => boxes.slice(0, 3).map((one) => one.hasAttribute("checked")))).toEqual([false, false, true]);
});
