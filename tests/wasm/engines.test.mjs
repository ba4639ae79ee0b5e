// The functions' last argument, `{ engine }`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run_spec as port } from "../../examples/engines/port.mjs";
import { ANALYSES, ashlab, documents } from "../support/wasm.mjs";

const FUNCTIONS = [...["coupling", "synergy", "scan", "critical", "region", "seek"].map((lab) => [ANALYSES[lab][0], lab]), ["phase_scan_warn", "scan"], ["region_scan_warn", "region"]];

for (const [name, lab] of FUNCTIONS) {
  test(`${name} on the port gives the built-in report`, () => {
    const inputs = documents(lab, {});
    const expected = ashlab[name](...inputs);
    if ("illustrative" in expected) {
      assert.equal(expected.illustrative, true);
      expected.illustrative = false;
    }
    let calls = 0;
    const engine = (spec, actions) => (calls++, port(spec, actions));
    assert.deepEqual(ashlab[name](...inputs, { engine }), expected);
    assert.ok(calls > 200);
  });
}

const RACE = { track: { laps: [3, 4] }, zebra: { pace: 5 }, ant: { pace: 9 }, note: "7", drag: 0.25, target: { lead: -2 } };
const RACE_CONFIG = {
  seedPool: { from: 1, count: 30 },
  subPools: 1,
  grid: { row: { param: "track.laps[1]", from: 1, to: 4 }, col: { param: "zebra.pace", from: 0, to: 20 } },
  target: { bandLo: 300, bandHi: 700, spreadMax: 100 },
};

/** It depends on the order of the keys, and uses its spec up. */
function race(spec, actions) {
  assert.deepEqual([actions, spec.note], [null, "7"]);
  const [first, second] = Object.values(spec).filter((value) => value.pace !== undefined);
  let lead = spec.target.lead;
  while (spec.track.laps.length > 0) lead += spec.track.laps.pop() * (first.pace - second.pace) + ((spec.seed * 37 + lead * lead) % 23) - 11;
  return { won: lead > 0, lead, speed: lead * spec.drag + 0.1 };
}

test("another game agrees with a brute-force loop", () => {
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const runs = (laps, pace) => range(1, 30).map((seed) => race({ ...structuredClone(RACE), seed, track: { laps: [3, laps] }, zebra: { pace } }, null));
  const plane = (value) => range(1, 4).map((laps) => range(0, 20).map((pace) => Math.floor(runs(laps, pace).reduce((sum, run) => sum + value(run), 0) / 30)));
  const before = structuredClone(RACE);
  const report = ashlab.region_scan(RACE, RACE_CONFIG, { engine: race });
  const rates = plane((run) => 1000 * run.won);
  assert.deepEqual(report.winPermille, rates);
  assert.equal(report.refinedArea, rates.flat().filter((rate) => rate >= 300 && rate <= 700).length);
  assert.ok(report.refinedArea > 0);
  assert.deepEqual(ashlab.region_scan(RACE, { ...RACE_CONFIG, observable: "lead" }, { engine: race }).winPermille, plane((run) => run.lead));
  assert.throws(() => ashlab.region_scan(RACE, { ...RACE_CONFIG, observable: "speed" }, { engine: race }), { code: "unknownName", allowed: ["lead", "winPermille"] });
  assert.deepEqual(RACE, before);
});

test("the actions are the analysis's, or else the spec's script", () => {
  const given = (spec, config) => {
    const seen = new Set();
    ashlab.region_scan(spec, { ...RACE_CONFIG, ...config }, { engine: (_, actions) => (seen.add(JSON.stringify(actions)), { won: true }) });
    return [...seen].map(JSON.parse);
  };
  assert.deepEqual(given(RACE, {}), [null]);
  assert.deepEqual(given({ ...RACE, script: ["run", "rest"] }, {}), [["run", "rest"]]);
  const strategies = { strategies: [{ handIndex: 0 }, { handIndex: 2 }], slotsPerTurn: 1, turns: 1 };
  assert.deepEqual(given({ ...RACE, script: ["run"] }, strategies), [["p0", "e"], ["p2", "e"]]);
});

test("a broken engine is refused with its message, line, seed and dials, and the module goes on", () => {
  const isThere = (spec) => spec.seed === 21 && spec.zebra.pace === 12 && spec.track.laps[1] === 2;
  const run = (broken) => () => ashlab.region_scan(RACE, RACE_CONFIG, { engine: (spec) => (isThere(spec) ? broken() : { won: true }) });
  const where = { path: "engine", seed: 21, dials: { "track.laps[0]": 3, "track.laps[1]": 2, "zebra.pace": 12, "ant.pace": 9, "target.lead": -2 } };
  const stumble = () => {
    throw new RangeError("tripped");
  };
  const line = readFileSync(new URL(import.meta.url), "utf8").split("\n").findIndex((text) => text.includes("throw new")) + 1;
  assert.throws(run(stumble), { ...where, code: "engineThrew", engineMessage: "RangeError: tripped", line, message: /seed 21 .*zebra\.pace=12.*tripped/ });
  assert.throws(run(() => ({ win: true })), { ...where, code: "engineNoWon", engineMessage: '{"win":true}' });
  assert.throws(run(async () => ({ won: true })), { ...where, code: "engineNoWon" });
  let calls = 0;
  assert.throws(() => ashlab.region_scan(RACE, RACE_CONFIG, { engine: () => ({ won: true, calls: calls++ }) }), { code: "engineUnsteady", first: "won=true calls=0" });
  assert.equal(run(() => ({ won: false }))().endings.died, 1);
});

test("an engine that would be passed over is refused", () => {
  const [spec, config] = documents("coupling", {});
  for (const [last, code] of [[port, "wrongType"], [{ engine: undefined }, "wrongType"], [{ engine: "port.py" }, "wrongType"], [{ engien: port }, "unknownKey"]]) {
    assert.throws(() => ashlab.coupling_matrix(spec, config, last), { code });
  }
  assert.throws(() => ashlab.coupling_matrix(spec, { ...config, engine: port }), { path: "config.engine" });
  assert.equal(ashlab.coupling_matrix(spec, config, {}).illustrative, true);
});

test("what needs our rules is refused", () => {
  for (const [change, code] of [[{ freshSeeds: "all" }, "inexactSystem"], [{ player: "greedy" }, "engineHasNoPlayers"], [{ players: ["greedy"] }, "engineHasNoPlayers"]]) {
    assert.throws(() => ashlab.region_scan(RACE, { ...RACE_CONFIG, ...change }, { engine: race }), { code });
  }
});

test("the example in the reference gives what it says", () => {
  const [, code, said] = /## On your own engine.*?```js\n(.*?); \/\/ (\{.*?\})\n```/s.exec(readFileSync("docs/reference/api.md", "utf8"));
  const result = new Function("coupling_matrix", code.replace(/^coupling_matrix/m, "return coupling_matrix"))(ashlab.coupling_matrix);
  assert.deepEqual(result, new Function(`return ${said}`)());
});
