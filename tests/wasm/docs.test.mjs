import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ashlab } from "../support/wasm.mjs";

const text = (path) => readFileSync(path, "utf8");

test("the battle model's pages hold what `make figures` prints", () => {
  const rows = execFileSync("node", ["scripts/fresh-figures.mjs"], { encoding: "utf8" }).trim().split("\n").slice(2);
  assert.ok(rows.length > 10);
  for (const page of ["docs/battle-model.md", "docs/battle-model.zh-CN.md"]) {
    for (const row of rows) assert.ok(text(page).includes(row.slice(row.indexOf("|", 1))), `${page} lacks ${row}`);
  }
});

test("every function is documented and typed, and every code is listed", () => {
  for (const name of Object.keys(ashlab).filter((key) => !/^(_|default)/.test(key))) {
    assert.ok(text("docs/api.md").includes(`${name}(`) && text("npm/index.d.ts").includes(`function ${name}(`), name);
  }
  const sources = ["model/error", "analysis/scan", "analysis/region/report"].map((name) => text(`src/${name}.rs`)).join("");
  const enums = [...sources.matchAll(/pub enum (?:Problem|Notice|Warning) \{(.*?)\n\}/gs)];
  const codes = enums.flatMap(([, body]) => [...body.matchAll(/^ {4}([A-Z])(\w+)/gm)].map(([, first, rest]) => first.toLowerCase() + rest));
  assert.ok(codes.length > 30);
  for (const code of codes) assert.ok(text("docs/api.md").includes(`\`${code}\``), code);
});

test("links between the docs lead somewhere", () => {
  for (const page of ["README.md", "README.zh-CN.md", ...readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)]) {
    for (const [, target] of text(page).matchAll(/\]\((?!https?:)([^)#]+)/g)) assert.ok(existsSync(join(dirname(page), target)), `${page}: ${target}`);
  }
});
