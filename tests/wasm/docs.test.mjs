import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ashlab, report } from "../support/wasm.mjs";

const text = (path) => readFileSync(path, "utf8");

test("the battle model's pages hold what `make figures` prints", () => {
  const rows = execFileSync("node", ["scripts/fresh-figures.mjs"], { encoding: "utf8" }).trim().split("\n").slice(2);
  assert.ok(rows.length > 10);
  for (const page of ["docs/reference/battle-model.md", "docs/reference/battle-model.zh-CN.md"]) {
    for (const row of rows) assert.ok(text(page).includes(row.slice(row.indexOf("|", 1))), `${page} lacks ${row}`);
  }
});

test("every function is documented and typed, and every code is listed", () => {
  for (const name of Object.keys(ashlab).filter((key) => !/^(_|default)/.test(key))) {
    assert.ok(text("docs/reference/api.md").includes(`${name}(`) && new RegExp(`function ${name}[(<]`).test(text("npm/index.d.ts")), name);
  }
  const files = ["crates/engine/src", "crates/schema/src", "crates/analysis/src"].flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const sources = files.filter((name) => name.endsWith(".rs")).map(text).join("");
  const enums = [...sources.matchAll(/tag = "code"[^{]*pub enum \w+ \{(.*?)\n\}/gs)];
  // A renamed variant shares the code of another.
  const bodies = enums.map(([, body]) => body.replace(/#\[serde\(rename = "\w+"\)\]\s+\w+/g, ""));
  const declared = bodies.flatMap((body) => [...body.matchAll(/^ {4}([A-Z])(\w+)/gm)].map(([, first, rest]) => first.toLowerCase() + rest));
  // These are named as they are raised, so raise them all.
  const strictest = { "robustness.criticalDriftWarn": 0, "robustness.winSpreadWarnPermille": 0, "robustness.exponentDriftWarnPermille": 0 };
  const slope = { "slice.param": "enemyHp", "slice.from": 40, "slice.to": 99, "slice.fixed.enemyAttack": 20, "exponentSweep.from": 40, "exponentSweep.to": 99 };
  const raised = new Set([{}, slope].flatMap((slice) => report("critical", { ...strictest, ...slice }).warnings.map(({ code }) => code)));
  assert.ok(declared.length > 30 && raised.size >= 3, [...raised].join());
  const codes = [...declared, ...raised];
  for (const code of codes) assert.ok(text("docs/reference/api.md").includes(`\`${code}\``), code);
});

test("links between the docs lead somewhere", () => {
  for (const page of ["README.md", "README.zh-CN.md", ...readdirSync("docs", { recursive: true }).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)]) {
    for (const [, target] of text(page).matchAll(/\]\((?!https?:)([^)#]+)/g)) assert.ok(existsSync(join(dirname(page), target)), `${page}: ${target}`);
  }
});
