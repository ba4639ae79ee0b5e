// The page under a thumb, and the small things that every screen must get right.
import { act, box, expect, labOn, ready, slider, test } from "./fixtures.js";
import { centre, isUncovered, PHONE, pointOn, swipe, touch } from "./gestures.js";

test.use({ unfolded: false });

const GAIN = "regimes.convergent";
const GAP = '<svg height="1500" display="block" aria-hidden="true"></svg>';
const SCOPE = '<ash-scope lab="feedback"></ash-scope>';
const SENTENCE = `<p id="said">At G = <ash-knob path="${GAIN}">900</ash-knob> the lead ends at <ash-value path="regimes[2].xEnd">111</ash-value>.</p>`;

const chapter = (page, id) => page.locator(`#chapter-${id}`);
const knob = (page, id, path) => chapter(page, id).locator(`.text ash-knob[path="${path}"] input:visible`).first();
const reset = (page) => page.getByRole("button", { name: "Back to the printed values" });
const nextFrame = (page) => page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
const tapAt = (page, { x, y }) => page.touchscreen.tap(x, y);
/** Scrolls until the element's middle is this far down the screen. */
const scrollTo = async (locator, y) => {
  await locator.evaluate((element, wanted) => {
    const { top, height } = element.getBoundingClientRect();
    scrollBy(0, top + height / 2 - wanted);
  }, y);
  await nextFrame(locator.page());
};

/** Waits until the chapter's controls are the whole wasm's, since those before them are replaced. */
async function openChapter(page, site, id) {
  await page.goto(site.url);
  await ready(page.locator("ash-scope#region"));
  await ready(page.locator(`ash-scope#${id}`));
  await expect(chapter(page, id).locator('.idea [state="busy"]')).toHaveCount(0);
}

async function openParts(embed, body) {
  const page = (await embed(body, { wait: false })).page();
  await ready(page.locator("ash-scope").first());
}

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 720 } });

  test("the first tap on a cell opens its replays, which scroll with the text and outlast a reload", async ({ page, site }) => {
    await openChapter(page, site, "region");
    const chart = chapter(page, "region").locator('ash-chart[name="refined"]');
    await scrollTo(knob(page, "region", "turns"), 420);
    const stuck = await (await ready(chart)).boundingBox();
    expect(stuck.y).toBe(48);
    await tapAt(page, await pointOn(chart.locator(".chart"), 0.6, 0.45));
    await expect(chart.getByRole("button", { name: "Next step" }).first()).toBeInViewport();
    expect((await chart.boundingBox()).y).toBeCloseTo(stuck.y, 0);
    await expect(page.locator("ash-chart .selection")).toHaveCount(1);

    await expect(page).toHaveURL(/view.cell=/);
    await page.reload();
    await expect(chart.locator(".example").first()).toContainText("A win");
    await expect(page.locator("ash-chart .selection")).toHaveCount(1);

    // The page keeps its place after a reload, until it is touched.
    await tapAt(page, { x: 4, y: 600 });
    await scrollTo(knob(page, "region", "turns"), 200);
    expect(await isUncovered(knob(page, "region", "turns"))).toBe(true);
    await centre(chart.getByRole("button", { name: "Close" }));
    await chart.getByRole("button", { name: "Close" }).tap();
    await expect(chart).toHaveCSS("position", "sticky");
    expect((await chart.boundingBox()).height).toBe(stuck.height);
  });

  test("a replay's steps outlast a reload, and one Back leaves them all", async ({ page, site }) => {
    await openChapter(page, site, "region");
    const chart = chapter(page, "region").locator('ash-chart[name="refined"]');
    await centre(chart);
    await tapAt(page, await pointOn((await ready(chart)).locator(".chart"), 0.6, 0.45));
    const next = chart.getByRole("button", { name: "Next step" }).first();
    await expect(page).toHaveURL(/view.cell=/);
    const entries = await page.evaluate(() => history.length);
    for (const step of ["1", "2", "3"]) {
      await next.tap();
      await expect(slider(chart, "view.winStep")).toHaveValue(step);
    }
    await expect(page).toHaveURL(/view.winStep=3/);
    expect(await page.evaluate(() => history.length)).toBe(entries);
    await page.reload();
    await expect(slider(chart, "view.winStep")).toHaveValue("3");
    await page.goBack();
    await expect(chart.locator(".selection")).toHaveCount(0);
  });

  test("a cell tapped in a whole lab opens in sight, however far down the knobs the reader is", async ({ page, embed }) => {
    const lab = await embed(`<ash-lab lab="region" shared></ash-lab>${GAP}`);
    await page.evaluate(() => scrollTo(0, 450));
    await tapAt(page, await pointOn(lab.locator(".chart"), 0.6, 0.45));
    await expect(lab.locator(".example").first()).toContainText("A win");
    await expect.poll(() => isUncovered(lab.locator(".selection-head"))).toBe(true);
    await expect(lab.locator(".chart")).toBeFocused();
  });

  test("the playground's reset is in the bar, so a tap on “Next step” in the corner steps", async ({ page, site }) => {
    await openChapter(page, site, "scan");
    await knob(page, "scan", "params.playerHp").fill("62");
    const chart = chapter(page, "scan").locator('ash-chart[name="plane"]');
    await centre(chart);
    await tapAt(page, await pointOn((await ready(chart)).locator(".chart"), 0.4, 0.45));
    const next = chart.getByRole("button", { name: "Next step" }).first();
    await scrollTo(next, 690);
    await tapAt(page, await pointOn(next));
    await expect(slider(chart, "view.winStep")).toHaveValue("1");
    await expect(knob(page, "scan", "params.playerHp")).toHaveValue("62");

    const own = chapter(page, "scan").getByRole("button", { name: "Back to the printed values" });
    expect((await pointOn(own, 1, 1)).y).toBeLessThanOrEqual(48);
    await tapAt(page, await pointOn(own));
    await expect(knob(page, "scan", "params.playerHp")).toHaveValue("60");
  });

  test("on an author's page the reset keeps clear of every control that scrolls by", async ({ page, embed }) => {
    await openParts(embed, `${SCOPE}${SENTENCE}<svg height="700"></svg><ash-knob slider path="x0"></ash-knob>
      <p align="right"><a href="#said">A link</a></p>${SENTENCE}${GAP}`);
    await box(page, GAIN).first().fill("950");
    for (const control of [page.locator('[slider] [data-nudge="1"]'), page.getByRole("link")]) {
      for (let y = 710; y > 600; y -= 10) {
        await scrollTo(control, y);
        expect(await isUncovered(control), `at ${y}`).toBe(true);
        expect(await isUncovered(reset(page)), `at ${y}`).toBe(true);
      }
    }
    await tapAt(page, await pointOn(reset(page)));
    await expect(box(page, GAIN).first()).toHaveValue("900");
  });

  test("of two changed scopes, the one that fills the screen has the reset", async ({ page, embed }) => {
    await openParts(embed, `${SCOPE}${SENTENCE}${SENTENCE}${SCOPE}<p><ash-knob path="x0"></ash-knob></p>`);
    await box(page, "x0").fill("5");
    await box(page, GAIN).first().fill("950");
    await tapAt(page, await pointOn(reset(page).first()));
    await expect(box(page, GAIN).first()).toHaveValue("900");
    await expect(box(page, "x0")).toHaveValue("5");
  });

  for (const [where, section, offset] of [["chapter", "figure", 0], ["chapter", "figure", 14], ["whole lab", "ash-lab", 0]]) {
    test(`7.1's slider in the ${where} leaves 900 by its least step, taken ${offset} px off centre`, async ({ page, site }) => {
      await openChapter(page, site, "feedback");
      const holder = chapter(page, "feedback").locator(section).first();
      if (section === "ash-lab") await chapter(page, "feedback").locator(".fold > summary").tap();
      const track = slider(holder, GAIN);
      await expect(track).toBeVisible();
      await scrollTo(track, 600);
      const { x, y, width, height } = await track.boundingBox();
      const [low, high] = await track.evaluate((input) => [Number(input.min), Number(input.max)]);
      const finger = await touch(page, { x: x + 9 + ((width - 18) * (900 - low)) / (high - low) + offset, y: y + height / 2 });
      const seen = new Set();
      for (let moves = 0; moves < 60 && !seen.has(950); moves++) {
        await finger.moveBy(1, 0, 1);
        await nextFrame(page);
        seen.add(Number(await track.inputValue()));
      }
      await finger.lift();
      const step = section === "ash-lab" ? 25 : 5;
      expect([...seen]).toEqual(Array.from({ length: 50 / step + 1 }, (_, at) => 900 + at * step));
    });
  }

  test("a slider that has stretched to a value keeps its ends under the finger", async ({ page, embed }) => {
    await openParts(embed, `<ash-scope lab="feedback" set="x0=0"></ash-scope><ash-knob slider path="x0" min="100" max="200"></ash-knob>`);
    const finger = await touch(page, await pointOn(slider(page, "x0"), 0.03));
    await finger.moveBy(150, 0);
    await expect(slider(page, "x0")).not.toHaveValue("0");
    await finger.moveBy(-150, 0);
    await expect(slider(page, "x0")).toHaveValue("0");
    await finger.lift();
  });

  test("a one-digit knob takes a finger 20 px from its middle, and leaves its neighbours theirs", async ({ page, site }) => {
    await openChapter(page, site, "region");
    const turns = knob(page, "region", "turns");
    await scrollTo(turns, 500);
    const { width, height } = await turns.boundingBox();
    const { x, y } = await pointOn(turns);
    expect([width, height]).toEqual([44, 44]);
    await swipe(page, { x: x - 20, y: y + 20 }, 45, 0);
    await expect(turns).not.toHaveValue("5");

    await ready(page.locator("ash-scope#scan"));
    for (const input of await page.locator(".text ash-knob input:visible").all()) {
      await scrollTo(input, 550);
      expect(await isUncovered(input), await input.getAttribute("name")).toBe(true);
    }
  });

  test("a lab's buttons, boxes and sliders are tall enough for a finger", async ({ embed }) => {
    for (const id of ["feedback", "battle", "deck", "formula"]) {
      const lab = await embed(`<ash-lab lab="${id}"></ash-lab>`);
      const controls = lab.locator(':is(button, select, summary, [data-nudge], [type="text"], [type="range"], .toggles input):visible');
      const small = await controls.evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().height < 35.5).map((one) => one.outerHTML));
      expect(small, id).toEqual([]);
    }
  });

  for (const [dragged, other, from, across, stood] of [["target.bandLo", "target.bandHi", 0.4, 110, "600"], ["target.bandHi", "target.bandLo", 0.6, -110, "400"]]) {
    test(`${dragged} dragged past the band's other end and back leaves that end where it was`, async ({ page, embed }) => {
      const lab = await embed(`<ash-lab lab="region" shared></ash-lab>${GAP}`);
      await scrollTo(slider(lab, dragged), 600);
      const finger = await touch(page, await pointOn(slider(lab, dragged), from));
      await finger.moveBy(across, 0);
      await expect(box(lab, other)).not.toHaveValue(stood);
      // Longer than the pause that ends a run of arrow keys.
      await page.waitForTimeout(1500);
      await finger.moveBy(-across, 0);
      await finger.lift();
      await expect(box(lab, other)).toHaveValue(stood);
      await expect(page).not.toHaveURL(new RegExp(other));
    });
  }

  test("while a deck is edited only its verdict stays on screen", async ({ page, site }) => {
    await page.goto(`${site.url}#v=1&lab=deck`);
    const lab = await ready(labOn(page, "deck"));
    const damage = box(lab, "cards.jab.damage");
    await tapAt(page, { x: 200, y: 20 });
    await page.keyboard.press("Escape");
    await scrollTo(damage, 600);
    await tapAt(page, await pointOn(damage));
    await expect(damage).toBeFocused();
    await scrollTo(damage, 200);
    const before = await lab.locator(".verdict").textContent();
    await page.keyboard.type("9");
    await expect(lab.locator(".verdict")).not.toHaveText(before);
    expect((await pointOn(lab.locator(".stage"), 0, 1)).y).toBeLessThanOrEqual(720 / 5);
    expect([await isUncovered(lab.locator(".verdict")), await isUncovered(damage)]).toEqual([true, true]);
  });

  test("a formula's chart gives way while its text is written", async ({ embed }) => {
    const lab = await embed('<ash-lab lab="formula"></ash-lab>');
    await expect(lab.locator(".stage")).toHaveCSS("position", "sticky");
    await lab.locator(".code textarea").tap({ position: { x: 80, y: 20 } });
    await expect(lab.locator(".stage")).toHaveCSS("position", "relative");
    await lab.locator(".code textarea").blur();
    await expect(lab.locator(".stage")).toHaveCSS("position", "sticky");
  });

  test("a refused number says why once, where it was typed", async ({ page, site }) => {
    await openChapter(page, site, "feedback");
    const typed = knob(page, "feedback", GAIN);
    const said = page.locator(":is(.error, .slip):visible");
    await scrollTo(typed, 560);
    await tapAt(page, await pointOn(typed));
    await page.keyboard.type("9.5");
    await expect(said).toHaveText([/whole number/]);
    await tapAt(page, await pointOn(chapter(page, "feedback").locator(".curves li").first(), 0.02));
    await expect(typed).not.toBeFocused();
    await expect(said).toHaveText([/whole number/]);

    const beside = box(chapter(page, "feedback").locator("figure").first(), GAIN);
    await expect(beside).toHaveValue("900");
    await beside.fill("x");
    await expect(said).toHaveText([/whole number/]);
    await expect(typed).toHaveValue("900");
  });

  for (const lang of ["en", "zh-CN"]) {
    test(`a read-out's every line is inside its box and its chart, in ${lang}`, async ({ page, embed }) => {
      for (const id of ["feedback", "delay", "coupling", "scan", "region", "stability", "deck"]) {
        const lab = await embed(`<ash-lab lab="${id}" lang="${lang}"></ash-lab>`);
        for (const tab of [null, ...(await act(lab, "tab").all()).slice(1, 2)]) {
          await tab?.tap();
          const finger = await touch(page, await pointOn(lab.locator(".chart"), 0.7, 0.4));
          const room = await lab.locator(".readout").evaluate((readout) => {
            const [card, chart] = [readout.querySelector("rect"), readout.closest("svg")].map((one) => one.getBoundingClientRect().right);
            return Math.min(card, chart) - Math.max(...[...readout.querySelectorAll("text")].map((line) => line.getBoundingClientRect().right));
          });
          await finger.lift();
          expect(room, id).toBeGreaterThanOrEqual(3);
        }
      }
    });
  }

  test("a formula's line numbers stay while a long line scrolls", async ({ page, embed }) => {
    const lab = await embed('<ash-lab lab="formula"></ash-lab>');
    const code = lab.locator(".code");
    await code.locator("textarea").fill(`turns 9\nstock x = 100\nnext x = x${" + 1".repeat(60)}`);
    await code.locator("textarea").blur();
    await code.evaluate((scroller) => (scroller.scrollLeft = 0));
    await scrollTo(code, 570);
    const { x, y } = await code.boundingBox();
    const numbers = () => page.screenshot({ clip: { x: x + 8, y: y + 8, width: 26, height: 70 } });
    const before = await numbers();
    await swipe(page, { x: x + 300, y: y + 40 }, -200, 0);
    await expect.poll(() => code.evaluate((scroller) => scroller.scrollLeft)).toBeGreaterThan(100);
    await expect.poll(async () => (await numbers()).equals(before)).toBe(true);
  });
});

test("a phrase that hides itself, and the reset, leave the focus in the text", async ({ page, embed }) => {
  await openParts(embed, `${SCOPE}<p><a href="#said">Before</a></p><p id="said">It starts at <ash-value path="x0"></ash-value>.
    <ash-when path="x0" min="1"><ash-try set="x0=0">Make it 0</ash-try></ash-when></p><p><a href="#said">After</a></p>`);
  await page.getByRole("button", { name: "Make it 0" }).press("Enter");
  await expect(page.locator("#said")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "After" })).toBeFocused();
  await expect(page.locator("#said")).not.toHaveAttribute("tabindex");

  await reset(page).press("Enter");
  await expect(page.locator("ash-value")).toHaveText("100");
  await expect(page.locator("#said")).toBeFocused();
});

test("a whole lab keeps the focus after its reset", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="feedback"></ash-lab>');
  await box(lab, "x0").fill("7");
  await act(lab, "reset").press("Enter");
  await expect(box(lab, "x0")).toHaveValue("100");
  await expect(lab.locator(":focus")).toBeInViewport();
});

test("a chapter keeps the focus when its phrase gives way to another", async ({ page, site }) => {
  await openChapter(page, site, "scan");
  const phrase = chapter(page, "scan").getByRole("button", { name: "let the player fight on" });
  await phrase.press("Enter");
  await expect(phrase).toBeHidden();
  await expect(chapter(page, "scan").locator("p:focus")).toBeInViewport();
});

test("a number that has got shorter leaves no gap", async ({ page, embed }) => {
  const widths = () => page.locator("ash-knob, ash-value").evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().width));
  await openParts(embed, `<ash-scope lab="feedback" set="${GAIN}=50"></ash-scope>${SENTENCE}`);
  const short = await widths();
  await openParts(embed, `${SCOPE}${SENTENCE}<ash-try set="${GAIN}=50">Try 50</ash-try>`);
  await page.getByText("Try 50").click();
  expect(await widths()).toEqual(short);
  await box(page, GAIN).fill("1100");
  await box(page, GAIN).fill("50");
  await expect.poll(widths).toEqual(short);
});

test("a copied sentence reads as it does on the page", async ({ page, embed, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openParts(embed, `${SCOPE}<p id="said">At <ash-knob path="${GAIN}"></ash-knob>, the <ash-knob path="view.cobweb"></ash-knob> loop ends at
    <ash-value path="regimes[2].xEnd"></ash-value>.</p>`);
  const copied = () => page.keyboard.press("ControlOrMeta+c").then(() => page.evaluate(() => navigator.clipboard.readText()));
  await box(page, GAIN).click();
  await page.keyboard.type("800");
  await page.keyboard.press("ControlOrMeta+a");
  expect(await copied()).toBe("800");
  await page.locator("#said").click({ clickCount: 3, position: { x: 3, y: 8 } });
  expect((await copied()).trim()).toBe("At 800, the Convergent loop ends at 60.");
  await expect(box(page, GAIN)).toBeVisible();
});

test("a run of arrow keys is one step of Back, until it pauses", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="feedback" shared></ash-lab>');
  await slider(lab, "turns").focus();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/turns=17/);
  await page.waitForTimeout(1500);
  await Promise.all([page.keyboard.press("ArrowRight"), page.keyboard.press("ArrowRight")]);
  await expect(page).toHaveURL(/turns=19/);
  await page.goBack();
  await expect(box(lab, "turns")).toHaveValue("17");
});
