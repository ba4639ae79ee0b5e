// A formula inside an element, after Hugo's and mdBook's Markdown have had it.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../support/server.mjs";
import { expect, ready, reportOf, test } from "./fixtures.js";

const CHAPTER = readFileSync(join(ROOT, "tests/cases/faults/formula-blank-line.md"), "utf8");

for (const { name, chapter, siteFolder, build, output, path } of [
  { name: "hugo", chapter: "content/loops/band.md", siteFolder: "static/ashlab", build: ["--quiet", "--source"], output: "public", path: "loops/band/" },
  { name: "mdbook", chapter: "src/band.md", siteFolder: "src/ashlab", build: ["build"], output: "book", path: "band.html" },
]) {
  /** Builds the example with `text` as one of its chapters, and opens that. */
  const open = async (page, site, text) => {
    const folder = test.info().outputPath(name);
    cpSync(join(ROOT, "examples", name), folder, { recursive: true });
    cpSync(DIST, join(folder, siteFolder), { recursive: true });
    writeFileSync(join(folder, chapter), text);
    execFileSync(name, [...build, folder], { stdio: "pipe" });
    site.mounts["/book/"] = join(folder, output);
    await page.goto(`${site.origin}/book/${path}`);
    return page.locator("ash-scope");
  };

  test(`${name}: a formula with a blank line runs as it was typed`, async ({ page, site }) => {
    const scope = await open(page, site, CHAPTER.replace("/ 1000", "/ 1000 + if(gold < 0, 1, 0)").replace(">2591<", ">?<"));
    expect((await reportOf(scope)).stocks.gold.at(-1)).toBe(2591);
    await expect(await ready(page.locator("ash-value"))).toHaveText("2591");
    await expect(scope.getByRole("alert")).toHaveCount(0);
  });

  test(`${name}: a formula that became prose blames Markdown`, async ({ page, site }) => {
    const scope = await open(page, site, CHAPTER.replace("    next", "next"));
    await expect(scope.getByRole("alert")).toContainText(/Markdown has rewritten|被 Markdown 改写/);
    // mdBook loses the script's end tag too, and with it the rest of the chapter.
    if (name === "hugo") await expect(page.locator("ash-value")).toHaveText("2591");
  });
}
