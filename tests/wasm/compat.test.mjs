// What was written against a release must keep working. Fixtures are only ever added to.
// tests/browser/compat.spec.js has the links, the element's attributes and the saved decks.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { cli } from "../support/cli.mjs";
import { ANALYSES, ashlab, CALL_FIXTURES, json, shaped, spec } from "../support/wasm.mjs";

const V1 = "tests/compat/v1";
const V1_LABS = ["battle", "coupling", "critical", "deck", "delay", "feedback", "region", "scan", "seek", "stability", "synergy"];

/** Recorded results that were wrong, by file and function. Each is put right here, and has its line in CHANGELOG.md. */
const CORRECTIONS = {
  [`${V1}/calls.json`]: {
    import_deck: (result) => (result.spec.player = "planner"),
  },
};

for (const file of CALL_FIXTURES) {
  test(`function calls of ${file}`, () => {
    for (const { name, args, result } of json(file)) {
      CORRECTIONS[file]?.[name]?.(result);
      const given = args.map((arg) => (arg?.bytes ? Buffer.from(arg.bytes) : arg));
      assert.deepEqual(shaped(ashlab[name](...given), result), result, name);
    }
  });
}

test("JSON downloads replay to the same report, by the command line and by their function", () => {
  const downloads = readdirSync(`${V1}/downloads`).filter((name) => name.endsWith(".json"));
  assert.deepEqual(downloads.map((name) => json(`${V1}/downloads/${name}`).lab).sort(), V1_LABS);
  for (const name of downloads) {
    const { lab, spec: saved, config, report } = json(`${V1}/downloads/${name}`);
    assert.equal(cli(`${V1}/downloads/${name}`).status, 0, name);
    if (lab !== "battle") assert.deepEqual(shaped(ashlab[ANALYSES[lab][0]](saved, config), report), report, name);
  }
});

test("a deck's downloads import whole", () => {
  const { spec: saved } = json(`${V1}/downloads/deck.json`);
  for (const extension of ["json", "csv"]) {
    const { spec: imported, notices } = ashlab.import_deck(spec(), readFileSync(`${V1}/downloads/deck.${extension}`));
    assert.deepEqual([imported.cards, imported.deck, notices], [saved.cards, saved.deck, []]);
  }
});

/** The upgrade step for a table, which was played greedily and now gets the planner. */
const upgraded = (args) => (args.some((arg) => arg.endsWith(".csv")) ? [...args, "--set", "player=greedy"] : args);

test("flags", () => {
  for (const { args, status, report } of json(`${V1}/flags.json`)) {
    const run = cli(...upgraded(args));
    assert.deepEqual([run.status, shaped(JSON.parse(run.stdout).report, report)], [status, report], args.join(" "));
  }
});
