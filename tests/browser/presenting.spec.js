import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { act, box, expect, labOn, LABS, ready, reportOf, slider, test } from "./fixtures.js";

const { lessons } = JSON.parse(readFileSync("config/lessons/class.json", "utf8"));
const labOf = (page) => page.locator('[slot="lab"]');

/** Whatever is off the screen, or has to be scrolled to be seen. Runs in the page. */
function cutOff() {
  const roots = [document.querySelector("ash-class"), document.querySelector('[slot="lab"]')].filter(Boolean).map((host) => host.shadowRoot);
  // The seek lab's ranked list is as long as its matches, and scrolls by design.
  const shown = roots.flatMap((root) => [...root.querySelectorAll("*")]).filter((one) => one.checkVisibility() && !one.matches(".spoken, .solutions, .solutions *"));
  const isCut = (one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    const frame = one.ownerSVGElement?.getBoundingClientRect();
    if (frame) return one.matches("text") && (left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 2 || bottom > frame.bottom + 2);
    const scrolls = getComputedStyle(one).overflow !== "visible" && (one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1);
    return scrolls || left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  return shown.filter(isCut).map((one) => `${one.localName}.${one.getAttribute("class")}: ${one.textContent.slice(0, 40)}`);
}

for (const [locale, colorScheme] of [["en-US", "light"], ["zh-CN", "dark"]]) {
  test.describe(`a 1024 × 768 projector, ${locale}`, () => {
    test.use({ locale, colorScheme, viewport: { width: 1024, height: 768 } });

    test("a clicker drives the whole class, and nothing is cut off", async ({ page, site }) => {
      test.slow();
      await page.goto(`${site.url}#class=loops&mode=present`);
      for (const lesson of lessons) {
        const words = (key) => lesson[key][locale.replace("-US", "")];
        await expect(page.locator("h1")).toHaveText(words("title"));
        for (const isRevealed of [false, true]) {
          await ready(labOf(page));
          await expect(page.locator(".outcome p")).toHaveText(isRevealed ? [words("explanation")] : []);
          await expect.poll(() => page.evaluate(cutOff), { message: lesson.id, timeout: 5000 }).toEqual([]);
          expect(await page.locator(".question").evaluate((one) => parseFloat(getComputedStyle(one).fontSize))).toBeGreaterThan(17.5);
          await page.keyboard.press("PageDown");
        }
      }
      await expect(page.locator(".recap li")).toHaveCount(lessons.length);
      expect(await page.evaluate(cutOff)).toEqual([]);
    });

    test("a step in any lab fits", async ({ page, site }) => {
      test.slow();
      const steps = LABS.map((lab) => ({ lab, title: lab, question: "?", discuss: true, knobs: ["params.enemyHp", "params.rewardGold"].filter(() => lab !== "formula") }));
      await page.goto(`${site.url}#class`);
      await page.locator("[data-files]").setInputFiles({ name: "all.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify({ lessons: steps })) });
      await expect(page.locator(".contents li")).toHaveCount(LABS.length);
      await act(page, "present").click();
      const cut = {};
      for (const lab of LABS) {
        await expect(labOf(page)).toHaveAttribute("data-lab", lab);
        await ready(labOf(page));
        await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
        cut[lab] = (await page.evaluate(cutOff)).slice(0, 3);
        await page.keyboard.press("ArrowRight");
      }
      expect(Object.entries(cut).filter(([, found]) => found.length)).toEqual([]);
    });
  });
}

test("a clicker does not move a slider, arrows do, and a reload or Back finds the step as it was", async ({ page, site }) => {
  await page.goto(`${site.url}#lesson=set-the-ceiling`);
  const gain = box(labOf(page), "regimes.convergent");
  await gain.fill("972");
  await slider(labOf(page), "regimes.convergent").press("ArrowRight");
  await expect(page.locator(".outcome b")).toHaveText("Challenge met.");
  await page.keyboard.press("PageDown");
  await expect(page.locator("h1")).toHaveText("Can you read G off a log?");
  await act(page, "choose").first().click();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await expect(page.locator(".outcome b")).toHaveText("Not quite. The answer is C.");
  expect((await reportOf(labOf(page))).turns).toBe(16);
  await page.goBack();
  await expect(gain).toHaveValue("973");
});

test("the classroom and the labs lead to each other, and a lab's link opens its own lesson", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=delay&lesson=2`);
  await expect(labOn(page, "delay").locator(".lesson")).toContainText("Settle within 10 turns");
  await page.getByRole("link", { name: "Classroom" }).click();
  await expect(page.locator("ash-class h1")).toHaveText("Classroom");
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.locator("ash-class h1")).toHaveText("课堂");
  await page.getByRole("link", { name: "去实验室" }).click();
  await ready(labOn(page, "feedback"));
});

test("a lab's own panel asks for a number, and checks it", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  embed.host.files["/class.json"] = JSON.stringify({ lessons });
  await lab.evaluate((element) => element.setAttribute("lessons", "class.json"));
  await act(lab, "lessons").click();
  await expect(act(lab, "lesson")).toHaveCount(4);
  await act(lab, "lesson").nth(1).click();
  await box(lab, "lesson.guess").pressSequentially("240");
  await act(lab, "reveal").click();
  await expect(lab.locator(".result b")).toHaveText("The prediction was right. The answer is: 221");
});

for (const [colorScheme, locale, width] of [["light", "zh-CN", 390], ["dark", "en-US", 1280]]) {
  test.describe(`${width} pixels wide`, () => {
    test.use({ colorScheme, locale, viewport: { width, height: 800 } });
    test("axe finds nothing on the classroom's screens, and none scrolls sideways", async ({ page, site }) => {
      test.slow();
      const screens = { home: "class", cover: "class=homework", student: "class=homework&mode=answer", answer: null, grade: "class=homework&mode=grade", edit: "class=homework&mode=edit", share: "class=homework&mode=share", present: "lesson=overshoot" };
      for (const [screen, fragment] of Object.entries(screens)) {
        if (fragment) {
          await page.goto(`${site.url}#${fragment}`);
        } else {
          await page.locator('[name="name"]').fill("Ann");
          await act(page, "confirm-name").click();
        }
        await page.locator(`[data-screen="${screen}"]`).waitFor();
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(violations.map(({ id, nodes }) => `${screen} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(width);
      }
    });
  });
}
