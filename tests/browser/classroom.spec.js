import { act, box, expect, labOn, ready, reportOf, test } from "./fixtures.js";

test("a lesson asks, takes a prediction, reveals, and gives the reader's knobs back", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="delay" lessons></ash-lab>');
  await box(lab, "delay.turns").fill("33");
  await act(lab, "lessons").click();
  await lab.getByRole("button", { name: "Where the zigzag comes from" }).click();
  await expect(lab.locator(".result")).toBeEmpty();
  await act(lab, "predict").first().click();
  await act(lab, "reveal").click();
  await expect(lab.locator(".result")).toContainText("Not quite. The answer is: The zigzag goes, but the lag stays");
  expect((await reportOf(lab)).history).toEqual([60, 60, 60]);
  await act(lab, "end-lesson").click();
  expect(await reportOf(lab)).toMatchObject({ turns: 33, history: [60, 66, 72] });
});

test("the lab checks a challenge", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="delay" lang="zh-CN" lessons></ash-lab>');
  await act(lab, "lessons").click();
  await lab.getByRole("button", { name: "10 回合内稳下来" }).click();
  await expect(lab.locator(".result")).toHaveText("还没达成。");
  await box(lab, "delay.gains").fill("850");
  await expect(lab.locator(".result")).toContainText("挑战达成");
});

test("a teacher's own lesson file loads", async ({ embed }) => {
  const lesson = { title: "<i>Mine</i>", question: "Which?", choices: ["A", "B"], answer: 0, explanation: "Because." };
  embed.host.files["/mine.json"] = JSON.stringify({ lessons: [lesson] });
  const lab = await embed('<ash-lab lab="scan" lessons="mine.json"></ash-lab>');
  await act(lab, "lessons").click();
  await expect(act(lab, "lesson")).toHaveText(["<i>Mine</i>"]);
});

test("projector mode has larger type and thicker lines", async ({ page, site }) => {
  await page.goto(site.url);
  const lab = await ready(labOn(page, "feedback"));
  const sizes = () =>
    lab.evaluate(({ shadowRoot }) => ({
      type: parseFloat(getComputedStyle(shadowRoot.querySelector(".verdict p")).fontSize),
      line: shadowRoot.querySelector(".chart svg").getScreenCTM().a,
    }));
  const normal = await sizes();
  await page.locator('[data-switch="projector"]').click();
  await expect.poll(async () => (await sizes()).line).toBeGreaterThan(1.5 * normal.line);
  expect((await sizes()).type).toBeGreaterThan(1.3 * normal.type);
});
