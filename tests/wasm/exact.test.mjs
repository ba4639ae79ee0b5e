// Odds over all shuffles, against the oracle and the native build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solver } from "../reference/exact.mjs";
import { cli } from "../support/cli.mjs";
import { anyGame } from "../support/games.mjs";
import { ANALYSES, ashlab } from "../support/wasm.mjs";

test("random decks have the oracle's odds", () => {
  let undecided = 0;
  for (let seed = 0; seed < 150; seed++) {
    const game = anyGame(seed);
    for (const player of ["script", "random", "greedy", "optimal"]) {
      const seen = ashlab.observe(game, { player, seeds: "all" });
      const truth = solver(game, player)();
      assert.ok(Math.abs(seen.wins - truth.win * 1e9) <= 0.501, `${player} in game ${seed}: ${seen.wins} for ${truth.win}`);
      // The oracle counts a loss as no health, which a death is.
      if (seen.endings.won + seen.endings.died === seen.games) {
        assert.ok(Math.abs(seen.sums.playerHp / 1e9 - truth.hpWon) < 1e-7, `${player}'s health in game ${seed}`);
      }
      if (truth.win > 0.01 && truth.win < 0.99) undecided++;
    }
  }
  assert.ok(undecided > 100, `only ${undecided} fights could go either way`);
});

test("solved reports are identical natively and in wasm", () => {
  const close = "params.enemyHp=70&params.enemyAttack=22";
  for (const [lab, settings] of [
    ["scan", "freshSeeds=all&players=greedy"],
    ["region", "seedPool=all"],
    ["coupling", `freshSeeds=all&player=optimal&${close}`],
    ["deck", `player=optimal&${close}`],
    ["deck", "player=planner&params.enemyHp=700&params.playerHp=400&params.turnLimit=100"],
  ]) {
    const saved = JSON.parse(cli(lab, "--json", "--set", settings).stdout);
    assert.deepEqual(ashlab[ANALYSES[lab][0]](saved.spec, saved.config), saved.report, `${lab} ${settings}`);
  }
});
