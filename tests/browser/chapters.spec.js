// The playground as a reader meets it: five explorable chapters, with the whole labs folded away.
import AxeBuilder from "@axe-core/playwright";
import { BASE } from "../support/server.mjs";
import { report } from "../support/wasm.mjs";
import { act, box, expect, holdWasm, labOn, ready, reportOf, test, visitAfresh, wasmRequests } from "./fixtures.js";

test.use({ unfolded: false });

const CHAPTERS = ["feedback", "delay", "coupling", "scan", "region"];
const chapter = (page, id) => page.locator(`#chapter-${id}`);
const knob = (page, id, path) => chapter(page, id).locator(`.text ash-knob[path="${path}"] input:visible`).first();
/** What a reader sees of a chapter's text. */
const prose = (page, id) => chapter(page, id).locator(".text:visible").allInnerTexts().then((texts) => texts.join(" "));

async function open(page, url) {
  await visitAfresh(page, url);
  for (const id of CHAPTERS) await ready(page.locator(`ash-scope#${id}`));
}

for (const viewport of [{ width: 390, height: 664 }, { width: 1280, height: 720 }]) {
  for (const lang of ["en", "zh-CN"]) {
    test(`at ${viewport.width} px in ${lang} the first chart is in the first screen`, async ({ page, site }) => {
      await page.setViewportSize(viewport);
      await open(page, `${site.url}#v=1&lang=${lang}`);
      await expect(page.locator("ash-chart").first().locator(".chart svg").first()).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, viewport.width]);
    });
  }
}

test("a number in the text moves the text, the chart and the whole lab", async ({ page, site }) => {
  await open(page, site.url);
  await knob(page, "feedback", "regimes.convergent").fill("950");
  await expect.poll(() => prose(page, "feedback")).toContain("every whole number in [221, 240]");
  await expect(chapter(page, "feedback").locator('ash-chart[name="band"]')).toContainText("Fixed band [221, 240]");
  await expect(labOn(page, "feedback")).toBeHidden();
  await chapter(page, "feedback").getByText("Open the full lab").click();
  await expect(box(labOn(page, "feedback"), "regimes.convergent")).toHaveValue("950");
  expect(await reportOf(labOn(page, "feedback"))).toEqual(report("feedback", { "regimes.convergent": 950 }));
});

const PROMISES = [
  ["feedback", "Push the blue loop over the line", "nothing pulls a lead back"],
  ["feedback", "try 950, for 60 turns", "[221, 240]"],
  ["feedback", "make it negative", "A negative gain overcorrects"],
  ["feedback", "Take the top-up away", /G = 1100 measures 109\d‰, and the one with G = 900 measures 8\d\d‰/],
  ["delay", "Make them equal", "turns round 0 times"],
  ["delay", "Keep only slow loops", "With 5, on turn 37"],
  ["coupling", "Give the enemy 200 HP", "changes that by -813‰"],
  ["coupling", "Cut it to 5", "is tight enough to matter here"],
  ["scan", "A step of 20", "43 cells instead of 305, and gives the very same answers"],
  ["scan", "A step of 32", "it finds [—, —, 65, 56, 48]"],
  ["scan", "let the player fight on", "No battle here is lost because a script ran out"],
  ["region", "Give them 7", "It reaches an enemy HP of 100, on a grid that ends at 100"],
  ["region", "play 1,000 fresh ones", "On these 1000, your target’s area is 38"],
];

test("each invitation does what its sentence says, and breaks no part", async ({ page, site }) => {
  await open(page, site.url);
  for (const [id, phrase, result] of PROMISES) {
    await chapter(page, id).locator("ash-try:visible", { hasText: phrase }).click();
    await expect.poll(() => prose(page, id).then((text) => text.replace(/\s+/g, " ")), phrase).toMatch(typeof result === "string" ? new RegExp(result.replace(/[[\]]/g, "\\$&")) : result);
    await expect(page.locator(".slip")).toHaveCount(0);
    await page.locator(`ash-scope#${id}`).evaluate((scope) => scope.reset());
  }
});

/** Settings of the whole lab under which a chapter offers a way back. */
const DETOURS = { delay: ["delay.gains=900", "delay.delays=0,1,2", "delay.delays=0,1,2"], region: ["player=greedy"] };

for (const lang of ["en", "zh-CN"]) {
  test(`in ${lang} a reader presses every phrase of the five chapters, and each still opens on the book's figures`, async ({ page, site }) => {
    await open(page, `${site.url}#v=1&lang=${lang}`);
    const scope = (id) => page.locator(`ash-scope#${id}`);
    const read = async (id) => {
      await chapter(page, id).locator("h2").scrollIntoViewIfNeeded();
      return [await reportOf(scope(id)), await prose(page, id)];
    };
    const book = {};
    const left = {};
    for (const id of CHAPTERS) book[id] = await read(id);
    expect(book.region[0].refinedArea).toBe(54);

    for (const id of CHAPTERS) {
      expect(await read(id), id).toEqual(book[id]);
      const phrases = await chapter(page, id).locator(`.idea [lang="${lang}"] ash-try:not([for])`).all();
      const unpressed = new Set(phrases);
      // A phrase can bring another into the text, so a chapter is read at least twice.
      for (const detour of ["", ...(DETOURS[id] ?? [""])]) {
        if (detour) await scope(id).evaluate((element, settings) => element.set(settings), detour);
        for (const phrase of unpressed) {
          await ready(scope(id));
          if (!(await phrase.isVisible())) continue;
          await phrase.click();
          unpressed.delete(phrase);
          await expect(page.locator(".slip:visible")).toHaveCount(0);
        }
      }
      expect(await Promise.all([...unpressed].map((phrase) => phrase.getAttribute("set"))), id).toEqual([]);
      await chapter(page, id).locator(`.idea [lang="${lang}"] ash-try[set]:visible`).last().click();
      left[id] = await reportOf(scope(id));
      expect(left[id], id).not.toEqual(book[id][0]);
    }
    await page.reload();
    for (const id of CHAPTERS) expect(await reportOf(scope(id)), id).toEqual(left[id]);
    await scope("coupling").evaluate((element) => element.reset());
    for (const id of CHAPTERS) expect(await reportOf(scope(id)), id).toEqual(id === "coupling" ? book[id][0] : left[id]);
  });
}

test("letting the player fight on in 6.3 leaves 15.2's area alone, and going back leaves no change", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=region&target.bandLo=450&target.bandHi=550`);
  await chapter(page, "scan").locator("ash-try:visible", { hasText: "let the player fight on" }).click();
  await expect(page).toHaveURL(/player=greedy/);
  expect((await reportOf(page.locator("ash-scope#region"))).refinedArea).toBe(31);
  await chapter(page, "scan").locator("ash-try:visible", { hasText: "Go back to the book’s settings" }).click();
  await expect(page).not.toHaveURL(/player=/);
  await expect.poll(() => prose(page, "scan")).toContain("let the player fight on");
});

test("a chapter names the deck that the reader took there, and its way back gives the book's", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=deck&params.playerHp=70&player=greedy`);
  const scan = page.locator("ash-scope#scan");
  const book = await reportOf(scan);
  expect(book).toEqual(report("scan", {}));
  await act(await ready(labOn(page, "deck")), "take-deck").click();
  await scan.scrollIntoViewIfNeeded();
  await expect(scan.locator(".loan")).toContainText(/These battles follow “Your own deck”.* 70/);
  expect(await reportOf(scan)).toEqual(report("scan", {}, { "params.playerHp": 70, player: "greedy" }));
  await chapter(page, "scan").locator("ash-try:visible", { hasText: "Go back to the book’s settings" }).click();
  await expect(scan.locator(".loan")).toHaveCount(0);
  expect(await reportOf(scan)).toEqual(book);
});

test("a copied link opens the paragraph where the change was made", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, site.url);
  await chapter(page, "region").locator("ash-try:visible", { hasText: "Give them 7" }).click();
  await chapter(page, "region").getByText("Open the full lab").click();
  await act(await ready(labOn(page, "region")), "link").click();
  await expect(labOn(page, "region").locator(".toast")).toHaveText("Copied.");
  await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(knob(page, "region", "turns")).toHaveValue("7");
  await expect(page.locator("#region-2 h3")).toBeInViewport();
  await expect(labOn(page, "region")).toBeHidden();
});

// crates/session/tests/session/page/chapter_text.rs reads the text under many more settings.
test("a list that the text cannot describe replaces it, and a phrase brings it back", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=delay&delay.delays=0,1,2,3,4`);
  expect(await prose(page, "delay")).not.toContain("With a delay of");
  await chapter(page, "delay").locator("ash-try:visible", { hasText: "Bring the book’s back" }).first().click();
  await expect.poll(() => prose(page, "delay")).toContain("it takes until turn 26");
  await open(page, `${site.url}#v=1&lab=delay&lesson=1`);
  await expect(act(labOn(page, "delay"), "end-lesson")).toBeVisible();
  await expect(page.locator(".slip:visible")).toHaveCount(0);
});

test("another question replaces a chapter's text, and offers a way back", async ({ page, site }) => {
  const astray = "the lab below is set to another question";
  const ownWords = ["You have", "A scanner", "The table"];
  await open(page, `${site.url}#v=1&lab=scan&observable=turn`);
  await expect.poll(() => prose(page, "scan")).toContain(astray);
  for (const words of ownWords) expect(await prose(page, "scan")).not.toContain(words);
  await expect(page.locator(".slip:visible")).toHaveCount(0);

  await chapter(page, "scan").locator(".way-back ash-try:visible").click();
  for (const words of ownWords) await expect.poll(() => prose(page, "scan")).toContain(words);
  expect(await prose(page, "scan")).not.toContain(astray);
});

test("a heading that a drag makes false is struck through, and the slider under it stays where it is", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, site.url);
  const idea = page.locator("#feedback-2");
  const claim = idea.locator("h3 ash-claim:visible");
  await claim.scrollIntoViewIfNeeded();
  const { height } = await idea.locator("h3").boundingBox();
  await page.locator("ash-scope#feedback").evaluate((scope) => scope.set("regimes.convergent=1050"));
  await expect(claim).toHaveAttribute("broken");
  expect(await idea.locator("h3").boundingBox()).toMatchObject({ height });
});

test("the colophon names the one section that a link does not hold", async ({ page, site }) => {
  await open(page, site.url);
  expect(await page.locator("ash-scope:not([shared])").evaluateAll((scopes) => scopes.map(({ id }) => id))).toEqual(["late"]);
  await expect(page.locator(".colophon")).toContainText("except the delay in the section that closes 7.2");
});

test("both languages have the same knobs, figures and invitations", async ({ page, site }) => {
  await open(page, site.url);
  const partsIn = (lang) =>
    page.evaluate((selector) => {
      const parts = document.querySelectorAll(`${selector} :is(ash-knob, ash-value, ash-when, ash-try, ash-claim, ash-block)`);
      const isPluralEnding = (part) => part.textContent === "s";
      return [...parts].filter((part) => !isPluralEnding(part)).map((part) => `${part.closest("section").id} ${part.localName} ${part.getAttribute("path") ?? part.getAttribute("set") ?? part.getAttribute("test")}`).sort();
    }, `main [lang="${lang}"]`);
  const english = await partsIn("en");
  expect(english.length).toBeGreaterThan(100);
  expect(await partsIn("zh-CN")).toEqual(english);
});

test("a link opens its lab, and a reload keeps the reader's place", async ({ page, site }) => {
  for (const id of ["region", "synergy", "deck"]) {
    await open(page, `${site.url}#v=1&lab=${id}`);
    await expect((await ready(labOn(page, id))).locator(".figures").first()).toBeInViewport();
  }
  await open(page, site.url);
  const turns = knob(page, "region", "turns");
  await turns.fill("7");
  await expect(page).toHaveURL(/lab=region&at=region-2&turns=7$/);
  await page.reload();
  await expect(turns).toHaveValue("7");
  await expect(turns).toBeInViewport();
  await expect(labOn(page, "region")).toBeHidden();
});

test("a reload keeps the projector and a link's language", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=delay&lang=zh-CN`);
  await page.locator('[data-switch="projector"]').click();
  await box(await ready(labOn(page, "delay")), "delay.turns").fill("30");
  await expect(page).toHaveURL(/delay.turns=30/);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(labOn(page, "delay")).toHaveAttribute("projector");
  await expect(labOn(page, "delay")).toBeInViewport();
});

for (const width of [390, 1280]) {
  test(`at ${width} px a chapter link moves the focus and keeps the settings`, async ({ page, site }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, `${site.url}#v=1&lab=feedback&x0=7`);
    for (const [id, target] of [["scan", "h2"], ["synergy", "summary"]]) {
      if (width < 1200) await page.locator('[data-switch="contents"]').click();
      await page.locator(`nav a[data-lab="${id}"]`).press("Enter");
      await expect(chapter(page, id).locator(target).first()).toBeFocused();
      await expect(chapter(page, id).locator(target).first()).toBeInViewport();
      await expect(page.locator("nav [aria-current]")).toHaveAttribute("data-lab", id);
    }
    await expect(labOn(page, "synergy")).toBeVisible();
    await expect(page).toHaveURL(/lab=synergy&feedback:x0=7$/);
  });
}

for (const [colorScheme, lang, width] of [["light", "en", 1280], ["dark", "zh-CN", 390]]) {
  test(`axe finds nothing in the chapters: ${colorScheme}, ${lang}`, async ({ page, site }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, `${site.url}#v=1&lang=${lang}&theme=${colorScheme}`);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
  });
}

test("the first chart's files come beside the wasm, and the other labs' after that chart", async ({ page, site }) => {
  const sendWasm = await holdWasm(page);
  const presets = () => site.requests.filter((path) => path.endsWith(".json")).map((path) => path.replace(`${BASE}config/`, "")).sort();
  const first = ["gd_mech_07_feedback.json", "lessons/feedback.json", "play_spec.json"];
  await page.goto(site.url, { waitUntil: "commit" });
  await expect.poll(presets).toEqual(first);

  await page.evaluate(() => {
    const count = () => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".json")).length;
    addEventListener("change", () => (window.fetchedByFirstResult ??= count()));
  });
  sendWasm();
  await ready(labOn(page, "formula"));
  expect(await page.evaluate("fetchedByFirstResult")).toBe(first.length);
  expect(new Set(wasmRequests(site)).size, "each wasm is fetched once").toBe(wasmRequests(site).length);
  await expect(page.locator("html")).not.toHaveAttribute("data-opening");
});

test("a chapter's text that is out of sight waits for a drag in its lab to pause, and says so", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=region`);
  const area = chapter(page, "region").locator('ash-value[path="refinedArea"]').first();
  await expect(await ready(area)).not.toBeInViewport();
  const during = await box(await ready(labOn(page, "region")), "target.bandLo").evaluate((input, value) => {
    input.value = "300";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return [input.getRootNode().host.getAttribute("state"), value.getAttribute("state"), value.textContent];
  }, await area.elementHandle());
  expect(during).toEqual(["ready", "busy", "54"]);
  await expect(await ready(area)).toHaveText(String(report("region", { "target.bandLo": 300 }).refinedArea));
});

test("a chapter that a change of its deck has outdated is dimmed as soon as it comes into sight", async ({ page, site }) => {
  await open(page, `${site.url}#v=1&lab=deck&region:with=deck`);
  const input = box(await ready(labOn(page, "deck")), "params.playerHp");
  await input.scrollIntoViewIfNeeded();
  const figure = chapter(page, "region").locator('ash-value[path="bandCells"]:visible').first();
  const seen = await input.evaluate(async (box, value) => {
    const look = () => [value.getAttribute("state"), value.shadowRoot.querySelector(".figure-text").hasAttribute("data-dim")];
    box.value = "70";
    box.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    const afar = look();
    value.scrollIntoView({ block: "center" });
    await new Promise((scrolled) => addEventListener("scroll", scrolled, { once: true }));
    return [afar, look()];
  }, await figure.elementHandle());
  expect(seen).toEqual([["busy", false], ["busy", true]]);
  await expect(figure).toHaveAttribute("state", "ready");
  await expect(figure.locator(".figure-text")).toHaveCSS("opacity", "1");
});

test("an English count of one has no plural", async ({ page, site }) => {
  await open(page, site.url);
  expect(await prose(page, "feedback")).toContain("play 16 turns:");
  await knob(page, "feedback", "turns").fill("1");
  await expect.poll(() => prose(page, "feedback")).toContain("play 1 turn:");
});
