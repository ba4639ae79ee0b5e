// npm/index.d.ts against real calls. Each result becomes a literal of its declared type, so the compiler refuses a key
// that the types lack, one that the result lacks, and a value of another kind.
// To cover a new function, add a call to a `tests/compat/*/*calls*.json`, or to `VARIED` below.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import ts from "typescript";
import { scratch } from "../support/cli.mjs";
import { ROOT } from "../support/server.mjs";
import { ANALYSES, ashlab, CALL_FIXTURES, documents, json, spec } from "../support/wasm.mjs";

const lab = (id, changes) => ({ name: ANALYSES[id][0], args: documents(id, changes) });
const LOOPING = { cards: [{ id: "a", cost: 0, draw: 1 }], deck: ["a", "a"], player: "greedy" };

/** Calls that reach the keys and the nulls that the presets do not. */
const VARIED = [
  lab("feedback", { "regimes.convergent": -900, turns: 400 }),
  lab("delay", { "delay.gains": [-1000, 1000], "delay.history": [-200, 200] }),
  lab("coupling", { player: "greedy", "params.punishHp": 0 }),
  lab("scan", { "boundary.coarseStep": 32, cellsPerScan: 100 }),
  lab("region", { subPools: 1, "params.playerHp": 1 }),
  lab("critical", { "params.playerHp": 1 }),
  lab("seek", { "target.bandLo": 1, "target.bandHi": 1 }),
  lab("scan", { players: ["greedy", "careful"], freshSeeds: "all" }),
  lab("deck", { compareCards: true, player: "greedy", "params.enemyHp": 150 }),
  { name: "run_formula", args: [{ formula: "turns 2\nstock x = 1\nnext x = 1 / (x - 1)" }] },
  { name: "campaign", args: [spec(), { preset: "snowball", threeSeries: true, seeds: [1, 2], map: { row: { param: "tax", from: 0, to: 1 }, col: { param: "delay", from: 0, to: 1 } } }] },
  { name: "campaign", args: [spec(), { fights: 2, headStart: 0, seeds: [1] }] },
  { name: "run_spec", args: [spec(LOOPING)] },
  { name: "win_plane", args: [spec(), { row: { param: "enemyHp", from: 50, to: 51 }, col: { param: "handSize", from: 4, to: 5 }, seeds: [1, 2], intervals: true }] },
  { name: "load_spec", args: [{ bytes: JSON.stringify(json("config/decks/combo.json")) }] },
  { name: "import_deck", args: [spec(), { bytes: "name,copies,cost,poison\nVenom,3,1,2" }] },
];

// A loaded spec keeps the user's own unknown keys, which no type can list.
const recorded = CALL_FIXTURES.flatMap((file) => json(file)).filter(({ name }) => name !== "load_spec");
const CALLS = [...recorded, ...Object.keys(ANALYSES).map((id) => lab(id, {})), ...VARIED];

const folder = scratch();
after(() => rmSync(folder, { recursive: true }));

/** What the compiler says of each call and its result, after `alter`. */
function complaints(calls, alter = (result) => result) {
  const lines = calls.map(({ name, args }) => {
    const result = alter(ashlab[name](...args.map((arg) => (arg?.bytes ? Buffer.from(arg.bytes) : arg))));
    const given = args.map((arg) => (arg?.bytes ? "new Uint8Array()" : JSON.stringify(arg)));
    return `{ const args = [${given}] as const; let result = ashlab.${name}(...args); result = ${JSON.stringify(result)}; }`;
  });
  const file = join(folder, "calls.ts");
  writeFileSync(file, `${lines.join("\n")}\nimport * as ashlab from ${JSON.stringify(join(ROOT, "npm/index.js"))};`);
  const program = ts.createProgram([file], { strict: true, noEmit: true, types: [], lib: ["lib.es2020.d.ts", "lib.dom.d.ts"], skipDefaultLibCheck: true });
  return ts.getPreEmitDiagnostics(program).map(({ file: source, start, messageText }) => {
    const where = source?.fileName === file ? calls[source.getLineAndCharacterOfPosition(start).line]?.name : source?.fileName;
    return `${where}: ${ts.flattenDiagnosticMessageText(messageText, " ").slice(-300)}`;
  });
}

test("every function has a call here", () => {
  const exported = Object.keys(ashlab).filter((name) => !/^(_|default$|initSync$)/.test(name));
  assert.deepEqual(exported.filter((name) => !CALLS.some((call) => call.name === name)), []);
});

test("the types are those of real arguments and results", () => {
  assert.deepEqual([...new Set(complaints(CALLS))], []);
});

test("a key that is added, dropped or changed is caught", () => {
  const changes = [(report) => (report.bbox.area = 1), (report) => delete report.refinedArea, (report) => (report.seeds = null)];
  const altered = (report) => (changes.shift()(report), report);
  assert.equal(complaints(changes.map(() => lab("region", {})), altered).length, 3);
});

test("an engine's types follow its spec", () => {
  const errors = (engine) => {
    const file = join(folder, "engine.ts");
    const call = `region_scan({ hero: { hp: 3 } }, {}, { engine: ${engine} }).refinedArea.toFixed();`;
    writeFileSync(file, `import { region_scan } from ${JSON.stringify(join(ROOT, "npm/index.js"))};\n${call}`);
    return ts.getPreEmitDiagnostics(ts.createProgram([file], { strict: true, noEmit: true, types: [], lib: ["lib.es2020.d.ts"], skipDefaultLibCheck: true })).length;
  };
  assert.equal(errors("(spec, actions) => ({ won: spec.hero.hp > spec.seed, moves: actions?.length ?? 0 })"), 0);
  assert.ok(errors("(spec) => ({ won: spec.villain.hp > 0 })") > 0);
  assert.ok(errors("() => ({ turn: 1 })") > 0);
});
