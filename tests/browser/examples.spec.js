import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { cli } from "../support/cli.mjs";
import { DIST, ROOT } from "../support/server.mjs";
import { box, expect, ready, reportOf, slider, test } from "./fixtures.js";

/** A copy of an example, with the built site where its comments say to put it. */
function prepare(name, siteFolder) {
  const folder = test.info().outputPath(name);
  cpSync(join(ROOT, "examples", name), folder, { recursive: true });
  cpSync(DIST, join(folder, siteFolder), { recursive: true });
  return folder;
}

test("the plain page quotes the report in its prose", async ({ page, site }) => {
  site.mounts["/book/"] = prepare("plain", "ashlab");
  await page.goto(`${site.origin}/book/`);
  await expect(page.locator("#area")).toHaveText("50");
  await box(page.locator("ash-lab"), "target.bandHi").fill("550");
  await expect(page.locator("#area")).toHaveText("31");
});

test("the Hugo shortcode works on a nested page", async ({ page, site }) => {
  const folder = prepare("hugo", "static/ashlab");
  execFileSync("hugo", ["--quiet", "--source", folder]);
  site.mounts["/book/"] = join(folder, "public");
  await page.goto(`${site.origin}/book/`);
  await page.getByRole("link", { name: "迟到的反馈" }).click();
  expect(await reportOf(page.locator("ash-lab"))).toMatchObject({ history: [60, 60, 60], gains: [900] });
  await expect(page.locator("ash-lab .title")).toContainText("反馈延迟");
});

test("mdBook: arrows in a lab do not turn the page, a nested chapter works, and the theme is followed", async ({ page, site }) => {
  const folder = prepare("mdbook", "src/ashlab");
  execFileSync("mdbook", ["build", folder], { stdio: "pipe" });
  site.mounts["/book/"] = join(folder, "book");
  await page.goto(`${site.origin}/book/loops.html`);
  const lab = await ready(page.locator("ash-lab"));
  await slider(lab, "x0").press("ArrowRight");
  await lab.locator(".chart").first().press("ArrowRight");
  expect((await reportOf(lab)).x0).toBe(101);
  await page.locator("main h1").click({ position: { x: 400, y: 10 } });
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/balance\/boundary\.html/);
  expect((await reportOf(lab)).agree).toBe(false);
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expect(lab.locator(".lab")).toHaveAttribute("data-theme", "dark");
});

for (const { name, pages, siteFolder, build, output, path, flags, never } of [
  { name: "hugo", pages: "content", siteFolder: "static/ashlab", build: ["--quiet", "--source"], output: "public", path: "loops/band/", flags: ["--lang", "zh-CN"], never: "拉不住" },
  { name: "mdbook", pages: "src", siteFolder: "src/ashlab", build: ["build"], output: "book", path: "band.html", flags: [], never: "does not hold it back" },
]) {
  test(`${name}: a chapter that \`check --write\` filled in reads true without scripts, and comes alive with them`, async ({ page, site, browser }) => {
    const folder = prepare(name, siteFolder);
    const chapter = join(folder, pages, `${path.replace(/\/$|\.html$/, "")}.md`);
    // A table in the middle of a paragraph is the hard case.
    appendFileSync(chapter, '\nSee <ash-table name="turns"></ash-table> too.\n');
    expect(cli("check", "--write", ...flags, chapter).status).toBe(0);
    execFileSync(name, [...build, folder], { stdio: "pipe" });
    expect(cli("check", "--strict", join(folder, output, path))).toMatchObject({ status: 0, stderr: "" });
    site.mounts["/book/"] = join(folder, output);

    const still = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
    for (const one of [still, page]) {
      await one.goto(`${site.origin}/book/${path}`);
      if (one === page) await ready(page.locator("ash-scope"));
      await expect(one.locator("ash-value")).toHaveText(["111", "[111, 120]"]);
      await expect(one.getByText(never)).toBeHidden();
      await expect(one.locator("ash-chart svg:visible", { hasText: "1100" })).toHaveCount(1);
      await expect(one.locator("ash-table table:visible")).toHaveCount(2);
      await expect(one.locator("table")).toHaveCount(2);
    }
    await page.locator("ash-try").first().click();
    await expect(page.getByText(never)).toBeVisible();
    await expect(page.locator("ash-value").first()).not.toHaveText("111");
  });
}
