// All shuffles, the optimal player and the planner, through the shipped wasm. It also runs alone.
import assert from "node:assert/strict";
import { solver } from "../tests/reference/exact.mjs";
import { gameWithBlocks } from "../tests/support/games.mjs";
import { ashlab, preset, spec } from "../tests/support/wasm.mjs";
import { race, shown } from "./engine.mjs";

const GAMES = 40;
const PLANE = { row: { param: "enemyHp", from: 40, to: 100 }, col: { param: "enemyAttack", from: 2, to: 30 } };

/** @param {number} count */
const seeds = (count) => ({ from: 1, count });

/** The most enemy health that a player beats half the time. @param {any} game @param {object} options */
function evenHealth(game, options) {
  let low = 0;
  let high = 512;
  while (high - low > 1) {
    const enemyHp = (low + high) / 2;
    const { wins, games } = ashlab.win_plane(game, { ...options, row: { param: "enemyHp", from: enemyHp, to: enemyHp }, col: { param: "punishHp", from: 0, to: 0 } });
    if (2 * wins[0][0] >= games) low = enemyHp;
    else high = enemyHp;
  }
  return low;
}

function speedRows() {
  const game = spec();
  const [sampled, scripted, optimal] = race(
    () => ashlab.win_plane(game, { ...PLANE, seeds: seeds(1_000_000) }),
    () => ashlab.win_plane(game, { ...PLANE, seeds: "all" }),
    () => ashlab.win_plane(game, { ...PLANE, seeds: "all", player: "optimal" }),
  );
  const point = spec({ "params.enemyHp": 75, "params.enemyAttack": 14 });
  const sides = [() => ashlab.observe(point, { seeds: "all", player: "optimal" }).sums.playerHp / 1e9, () => solver(point, "optimal")().hpWon];
  assert.ok(Math.abs(sides[0]() - sides[1]()) < 1e-7);
  const [ours, oracle] = race(...sides);
  const [planner, careful] = race(...["planner", "careful"].map((player) => () => ashlab.observe(preset("decks/starter.json"), { player, seeds: seeds(20_000) })));
  return [
    ["The exact 61 × 29 plane, scripted", shown(scripted), `${(sampled / scripted).toFixed(0)} times as fast as 1,000,000 seeds`, "≥ 4"],
    ["The exact plane, optimal", shown(optimal), `${(optimal / sampled).toFixed(1)} times as long as those seeds`, "≤ 10"],
    ["Optimal `observe` at enemy HP 75, attack 14", shown(ours), `${(oracle / ours).toFixed(0)} times as fast as the oracle`, "≥ 20"],
    ["20,000 planner battles, starter deck", shown(planner), `${(careful / planner).toFixed(2)} of careful's speed`, "≥ 0.2"],
  ];
}

function strengthRows() {
  const games = Array.from({ length: GAMES }, (_, seed) => gameWithBlocks(seed));
  const shares = games.map((game) => (100 * evenHealth(game, { player: "planner", seeds: seeds(2000) })) / evenHealth(game, { player: "optimal", seeds: "all" }));
  const mean = shares.reduce((sum, share) => sum + share) / GAMES;
  const starters = [{}, { "params.enemyHp": 160 }, { "params.enemyHp": 110, "params.enemyAttack": 6, enemy: { growth: 3 } }];
  const wins = starters.map((changes) => ashlab.observe(preset("decks/starter.json", changes), { player: "planner", seeds: seeds(100_000) }).winPermille);
  return [
    [`The enemy HP that the planner beats half the time, in ${GAMES} random games`, `${mean.toFixed(1)}% on average, ${Math.min(...shares).toFixed(1)}% at worst`, "of the optimal player's", "≥ 95%, 90%"],
    ["The planner's wins on the starter deck: as shipped; at HP 160; growing", wins.map((rate) => `${rate}‰`).join("; "), "on 100,000 seeds", "≥ 990‰; 940‰; 690‰"],
  ];
}

/** @returns {string[][]} the work, its figure, what that is compared with, and the target */
export const exactRows = () => [...speedRows(), ...strengthRows()];

if (process.argv[1] === import.meta.filename) console.log(exactRows().map((row) => row.join(" | ")).join("\n"));
