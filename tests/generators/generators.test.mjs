// One chapter, filled in by `check --write`, built by each real generator, and opened with and without scripts.
import { expect } from "@playwright/test";
import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, serve } from "../support/server.mjs";
import { browser, emptyFolder, expectLiveChapter, installWheel, run, TOOLS } from "./support.mjs";

const ashlab = join(installWheel(), "ashlab");
const SAMPLE = join(ROOT, "examples/chapter");
/** What `--write` fills in, where it is hardest to keep. */
const HARD_CASES = `
<ash-table for="loop" name="regimes"></ash-table>

See <ash-table for="loop" name="turns"></ash-table> too.

<ash-verdict for="loop"></ash-verdict>

<ash-claim for="loop" test="regimes | length * 2 > 5">A bar, a star and a sign in *one* line.</ash-claim>

<ash-scope lab="feedback" set="x0=7"></ash-scope>

It starts at <ash-value path="x0"></ash-value>.
`;
const ADMONITION = `
!!! note

    <ash-block for="loop" template="above.jinja"></ash-block>
`;

/** `root` is for a generator that publishes no file beside a page, so that the template lies at the site's root. */
const GENERATORS = [
  { name: "mdbook", pages: "src", build: ["mdbook", "build"], output: "book", contents: ["src/SUMMARY.md", "- [Chapter](chapter/index.md)\n"] },
  { name: "hugo", pages: "content", build: ["hugo", "--quiet", "--minify"], output: "public", lang: "zh-CN" },
  { name: "mkdocs", pages: "docs", build: [join(TOOLS, "python/bin/mkdocs"), "build", "--quiet"], output: "site", extra: ADMONITION },
  { name: "jekyll", pages: ".", build: ["jekyll", "build", "--quiet"], output: "_site" },
  { name: "vitepress", pages: ".", root: "public", build: ["node_modules/.bin/vitepress", "build"], output: ".vitepress/dist" },
  { name: "docusaurus", pages: "src/pages", root: "static", build: ["node_modules/.bin/docusaurus", "build"], output: "build" },
];

for (const { name, pages, root, build, output, contents, lang = "en", extra = "" } of GENERATORS) {
  test(name, async (context) => {
    const folder = emptyFolder();
    cpSync(join(ROOT, "examples", name), folder, { recursive: true });
    if (build[0].startsWith("node_modules")) symlinkSync(join(TOOLS, "node_modules"), join(folder, "node_modules"));
    if (contents) appendFileSync(join(folder, contents[0]), contents[1]);
    run(folder, [ashlab, "init"]);

    const chapter = join(folder, pages, "chapter/index.md");
    const text = readFileSync(join(SAMPLE, "index.md"), "utf8") + HARD_CASES + extra;
    mkdirSync(dirname(chapter), { recursive: true });
    writeFileSync(chapter, root ? text.replace('template="', 'template="/') : text);
    cpSync(join(SAMPLE, "above.jinja"), join(root ? join(folder, root) : dirname(chapter), "above.jinja"));
    run(folder, [ashlab, "check", "--write", "--lang", lang, "--root", root ?? ".", chapter]);
    run(folder, build, { NO_UPDATE_NOTIFIER: "1" });
    run(folder, [ashlab, "check", "--strict", "--root", output, join(output, "chapter/index.html")]);

    const base = root ? "/" : "/book/";
    const site = await serve({ [base]: join(folder, output) });
    context.after(site.close);
    const url = `${site.origin}${base}chapter/`;
    const still = await browser.newPage({ javaScriptEnabled: false });
    await still.goto(url);
    const live = await expectLiveChapter(url);
    for (const page of [still, live]) {
      await expect(page.locator("ash-block pre:visible")).toHaveCount(extra ? 3 : 2);
      await expect(page.locator("ash-block table:visible")).toHaveCount(1);
      await expect(page.locator("ash-table table:visible")).toHaveCount(2);
      await expect(page.locator("ash-chart svg:visible", { hasText: "1100" })).toHaveCount(1);
      await expect(page.locator("p", { hasText: "gold comes in" }).locator("ash-knob, ash-value, ash-claim")).toHaveCount(4);
      assert.doesNotMatch(await page.locator("body").innerText(), /<\/?(ash-|t[dhr]|object)/);
    }
    if (process.env.SCREENSHOTS) await live.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    if (root) {
      // These change pages without a load, and then make elements that are already defined.
      await live.goto(`${site.origin}/`);
      await live.waitForFunction(() => customElements.get("ash-scope"));
      await live.getByRole("link", { name: "read it" }).click();
      await live.locator('ash-value[path="x0"]').scrollIntoViewIfNeeded();
      await expect(live.locator('ash-value[path="x0"][state="ready"]')).toHaveText("7", { timeout: 60_000 });
      await expect(live.locator('ash-table[state="ready"]')).toHaveCount(2, { timeout: 60_000 });
    }
    await Promise.all([still.close(), live.close()]);
  });
}
