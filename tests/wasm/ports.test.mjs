// The example engines that port the built-in rules, called directly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run_spec } from "../../examples/engines/port.mjs";
import { anyGame } from "../support/games.mjs";
import { withPythonEngine } from "../support/python.mjs";
import { ashlab, json, shaped, spec } from "../support/wasm.mjs";

const PROBE = Array(20).fill(["p0", "p1", "p2", "p3", "e"]).flat();
const RESULT = { won: true, ending: "", dealt: 0, played: 0, turn: 0, playerHp: 0 };

const PORTS = {
  "port.mjs": (calls) => calls.map((call) => run_spec(...call)),
  "port.py": (calls) => withPythonEngine("examples/engines/port.py", "[run_spec(*call) for call in data]", calls),
};

for (const [name, runAll] of Object.entries(PORTS)) {
  test(`${name} gives the test vectors`, () => {
    const cases = json("tests/cases/battles.json");
    const calls = cases.map(({ seed, params, actions }) => [spec({ seed, params: { ...spec().params, ...params } }), actions === "probe" ? PROBE : actions]);
    assert.deepEqual(runAll(calls), cases.map(({ result }) => shaped(result, RESULT)));
  });

  test(`${name} agrees with the built-in rules on random games, and at the cap on plays`, () => {
    const endless = spec({ cards: [{ id: "loop", cost: 0, draw: 1 }], deck: Array(7).fill("loop"), script: Array(300).fill("p0") });
    const games = [endless, ...Array.from({ length: 2000 }, (_, seed) => ({ ...anyGame(seed), seed }))];
    assert.deepEqual(runAll(games.map((game) => [game, null])), games.map((game) => shaped(ashlab.run_spec(game), RESULT)));
  });
}
