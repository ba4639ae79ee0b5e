import { ANALYSES, ashlab, documents, report, spec } from "../support/wasm.mjs";
import { BASE } from "../support/server.mjs";
import { act, box, expect, labOn, LABS, ready, reportOf, slider, test } from "./fixtures.js";

const ghostKey = (lab) => lab.locator(".legend").getByText("The book's values");

const MOVES = {
  feedback: ["regimes.convergent", 950, "at G = 950 the state stops at 221"],
  delay: ["delay.turns", 40, "turn 26 with d = 4"],
  coupling: ["operatingPoint.value", 220, "the most sensitive knob is Enemy attack"],
  scan: ["boundary.coarseStep", 32, "wrong on 2 of 5 slices"],
  region: ["target.bandLo", 450, "area is 50"],
  stability: ["stability.turns", 12, "15 of 40 settings are stable within 12 turns"],
  synergy: ["step", 3, "the clearest pair is Energy with"],
  critical: ["slice.fixed.enemyHp", 55, "falls through 500‰ at Enemy attack 24"],
  seek: ["target.bandHi", 700, "meet 450–700‰"],
  deck: ["params.enemyHp", 75, "The best card to add is Smash"],
};

for (const [id, [path, value, sentence]] of Object.entries(MOVES)) {
  test(`${id}: a slider changes the report, the verdict and the chart, and reset undoes it`, async ({ page, site }) => {
    await page.goto(site.url);
    const lab = labOn(page, id);
    expect(await reportOf(lab)).toEqual(report(id));
    await expect(ghostKey(lab)).toHaveCount(0);

    await slider(lab, path).fill(String(value));
    await expect(box(lab, path)).toHaveValue(String(value));
    expect(await reportOf(lab)).toEqual(ashlab[ANALYSES[id][0]](...documents(id, { [path]: value })));
    await expect(lab.locator(".verdict")).toContainText(sentence);
    await expect(ghostKey(lab).first()).toBeAttached();

    await act(lab, "reset").click();
    expect(await reportOf(lab)).toEqual(report(id));
    await expect(ghostKey(lab)).toHaveCount(0);
  });
}

test("battle: step through the script, then play by hand", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "battle"));
  await slider(lab, "params.enemyHp").fill("100");
  expect(await reportOf(lab)).toMatchObject({ dealt: 65, turn: 6, playerHp: 36, ending: "outOfActions" });
  await expect(lab.locator(".hand .card b")).toHaveText(["Jab", "Guard", "Jab", "Jab", "Strike"]);
  await lab.getByRole("button", { name: "Next turn" }).click();
  await expect(lab.locator(".health.player")).toContainText("54 / 60");

  await lab.getByLabel("Play by hand").check();
  await lab.locator(".hand .card").nth(4).click();
  await lab.locator(".hand .card").nth(1).click();
  await lab.getByRole("button", { name: "End turn" }).click();
  expect(await reportOf(lab)).toMatchObject(ashlab.run_spec(spec({ "params.enemyHp": 100 }), ["p4", "p1", "e"]));
  await expect(lab.locator(".health.player")).toContainText("59 / 60");
});

test("delay: one click flattens the history", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="delay"></ash-lab>');
  await lab.getByRole("button", { name: "Flatten" }).click();
  expect((await reportOf(lab)).series.map((curve) => curve.reversals)).toEqual(Array(8).fill(0));
});

test("coupling: zero rows are labelled, and cells switch to per mille", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="coupling"></ash-lab>');
  const chart = lab.locator(".chart").first();
  await expect(chart.getByText("never read")).toHaveCount(2);
  await expect(chart.getByText("inactive here")).toHaveCount(1);
  await lab.getByLabel("Per mille").check();
  await expect(chart.getByText("-95", { exact: true })).toBeVisible();
});

for (const [id, path, key] of [["scan", "boundary.swept", "swept"], ["region", "grid.col.param", "colParam"]]) {
  test(`${id}: any parameter can be an axis`, async ({ embed }) => {
    const lab = await embed(`<ash-lab lab="${id}"></ash-lab>`);
    await lab.getByText(/^Axes/).click();
    for (const param of [...Object.keys(spec().params), "cards.jab.damage"]) {
      await lab.locator(`select[name="${path}"]`).selectOption(param);
      expect((await reportOf(lab))[key]).toBe(param);
    }
  });
}

test("a change to one lab's spec leaves the other labs alone", async ({ page, site }) => {
  await page.goto(site.url);
  await box(await ready(labOn(page, "scan")), "params.playerHp").fill("70");
  expect(await reportOf(labOn(page, "scan"))).toEqual(report("scan", {}, { "params.playerHp": 70 }));
  expect(await reportOf(labOn(page, "region"))).toEqual(report("region"));
});

test("resetting a loop leaves the battle labs' work alone", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=feedback&feedback:params.rewardGold=20&scan:params.playerHp=70`);
  const loop = await ready(labOn(page, "feedback"));
  await act(loop, "reset").click();
  expect(await reportOf(loop)).toEqual(report("feedback"));
  await expect(page).toHaveURL(/lab=feedback&scan:params.playerHp=70$/);
});

test("a link stays on its chapter while slow labs above it answer", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=region&player=careful`);
  for (const id of LABS) await expect(labOn(page, id)).toHaveAttribute("state", /ready|error/);
  await expect(page.locator("nav [aria-current]")).toHaveAttribute("data-lab", "region");
});

test("a number typed key by key is refused whole", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  await box(lab, "x0").selectText();
  await box(lab, "x0").pressSequentially("437.5");
  await box(lab, "x0").press("Tab");
  await expect(lab.locator("#error-x0")).toContainText("“437.5” is not a whole number");
  expect(await lab.evaluate((element) => element.report.x0)).toBe(100);
});

test("a bad value is named beside its knob, and the chart stays", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  const chart = await lab.locator(".chart svg").first().innerHTML();
  const message = lab.locator('[id="error-target.bandLo"]');
  for (const [text, words] of [["1.5", /Win rate, at least.*0 to 1000/], ["2000", /0 to 1000/]]) {
    await box(lab, "target.bandLo").fill(text);
    await expect(message).toHaveText(words);
    await expect(lab).toHaveAttribute("state", "error");
    expect(await lab.locator(".chart svg").first().innerHTML()).toBe(chart);
  }
  await box(lab, "target.bandLo").fill("450");
  await ready(lab);
  await expect(message).toBeEmpty();
});

test("an edited config shows without a rebuild, and a missing or broken one is named", async ({ page, site, errors }) => {
  site.files[`${BASE}config/play_spec.json`] = JSON.stringify(spec({ "params.rewardGold": 20 }));
  site.files[`${BASE}config/gd_play_06_scan.json`] = null;
  site.files[`${BASE}config/gd_mech_12_coupling.json`] = "{\n oops";
  await page.goto(site.url);
  expect((await reportOf(labOn(page, "feedback"))).injection).toBe(20);
  await expect(labOn(page, "scan")).toContainText(/gd_play_06_scan\.json.*404/);
  await expect(labOn(page, "coupling")).toContainText(/gd_mech_12_coupling\.json.*line 2/);
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("the battle labs say that the engine is a reconstruction, and link to its page", async ({ page, site, context }) => {
  await page.goto(site.url);
  for (const id of LABS.filter((lab) => !["feedback", "delay", "stability"].includes(lab))) await expect(labOn(page, id).locator(".honesty")).toContainText("reconstruction");
  const [doc] = await Promise.all([context.waitForEvent("page"), labOn(page, "scan").locator(".honesty a").click()]);
  await expect(doc.getByRole("heading", { name: /calibration/i }).first()).toBeVisible();
});

test("the page's switches change every lab's language and theme", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "region"));
  await page.locator('[data-switch="language"]').click();
  await expect(lab.locator(".verdict")).toContainText("可行面积为 54");
  await page.locator('[data-switch="theme"]').click();
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "dark");
});

for (const viewport of [{ width: 390, height: 760 }, { width: 1280, height: 800 }]) {
  test(`at ${viewport.width} px the chart is in view beside every main slider`, async ({ page, site }) => {
    await page.setViewportSize(viewport);
    await page.goto(site.url);
    for (const id of LABS) {
      const lab = await ready(labOn(page, id));
      await lab.evaluate((element) => element.scrollIntoView());
      for (const knob of await lab.locator('.panel > .controls input[type="range"]').all()) {
        await knob.evaluate((input) => input.scrollIntoView({ block: "nearest" }));
        await knob.click({ trial: true });
        await expect(lab.locator(".stage > .figures")).toBeInViewport({ ratio: 0.9 });
      }
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
}

test("a verdict keeps each setting on one line", async ({ page, embed }) => {
  const sentence = (await embed('<ash-lab lab="delay"></ash-lab>')).locator(".verdict p");
  const linesOfSettings = (paragraph) =>
    Array.from(paragraph.textContent.matchAll(/[Gd]\s=\s\d+/g), (match) => {
      const range = new Range();
      range.setStart(paragraph.firstChild, match.index);
      range.setEnd(paragraph.firstChild, match.index + match[0].length);
      return range.getClientRects().length;
    });
  for (const width of [320, 360, 390, 430, 600]) {
    await page.setViewportSize({ width, height: 844 });
    expect(await sentence.evaluate(linesOfSettings)).toEqual([1, 1, 1, 1, 1, 1]);
  }
});
