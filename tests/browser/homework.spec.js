import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dropAndTime, homeworkCodes, readCode, writeCode } from "../support/hand-ins.mjs";
import { DIST } from "../support/server.mjs";
import { act, box, expect, labOn, ready, reportOf, test } from "./fixtures.js";

const HOSTILE = '</script><img src=x onerror="window.hacked=1"><!-- $& 雪球';
const labOf = (page) => page.locator('[slot="lab"]');
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** A clean profile with no network, on a file. It records any error, and any request that is not for a file. */
async function openOffline(browser, path, faults) {
  const context = await browser.newContext({ offline: true, locale: "en-US", viewport: { width: 1280, height: 800 } });
  context.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.setDefaultTimeout(40_000);
  const page = await context.newPage();
  await page.goto(pathToFileURL(path).href);
  return page;
}

async function save(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
}

async function fillAll(page, entries) {
  for (const [label, text] of Object.entries(entries)) await page.getByLabel(label, { exact: true }).fill(text);
}

async function writeLessons(page) {
  await page.getByRole("link", { name: "Classroom" }).click();
  await press(page, "Write lessons");
  await fillAll(page, { "Name these lessons": "Week 3", Title: "From above", Question: HOSTILE, "Choice A": "111", "Choice B": "120" });
  await press(page, "B is right");
  await box(labOf(page), "turns").fill("36");
  await press(page, "Reveal");
  await box(labOf(page), "x0").fill("200");

  await press(page, "Add a step");
  await press(page, "Challenge");
  await fillAll(page, { Title: "Ceiling", Question: "Stop between 200 and 210." });
  await page.locator('[name="goal-figure"]').selectOption({ label: "Convergent · Where it stops = 111" });
  await page.locator(".offered summary").click();
  await page.locator('[data-path="regimes.convergent"]').click();
  await expect(page.locator(".check")).toContainText("The start already meets the goal");
  await fillAll(page, { "at most": "210", "at least": "200" });
  await expect(page.locator(".check")).toContainText(/this meets it: Convergent gain \(‰\) = 94\d/);
  await press(page, "Try it as a student");
  await box(labOf(page), "regimes.convergent").fill("945");
  await expect(page.locator(".outcome")).toHaveText("Challenge met.");
  await page.goBack();

  await press(page, "Add a step");
  await press(page, "Give a number");
  await page.locator('select[name="lab"]').selectOption("deck");
  await labOf(page).locator('input[type="file"]').setInputFiles(join(DIST, "config/decks/starter.json"));
  await expect(labOf(page).locator(".title em")).toBeVisible();
  const { winPermille } = await reportOf(labOf(page));
  await fillAll(page, { Title: "Our deck", Question: "How often does it win?", "Allowed error, either way": "5" });
  await page.locator('[name="figure"]').selectOption("winPermille");
  await page.reload();
  await expect(page.locator(".check")).toHaveText(`Ready. The answer is ${winPermille}‰. With no reveal, students may be able to read it off the chart.`);
  await press(page, "Share");
  return winPermille;
}

async function answer(page, { name, choice, gain, challenge, number }) {
  await press(page, "Answer");
  await giveName(page, name);
  await expect(page.locator(".question")).toHaveText(HOSTILE);
  await act(page, "choose").nth(choice).click();
  await press(page, "Check");
  expect(await reportOf(labOf(page))).toMatchObject({ turns: 36, x0: 200 });
  await press(page, "Next");
  await box(labOf(page), "regimes.convergent").fill(gain);
  await page.reload();
  await giveName(page, name);
  await expect(box(labOf(page), "regimes.convergent")).toHaveValue(gain);
  await press(page, "Next");
  await page.getByLabel("Your answer").pressSequentially(String(number));
  const report = await reportOf(labOf(page));
  await press(page, "Hand in");
  await expect(page.locator(".contents small")).toHaveText(["answered", challenge, "answered"]);
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
  return report;
}

test("from a file with no network: write, save, answer in two profiles, hand in, and grade", async ({ browser }) => {
  test.slow();
  const faults = [];
  const author = await openOffline(browser, join(DIST, "ashlab.html"), faults);
  const winPermille = await writeLessons(author);
  const week3 = await save(author, "Download HTML");
  await author.context().close();

  const lei = await openOffline(browser, week3, faults);
  const report = await answer(lei, { name: "李雷", choice: 1, gain: "945", challenge: "answered", number: winPermille - 5 });
  const starter = JSON.parse(await readFile(join(DIST, "config/decks/starter.json"), "utf8"));
  expect(report.cards.map((card) => card.id)).toEqual(starter.cards.map((card) => card.id));
  const file = await save(lei, "Download the file");
  await lei.context().close();

  const ann = await openOffline(browser, week3, faults);
  await answer(ann, { name: "=<b>Ann</b>", choice: 0, gain: "950", challenge: "goal not met: no point", number: winPermille + 2 });
  const code = await ann.getByLabel("Your code").inputValue();
  await ann.context().close();

  const teacher = await openOffline(browser, week3, faults);
  await press(teacher, "Grade");
  await teacher.locator("[data-files]").setInputFiles([file, file]);
  const forged = { ...readCode(code), name: "Eve", began: 1, score: 3, answers: [null, { knobs: [["params.rewardGold", "21"]] }, null] };
  const chat = [code.replace(/(.{50})/g, "$1\n> "), `Max: ${code.slice(13, 60)}`, writeCode(forged), writeCode({ ...forged, name: "Old", ids: { ...forged.ids, assignment: "other" } })];
  await teacher.locator("[data-codes]").fill(chat.join("\n10:32 thanks!\n"));
  await teacher.locator("[data-codes]").blur();
  await expect(teacher.locator(".marks tbody tr").locator("th, td:not(.remove)")).toHaveText([
    ...["=<b>Ann</b>", "1", "✗ A. 111", "✗ 950", `✓ ${winPermille + 2}`],
    ...["Eve", "0", "—", "✗ moves params.rewardGold, which is not on offer", "—"],
    ...["李雷", "3", "✓ B. 120", "✓ 945", `✓ ${winPermille - 5}`],
  ]);
  for (const snag of [/^李雷.*handed in twice/, /^Max.*damaged/, /^Old.*another assignment/]) await expect(teacher.locator(".snags").getByText(snag)).toBeVisible();
  await expect(teacher.locator(".bars").first().locator("b")).toHaveText(["1", "1", "1"]);
  const csv = (await readFile(await save(teacher, "Download CSV"), "utf8")).split("\r\n");
  expect(csv[1]).toContain(`'=<b>Ann</b>,1,0,A. 111,0,950,1,${winPermille + 2},ASH1CODE`);

  // The offline file makes another, which differs only in its lessons.
  await press(teacher, "Week 3");
  await press(teacher, "Edit a copy");
  await teacher.getByLabel("Name these lessons").fill("Week 4");
  await press(teacher, "Share");
  const week4 = await save(teacher, "Download HTML");
  const bare = async (path) => (await readFile(path, "utf8")).replace(/(name="ashlab-lessons" content=")[\w-]+/, "$1");
  expect((await bare(week4)) === (await readFile(join(DIST, "ashlab.html"), "utf8"))).toBe(true);
  await teacher.goto(pathToFileURL(week4).href);
  await expect(teacher.locator("h1")).toHaveText("Week 4");
  await teacher.context().close();
  expect(faults).toEqual([]);
});

test("the hosted site gives a link, a lessons file and an offline file", async ({ page, context, site, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#class=homework&mode=share`);
  await press(page, "Copy link");
  await expect(page.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const lessons = await save(page, "Download JSON");
  const offline = await save(page, "Download HTML");
  expect(JSON.parse(await readFile(lessons, "utf8")).lessons).toHaveLength(5);

  const faults = [];
  const student = await openOffline(browser, offline, faults);
  await expect(student.locator("h1")).toHaveText("Loops: five questions");
  await student.context().setOffline(false);
  expect(faults).toEqual([]);
  await student.goto(`${link}&lesson=from-above`);
  await giveName(student, "Ann");
  await expect(student.locator("h1")).toHaveText("Coming down");
  for (const sent of [`${link}?from=groupmessage&isappinstalled=0`, `${link.replace("=", "%3D")}，周五前交`]) {
    await student.goto("about:blank");
    await student.goto(sent);
    await expect(student.locator("h1")).toHaveText("Loops: five questions");
  }
  await student.goto(link.slice(0, -40));
  await expect(student.locator(".message-bar .error")).toBeVisible();
  await student.locator("[data-files]").setInputFiles(lessons);
  await expect(student.locator(".contents li")).toHaveCount(5);
  await press(student, "All lessons");
  await student.locator("[data-files]").setInputFiles(offline);
  await expect(student.locator(".contents li")).toHaveCount(5);
  await student.context().close();
});

test("200 hand-ins are graded while the page keeps drawing", async ({ page, site }) => {
  test.slow();
  const codes = await homeworkCodes(page, site.url, 200);
  await page.goto(`${site.url}#class=homework&mode=grade`);
  await page.locator(".drop").waitFor();
  const { total, stall } = await page.evaluate(dropAndTime, codes);
  test.info().annotations.push({ type: "time", description: `${total.toFixed(0)} ms, longest stall ${stall.toFixed(0)} ms` });
  // On a slow machine both grow. Grading in one go would make them equal.
  expect(stall).toBeLessThan(Math.max(250, total / 10));

  const counts = (question) => page.locator(".bars").nth(question).locator("b");
  await expect(counts(0)).toHaveText(["67", "67", "66"]);
  await expect(counts(1)).toHaveText(["50", "150"]);
  await expect(counts(2)).toHaveText(["40", "160"]);
  const taxes = await page.locator('.marks td:nth-last-child(2)[data-mark="right"]').allTextContents();
  expect(taxes).toContain("✓ 50");
  expect(taxes.length).toBeLessThan(30);
});

test("a double click in the editor removes one step, or one choice", async ({ page, site }) => {
  await page.goto(`${site.url}#class`);
  await press(page, "Write lessons");
  for (const name of ["add-step", "add-step", "add-step", "add-choice", "add-choice"]) await act(page, name).click();
  await fillAll(page, { "Choice A": "a", "Choice B": "b", "Choice C": "c", "Choice D": "d" });
  await act(page, "remove-choice").first().dblclick();
  expect(await page.locator('[name="choice"]').evaluateAll((boxes) => boxes.map((one) => one.value))).toEqual(["b", "c", "d"]);
  await act(page, "select").nth(1).click();
  await act(page, "remove-step").dblclick();
  await expect(act(page, "select")).toHaveCount(3);
});

test("the classroom says that it is loading until it starts", async ({ page, site }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await page.route("**/*.wasm.gz", (route) => arrival.then(() => route.continue()));
  await page.goto(`${site.url}#class`, { waitUntil: "domcontentloaded" });
  const line = page.locator("ash-class > .loading");
  await expect(line).toBeVisible();
  await expect(line).toHaveText("Loading the classroom…", { useInnerText: true });
  arrive();
  await expect(page.getByRole("button", { name: "Write lessons" })).toBeVisible();
  await expect(line).toBeHidden();
});

test("the way back from the classroom leads to the labs as they were left", async ({ page, site }) => {
  await page.goto(`${site.url}#v=1&lab=delay`);
  const turns = box(await ready(labOn(page, "delay")), "delay.turns");
  await turns.fill("33");
  await expect(page).toHaveURL(/turns=33/);
  const left = page.url();
  await page.getByRole("link", { name: "Classroom" }).click();
  await press(page, "Write lessons");
  await press(page, "All lessons");
  await page.getByRole("link", { name: "To the labs" }).click();
  await expect(page).toHaveURL(left);
  await expect(turns).toHaveValue("33");
  await expect(labOn(page, "delay")).toBeInViewport();
});

test("a typed formula is the start at once, and its fix reaches the next step and the student", async ({ page, site }) => {
  const formula = "turns 10\nknob pay = 3 in 0..40\nstock gold = 0\nnext gold = gold + pay";
  const fixed = `${formula} * 2`;
  const text = labOf(page).locator("textarea").first();
  await page.goto(`${site.url}#class`);
  await press(page, "Write lessons");
  await page.locator('select[name="lab"]').selectOption("formula");
  await text.fill(`${formula} + wage`);
  await press(page, "Discuss");
  await fillAll(page, { Title: "One", Question: "Why?" });
  await page.reload();
  await expect(text).toHaveValue(`${formula} + wage`);
  await expect(page.locator(".check")).toContainText("The formula has a mistake");
  await text.fill(formula);
  await expect(page.locator(".check")).toHaveText("Ready.");

  await press(page, "Add a step");
  await expect(text).toHaveValue(formula);
  await text.fill(fixed);
  await act(page, "select").first().click();
  await expect(text).toHaveValue(fixed);
  await press(page, "Try it as a student");
  await expect(page.locator(".rules pre")).toHaveText(fixed);
  expect((await reportOf(labOf(page))).medians.gold.at(-1)).toBe(60);
});

test("a homework is written, answered on a shared computer, and its grades are there the next day", async ({ page, context, site, browser }) => {
  test.slow();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}#class`);
  await press(page, "Write lessons");
  await fillAll(page, { "Name these lessons": "Week 3", Title: "From above", Question: "Wher does it stop?", "Choice A": "111", "Choice B": "120" });
  await press(page, "A is right");
  await press(page, "Share");
  await press(page, "Copy link");
  await expect(page.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const library = await browser.newPage({ locale: "en-US" });
  await library.goto(link);
  await expect(act(library, "answer")).toBeVisible();
  await expect(act(library, "present")).toHaveCount(0);
  await press(library, "Answer");
  const files = [];
  for (const [name, choice] of [["10", 0], ["2", 1], ["007", 1]]) {
    await expect(library.locator("h1")).toHaveText("Who is answering?");
    await expect(library.locator(".question, .to-copy")).toHaveCount(0);
    await giveName(library, name);
    await act(library, "step").first().click();
    await expect(library.locator(".options [aria-pressed='true'], .options [data-correct]")).toHaveCount(0);
    await act(library, "choose").nth(choice).click();
    await press(library, "Check");
    await press(library, "Hand in");
    files.push(await save(library, "Download the file"));
    await library.reload();
  }
  await library.close();

  const rows = (tab) => tab.locator(".marks tbody").locator("th, .score");
  await press(page, "Grade");
  await page.locator("[data-files]").setInputFiles(files);
  await expect(rows(page)).toHaveText(["2", "0", "007", "0", "10", "1"]);
  await press(page, "Week 3");
  await press(page, "All lessons");
  await page.getByRole("link", { name: "To the labs" }).click();
  await ready(labOn(page, "feedback"));

  // The browser starts again with only what it stored. The teacher corrects a typo and the key.
  const nextDay = await browser.newPage({ locale: "en-US", storageState: await context.storageState() });
  await nextDay.clock.setSystemTime(Date.now() + 24 * 60 * 60 * 1000);
  await nextDay.goto(`${site.url}#class`);
  await act(nextDay.locator(".drafts"), "edit").click();
  await fillAll(nextDay, { Question: "Where does it stop?" });
  await press(nextDay, "B is right");
  await nextDay.goto(`${link}&mode=grade`);
  await expect(rows(nextDay)).toHaveText(["2", "0", "007", "0", "10", "1"]);
  await press(nextDay, "Use the later copy");
  const regraded = ["2", "1", "007", "1", "10", "0"];
  await expect(rows(nextDay)).toHaveText(regraded);

  const gradebook = await save(nextDay, "Download CSV");
  expect(await readFile(gradebook, "utf8")).toContain("\r\n'007,1,");
  await press(nextDay, "Remove 007");
  await nextDay.reload();
  await expect(rows(nextDay)).toHaveText(["2", "1", "10", "0"]);
  await press(nextDay, "Clear these hand-ins from this browser");
  await press(nextDay, "Clear 2 students for good");
  await expect(rows(nextDay)).toHaveCount(0);
  await nextDay.locator("[data-files]").setInputFiles(gradebook);
  await expect(rows(nextDay)).toHaveText(regraded);
  await nextDay.close();
});

test("a number box shows its unit, takes a percentage, and says once what it refuses", async ({ page, site }) => {
  await page.goto(`${site.url}#class`);
  await page.locator("[data-files]").setInputFiles("tests/cases/faults/lesson-win-rate.json");
  await press(page, "Answer");
  await giveName(page, "Ann");
  await ready(labOf(page));
  await expect(labOf(page).locator(".verdict")).toHaveText("");
  const guess = page.getByLabel("Your answer");
  await expect(guess).toHaveAttribute("inputmode", "decimal");
  await guess.fill("60 gold");
  await expect(page.locator(".error")).toHaveCount(1);
  await press(page, "Next");
  await press(page, "Next");
  await press(page, "Hand in");
  await expect(page.locator(".contents small").first()).toHaveText("not a number: no point");

  await press(page, "Win rate");
  await guess.fill("100");
  await expect(page.locator(".unit")).toHaveText("‰");
  await expect(page.locator("#guess-hints")).toContainText("That is 100‰, or 10%.");
  await guess.fill("100%");
  await press(page, "Check");
  await expect(page.locator(".outcome")).toHaveAttribute("data-right", "true");
  await expect(labOf(page).locator(".verdict")).not.toHaveText("");
});

test("a full store is said on the grades, until there is room", async ({ page, site }) => {
  const [code] = await homeworkCodes(page, site.url, 1);
  await page.goto(`${site.url}#class=homework&mode=grade`);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await page.locator("[data-files]").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(code) });
  await expect(page.locator(".unsaved")).toContainText("not saving");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await press(page, "Loops: five questions");
  await expect(page.locator(".unsaved")).toBeEmpty();
  await press(page, "Grade");
  await page.reload();
  await expect(page.locator(".marks tbody th")).toHaveText(["学生 000"]);
});

test("the offline file offers no link to itself", async ({ browser }) => {
  const page = await openOffline(browser, join(DIST, "ashlab.html"), []);
  await page.evaluate(() => (location.hash = "v=1&lab=feedback"));
  await expect(act(await ready(labOn(page, "feedback")), "csv")).toHaveCount(1);
  await expect(act(page, "link")).toHaveCount(0);
  await page.evaluate(() => (location.hash = "class=homework&mode=share"));
  await expect(act(page, "save-offline")).toBeEnabled();
  await expect(act(page, "copy-link")).toBeDisabled();
  await page.context().close();
});
