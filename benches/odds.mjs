// A formula's exact odds through the shipped wasm: against icepool, as the turns grow, and at the cap on states.
// Runs alone as `node benches/odds.mjs`, after `scripts/tools.sh icepool`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { ashlab, memory } from "../tests/support/wasm.mjs";
import { median, race, shown } from "./engine.mjs";

const CACHE = process.env.ASHLAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "ashlab");

/** Formulas too large to solve, each in its own way. */
const TOO_LARGE = {
  "one stock that spreads": "turns 9\nstock x = 0\nnext x = 100 * x + roll(0, 99)",
  "four stocks that spread": `turns 100\n${[..."abcd"].map((name) => `stock ${name} = 0\nnext ${name} = ${name} + roll(1, 6)`).join("\n")}`,
  "a long history": "turns 100\nstock x = 0\nnext x = roll(0, 1) + 0 * ago(x, 60)",
  "states that grow slowly": "turns 10000\nstock x = 0\nnext x = x + roll(-10, 10)",
  "real arithmetic in every state": "turns 10000\nstock x = 0\nnext x = x + round(roll(1, 9) ^ 1.5 * ln(x + 2))",
};

/** @param {string} formula */
const solve = (formula) => ashlab.observe({ formula }, { seeds: "all" });

/** @returns {{ formula: string, wins: number, seconds: number, version: string }} */
function icepoolDuel() {
  const env = { ...process.env, PYTHONPATH: join(CACHE, "icepool") };
  return JSON.parse(execFileSync("python3", ["-B", "tests/reference/dice.py", "duel"], { env, encoding: "utf8" }));
}

function duelRow() {
  const ours = [];
  const theirs = [];
  for (let round = 0; round < 3; round++) {
    theirs.push(icepoolDuel());
    ours.push(...race(() => solve(theirs[0].formula)));
  }
  const { wins, games } = solve(theirs[0].formula);
  assert.ok(Math.abs(wins / games - theirs[0].wins) < 1e-9);
  const slow = 1000 * median(theirs.map(({ seconds }) => seconds));
  const times = (slow / median(ours)).toFixed(0);
  return ["A duel of 60 health and d8", shown(median(ours)), `${times} times as fast as icepool ${theirs[0].version}`, "≥ 20"];
}

/** @param {string} name @param {unknown} seeds */
function tenfoldRow(name, seeds) {
  /** @param {number} turns */
  const walk = (turns) => () => ashlab.observe({ formula: `turns ${turns}\nstock x = 0\nnext x = clamp(x + roll(-2, 2), -20, 20)` }, { seeds });
  const [short, long] = race(walk(1000), walk(10_000));
  return [`A bounded walk of 10,000 turns, ${name}`, shown(long), `${(long / short).toFixed(1)} times as long as 1,000 turns`, "≤ 12"];
}

/** Wasm memory never shrinks, so each refusal is measured in a process of its own. @param {string} name */
function refusalRow(name) {
  const { ms, bytes } = JSON.parse(execFileSync(process.execPath, [import.meta.filename, name], { encoding: "utf8" }));
  return [`Refusing ${name}`, shown(ms), `${(bytes / 1e6).toFixed(0)} MB of wasm memory`, "≤ 5000 ms; 500 MB"];
}

/** @param {string} formula */
function measureRefusal(formula) {
  const start = performance.now();
  assert.throws(() => solve(formula), { code: "tooLargeToSolve" });
  return { ms: performance.now() - start, bytes: memory.buffer.byteLength };
}

export const ODDS_HEAD = ["A formula's odds", "ashlab", "Measured", "Target"];

/** @returns {string[][]} */
export const oddsRows = () => [duelRow(), tenfoldRow("exact", "all"), tenfoldRow("on 256 seeds", { from: 1, count: 256 }), ...Object.keys(TOO_LARGE).map(refusalRow)];

if (process.argv[1] === import.meta.filename) {
  const name = process.argv[2];
  if (name) console.log(JSON.stringify(measureRefusal(TOO_LARGE[name])));
  else console.table([ODDS_HEAD, ...oddsRows()]);
}
