import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compile } from "../reference/battle.mjs";
import { ashlab, ANALYSES, json, memory, preset, report, shaped, spec } from "../support/wasm.mjs";

for (const [name, { config, report: printed }] of Object.entries(json("tests/cases/book.json"))) {
  test(`${name} gives the printed figures`, () => {
    assert.deepEqual(shaped(ashlab[name](spec(), preset(config)), printed), printed);
  });
}

test("the battle vectors", () => {
  const probe = Array(20).fill(["p0", "p1", "p2", "p3", "e"]).flat();
  for (const { seed, params, actions, result } of json("tests/cases/battles.json")) {
    const game = spec({ seed, params: { ...spec().params, ...params } });
    assert.deepEqual(ashlab.run_spec(game, actions === "probe" ? probe : (actions ?? undefined)), result);
  }
});

test("the edge cases for bands", () => {
  const cases = readFileSync("tests/cases/edges.jsonl", "utf8").trim().split("\n").map(JSON.parse);
  const bands = cases.filter(({ id }) => id.startsWith("band-"));
  assert.equal(bands.length, 12);
  for (const { id, input, right } of bands) assert.deepEqual(ashlab.fixed_band(input.gain, input.injection), right, id);
});

test("sweeps equal the JavaScript reference, battle by battle", () => {
  const game = spec();
  const seeds = Array.from({ length: 200 }, (_, at) => 4294967200 + at);
  const run = compile(game);
  const wins = (params) => seeds.filter((seed) => run(seed, { ...game.params, ...params }).won).length;
  const row = { param: "enemyHp", from: 40, to: 90, step: 7 };
  for (const col of [{ param: "enemyAttack", from: 2, to: 30, step: 4 }, { param: "handSize", from: 0, to: 12, step: 3 }]) {
    const plane = ashlab.win_plane(game, { row, col, seeds: { from: seeds[0], count: seeds.length } });
    assert.deepEqual(plane.wins, plane.rowValues.map((enemyHp) => plane.colValues.map((value) => wins({ enemyHp, [col.param]: value }))));
  }
  const seen = ashlab.observe(game, { seeds });
  assert.equal(seen.sums.playerHp, seeds.reduce((sum, seed) => sum + run(seed).playerHp, 0));
});

test("reports are plain data", () => {
  for (const lab of Object.keys(ANALYSES)) assert.deepEqual(report(lab), JSON.parse(JSON.stringify(report(lab))));
});

test("bad input throws a named error and leaves the module usable", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  const axis = (param, to) => ({ param, from: 0, to, step: 1 });
  const refusals = [
    [() => ashlab.run_spec(spec({ "params.handSize": -1 })), "outOfRange", "params.handSize"],
    [() => ashlab.run_spec(spec({ "deck.3": "nope" })), "unknownName", "deck[3]"],
    [() => ashlab.run_spec(spec(), ["p0", "x"]), "badAction", "actions[1]"],
    [() => ashlab.run_spec(cyclic), "wrongType", "spec"],
    [() => ashlab.run_loop(1100, 12, 1000, 100), "overflow", "turns"],
    [() => ashlab.run_loop(1.5, 12, 10, 100), "notInteger", "gain"],
    [() => ashlab.fixed_band(900n, 12), "wrongType", "gain"],
    [() => ashlab.observe(spec(), { seeds: { from: 1, count: 1_000_001 } }), "outOfRange", "seeds.count"],
    [() => ashlab.win_plane(spec(), { row: axis("enemyHp", 1e6), col: axis("playerHp", 9), seeds: [1] }), "tooManyCells", "row"],
    [() => ashlab.load_spec(new TextEncoder().encode("{")), "badJson", ""],
    [() => ashlab.load_spec("{}"), "wrongType", "bytes"],
  ];
  for (let round = 0; round < 300; round++) {
    for (const [call, code, path] of refusals) assert.throws(call, { code, path, message: /\w/ });
  }
  assert.deepEqual(ashlab.run_loop(900, 12, 3, 100), [100, 102, 103, 104]);
});

test("what is no number is refused by its path, and a misspelt key with the key that was meant", () => {
  for (const value of [NaN, Infinity, -Infinity, () => 6, "six"]) {
    const path = (at) => ({ code: "notInteger", path: at });
    assert.throws(() => ashlab.run_spec(spec({ "cards.1.damage": value })), path("cards[1].damage"));
    assert.throws(() => report("campaign", { tax: value }), path("tax"));
    assert.throws(() => ashlab.run_loop(900, 12, 3, 100, value), path("delay"));
  }
  assert.throws(() => report("campaign", { taxes: 300 }), { code: "unknownKey", path: "taxes", nearest: "tax" });
  assert.deepEqual(ashlab.run_spec(spec({ notes: { score: NaN } })), ashlab.run_spec(spec()));
});

test("memory does not grow with the seeds", () => {
  const plane = { row: { param: "enemyHp", from: 40, to: 100, step: 1 }, col: { param: "enemyAttack", from: 2, to: 30, step: 1 } };
  ashlab.win_plane(spec(), { ...plane, seeds: { from: 1, count: 10 } });
  const before = memory.buffer.byteLength;
  assert.equal(ashlab.win_plane(spec(), { ...plane, seeds: { from: 1, count: 1_000_000 } }).games, 1_000_000);
  assert.equal(memory.buffer.byteLength, before);
});

test("a call's player outranks the spec's", () => {
  for (const lab of ["coupling", "scan", "region", "synergy", "critical", "seek", "deck"]) {
    const named = report(lab, { player: "greedy" });
    assert.deepEqual(named, report(lab, {}, { player: "greedy" }), lab);
    assert.notDeepEqual(named, report(lab), lab);
  }
});
