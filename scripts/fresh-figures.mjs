// Prints the table of docs/reference/battle-model.md: what the engine gives on seeds that were not fitted.
import { readFileSync } from "node:fs";

/** @param {string} path */
const json = (path) => JSON.parse(readFileSync(path, "utf8"));
/** @type {typeof import("../npm/index.js")} */
const ashlab = await import(new URL("../dist/ashlab.js", import.meta.url).href);
ashlab.initSync({ module: readFileSync("dist/ashlab_bg.wasm") });
const spec = json("config/play_spec.json");
const book = json("tests/cases/book.json");
const POOLS = 1000;

/**
 * @template Report
 * @param {string} name the function's key in book.json
 * @param {(spec: import("../npm/index.js").Spec, config: object) => Report} analyse
 * @param {number} poolSize how many seeds the book uses
 * @param {[string, (report: Report) => number | null | undefined][]} figures
 */
function print(name, analyse, poolSize, figures) {
  const config = json(`config/${book[name].config}`);
  /** @param {number} freshFrom @param {number} freshSeeds */
  const run = (freshFrom, freshSeeds) => analyse(spec, { ...config, freshFrom, freshSeeds });
  const million = run(1_000_001, 1_000_000);
  const pools = Array.from({ length: POOLS }, (_, pool) => run(3_000_001 + pool * poolSize, poolSize));
  for (const [label, read] of figures) {
    const sorted = pools.map((pool) => Number(read(pool))).sort((a, b) => a - b);
    const [low, median, high] = [0.05, 0.5, 0.95].map((share) => sorted[share * POOLS]);
    console.log(`| ${label} | ${read(book[name].report)} | ${median} | ${low} … ${high} | ${read(million)} |`);
  }
}

console.log("| Figure | Printed | Median pool | 5% … 95% of pools | 1,000,000 seeds |\n|---|---|---|---|---|");
print("phase_scan", ashlab.phase_scan, 32, [10, 14, 18, 22, 26].map((attack, slice) => [
  `6.3 critical enemy HP at attack ${attack}`,
  (report) => report.fullPoints[slice].critical,
]));
print("region_scan", ashlab.region_scan, 24, [
  ["15.2 coarse cells in band", (report) => report.bandCells],
  ["15.2 stable cells", (report) => report.stableCells],
  ["15.2 area", (report) => report.refinedArea],
]);
print("coupling_matrix", ashlab.coupling_matrix, 16, [
  ["12.1 HP left", (report) => report.base.playerHp],
  ["12.1 HP left, energy +1", (report) => report.matrix.energyMax?.playerHp],
  ["12.1 HP left, enemy attack +1", (report) => report.matrix.enemyAttack?.playerHp],
]);
