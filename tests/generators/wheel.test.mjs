import { chromium, expect } from "@playwright/test";
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
import { launchOptions } from "../support/chromium.mjs";
import { ROOT, serve } from "../support/server.mjs";
import { emptyFolder, expectLiveChapter, installWheel, run } from "./support.mjs";

test("with no Rust on the path, the wheel takes an empty folder to a live page", async (context) => {
  const bin = installWheel();
  const folder = emptyFolder();
  const ashlab = (...args) => run(folder, [join(bin, "ashlab"), ...args], { PATH: bin });
  const line = ashlab("init", ".").trim().split("\n").pop();

  const chapter = new MarkdownIt({ html: true }).render(readFileSync(join(ROOT, "examples/chapter/index.md"), "utf8"));
  const page = join(folder, "index.html");
  cpSync(join(ROOT, "examples/chapter/above.jinja"), join(folder, "above.jinja"));
  writeFileSync(page, `<!doctype html><html lang="en"><meta charset="utf-8">${line}${chapter.replace("xEnd= 878", "xEnd= 1")}`);
  assert.throws(() => ashlab("check", "index.html"), { status: 1 });
  ashlab("check", "--write", "index.html");
  ashlab("check", "--strict", "index.html");
  assert.match(readFileSync(page, "utf8"), /xEnd= 878/);

  const site = await serve({ "/": folder });
  context.after(site.close);
  await expectLiveChapter(`${site.origin}/`);
});

test("the engine guide's steps take an ashlib.py to a checked page that runs it", async (context) => {
  const folder = emptyFolder();
  const program = join(installWheel(), "ashlab");
  const ashlab = (...args) => run(folder, [program, ...args]);
  const line = ashlab("init").trim().split("\n").pop();
  assert.ok(!existsSync(join(folder, "ashlab/pyodide")));
  ashlab("init", "--python");

  cpSync(join(ROOT, "examples/engines/port.py"), join(folder, "sim/ashlib.py"));
  cpSync(join(ROOT, "config"), join(folder, "config"), { recursive: true });
  const [, chapter] = /```html\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/guides/engines.md"), "utf8"));
  writeFileSync(join(folder, "chapter.md"), chapter);
  ashlab("check", "--write", "chapter.md");
  ashlab("check", "chapter.md");
  const written = new MarkdownIt({ html: true }).render(readFileSync(join(folder, "chapter.md"), "utf8"));
  writeFileSync(join(folder, "index.html"), `<!doctype html><html lang="en"><meta charset="utf-8">${line}${written}`);

  const site = await serve({ "/": folder });
  const browser = await chromium.launch(launchOptions);
  context.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(`${site.origin}/`);
  await expect(page.locator("ash-value")).toHaveText("42");
  await page.locator("ash-knob input").fill("0");
  await expect(page.locator("ash-value")).toHaveText("60", { timeout: 60_000 });
});
