// The shipped wasm against the baselines. Each pair must give the same answer before its times are compared.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { compile } from "../tests/reference/battle.mjs";
import { compileGreedy } from "../tests/reference/greedy.mjs";
import { ashlab, json, memory, spec } from "../tests/support/wasm.mjs";

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Median times in ms. The sides alternate, and each runs about as long as the slowest, so that noise hits them alike.
 * @param {(() => unknown)[]} sides
 */
export function race(...sides) {
  const warm = sides.map((work) => {
    const start = performance.now();
    let count = 0;
    for (; performance.now() - start < 600; count++) work();
    return (performance.now() - start) / count;
  });
  const repeats = warm.map((ms) => Math.round(Math.max(100, ...warm) / ms));
  const times = sides.map(() => []);
  for (let round = 0; round < 9; round++) {
    sides.forEach((work, side) => {
      const start = performance.now();
      for (let count = 0; count < repeats[side]; count++) work();
      times[side].push((performance.now() - start) / repeats[side]);
    });
  }
  return times.map(median);
}

export const DECKS = [
  ["the starter deck", "config/decks/starter.json"],
  ["the combo deck", "config/decks/combo.json"],
  ["30 cards", "tests/cases/decks/deck30.json"],
];

const game = spec();
const run = compile(game);
/** @param {string} param @param {number} from @param {number} to */
const axis = (param, from, to) => ({ param, from, to, step: 1 });
const BOOK_PLANE = { row: axis("enemyHp", 40, 100), col: axis("enemyAttack", 2, 30) };
const UNSHARED_PLANE = { row: axis("energyMax", 1, 8), col: axis("handSize", 1, 10) };
/** @typedef {typeof BOOK_PLANE} Plane */

/** @param {object} params @param {number} count */
function referenceWins(params, count) {
  let wins = 0;
  for (let seed = 1; seed <= count; seed++) wins += run(seed, params).won ? 1 : 0;
  return wins;
}

/** @param {Plane} plane @param {number} count */
function referencePlane({ row, col }, count) {
  const values = ({ from, to }) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
  return values(row).map((y) => values(col).map((x) => referenceWins({ ...game.params, [row.param]: y, [col.param]: x }, count)));
}

/** @param {Plane} plane @param {number} count */
const wasmPlane = (plane, count) => ashlab.win_plane(game, { ...plane, seeds: { from: 1, count } }).wins;

/** @param {number} ms */
export const shown = (ms) => `${Number(ms.toPrecision(3))} ms`;

/** @returns {string[][]} rows of work, ours, the other side, the ratio and its target */
export function engineRows() {
  const rows = [];
  const versus = (name, target, ours, theirs) => {
    assert.deepEqual(ours(), theirs());
    const [fast, slow] = race(ours, theirs);
    rows.push([name, shown(fast), shown(slow), (slow / fast).toFixed(1), `≥ ${target}`]);
  };
  const hard = spec({ "params.enemyHp": 75, "params.enemyAttack": 14 });
  const observe = (count) => ashlab.observe(hard, { seeds: { from: 1, count } }).wins;
  versus("`observe`, 1,000,000 seeds, against JavaScript", 2, () => observe(1e6), () => referenceWins(hard.params, 1e6));
  for (const [name, file] of DECKS) {
    const deck = json(file);
    const count = 100_000;
    const won = compileGreedy(deck);
    const reference = () => {
      let wins = 0;
      for (let seed = 1; seed <= count; seed++) wins += won(seed);
      return wins;
    };
    const ours = () => ashlab.observe(deck, { seeds: { from: 1, count }, player: "greedy" }).wins;
    versus(`Greedy \`observe\`, 100,000 seeds, ${name}, against JavaScript`, 2, ours, reference);
  }
  versus("61 × 29 plane, 1,024 seeds, against JavaScript", 500, () => wasmPlane(BOOK_PLANE, 1024), () => referencePlane(BOOK_PLANE, 1024));

  const python = [];
  const ours = [];
  for (let round = 0; round < 3; round++) {
    python.push(JSON.parse(execFileSync("python3", ["-B", "benches/baseline.py"], { encoding: "utf8" })));
    ours.push(...race(() => wasmPlane(BOOK_PLANE, 32)));
  }
  assert.deepEqual(wasmPlane(BOOK_PLANE, 32), python[0].wins);
  const fast = median(ours);
  const slow = median(python.map(({ ms }) => ms));
  rows.push([`The same, 32 seeds, against CPython ${python[0].version}`, shown(fast), shown(slow), (slow / fast).toFixed(0), "≥ 5000"]);
  versus("Energy × hand size, 4,096 seeds, against JavaScript", 2, () => wasmPlane(UNSHARED_PLANE, 4096), () => referencePlane(UNSHARED_PLANE, 4096));

  const before = memory.buffer.byteLength;
  const tenfold = (name, small, large) => {
    const [base, grown] = race(small, large);
    rows.push([`Ten times the ${name}`, shown(grown), shown(base), (grown / base).toFixed(1), "≤ 12"]);
  };
  tenfold("seeds: `observe`", () => observe(1e5), () => observe(1e6));
  tenfold("seeds: 61 × 29 plane", () => wasmPlane(BOOK_PLANE, 1e5), () => wasmPlane(BOOK_PLANE, 1e6));
  rows.push(["Wasm memory after and before those", `${memory.buffer.byteLength >> 10} KiB`, `${before >> 10} KiB`, (memory.buffer.byteLength / before).toFixed(1), "1"]);
  tenfold("cells: 61 × 290", () => wasmPlane(BOOK_PLANE, 1024), () => wasmPlane({ ...BOOK_PLANE, col: axis("enemyAttack", 2, 291) }, 1024));
  return rows;
}
