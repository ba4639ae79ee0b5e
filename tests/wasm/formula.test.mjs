// Formulas through the shipped wasm: known answers, and the same bits as the native build.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cli, scratch } from "../support/cli.mjs";
import { dice } from "../support/games.mjs";
import { ashlab, json } from "../support/wasm.mjs";

const file = join(scratch(), "formula.txt");

function native(lab, formula, ...flags) {
  writeFileSync(file, formula);
  const { stdout, stderr } = cli(lab, "--json", "--spec", file, ...flags);
  assert.ok(stdout, `${stderr}\n${formula}`);
  return JSON.parse(stdout);
}

/** A positive real expression that reads `turn`. */
function expression(from, depth) {
  if (depth === 0) return [`(turn / ${from(2, 97)})`, `${from(0, 9)}.${from(1, 99999)}`, `(turn + 0.${from(1, 999)})`][from(0, 2)];
  const inner = () => expression(from, depth - 1);
  const forms = [
    () => `(${inner()} ${"+*/"[from(0, 2)]} ${inner()})`,
    () => `(${inner()} % 7.3 + 0.1)`,
    () => `pow(${inner()}, ${inner()} % 3 - 1)`,
    () => `sqrt(${inner()})`,
    () => `${["ln", "log10", "log2"][from(0, 2)]}(1.01 + ${inner()})`,
    () => `exp(${inner()} % 10 - 5)`,
  ];
  return forms[from(0, forms.length - 1)]();
}

test("real arithmetic is the same natively and in wasm, to the last bits", () => {
  const names = Array.from({ length: 30 }, (_, at) => `x${at}`);
  const values = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const from = dice(seed);
    // Scaled to lie between 2⁵¹ and 2⁵², where the whole part shows all but the last bit of a double.
    const bits = (real) => `floor(${real} * 2 ^ (51 - floor(log2(${real}))))`;
    const formula = ["turns 100", ...names.map((name) => `stock ${name} = 0\nnext ${name} = ${bits(expression(from, 3))}`)].join("\n");
    const run = ashlab.run_formula({ formula });
    const { stocks, turn, ending } = native("formula", formula).report;
    assert.deepEqual(run, { stocks, turn, ending, won: false });
    assert.equal(turn, 100, formula);
    for (const value of Object.values(stocks).flat()) values.add(value);
  }
  assert.ok(values.size > 40_000, `${values.size} distinct values`);
});

test("exact odds give icepool's means", () => {
  for (const { name, formula, odds } of json("tests/cases/dice.json")) {
    const { sums, games, exact } = ashlab.observe({ formula }, { seeds: "all" });
    const mean = odds.reduce((sum, [value, probability]) => sum + value * probability, 0);
    assert.ok(exact && Math.abs((sums.x ?? sums.a) / games - mean) < 1e-9, name);
  }
});

test("an exact analysis is the same natively and in wasm", () => {
  const formula = "turns 12\nknob p = 500 in 0..1000\nknob goal = 9 in 1..20\nstock x = 0\nnext x = x + chance(p) * round(sqrt(roll(1, 9)))\nwin when x >= goal";
  for (const [lab, name] of [["coupling", "coupling_matrix"], ["scan", "phase_scan"], ["region", "region_scan"], ["seek", "goal_seek"]]) {
    const saved = native(lab, formula, "--set", "freshSeeds=all");
    assert.equal(saved.report.exact, true);
    assert.deepEqual(ashlab[name](saved.spec, saved.config), saved.report);
  }
});
