import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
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
