// The native build and the wasm must agree exactly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cli } from "../support/cli.mjs";
import { ANALYSES, ashlab, spec } from "../support/wasm.mjs";

const SETTINGS = [
  [],
  ["--set", "params.handSize=7&params.rewardGold=999&player=random&enemy.growth=2"],
  ["--spec", "config/decks/combo.json", "--set", "player=careful&params.turnLimit=6"],
];

for (const [lab, [name]] of Object.entries({ ...ANALYSES, battle: ["run_spec"] })) {
  test(`${lab} reports are identical`, () => {
    for (const flags of SETTINGS) {
      const saved = JSON.parse(cli(lab, "--json", ...flags).stdout);
      const extra = lab === "battle" && { seed: saved.report.seed, actions: saved.report.actions };
      assert.deepEqual({ ...ashlab[name](saved.spec, lab === "battle" ? undefined : saved.config), ...extra }, saved.report);
    }
  });
}

test("the platform's decoders read what the native ones do", () => {
  const clean = ashlab.import_deck(spec(), readFileSync("tests/cases/cards.utf8.csv")).spec;
  assert.equal(clean.cards[0].name, "重击");
  for (const encoding of ["gb18030", "utf16"]) {
    const file = `tests/cases/cards.${encoding}.csv`;
    assert.deepEqual(ashlab.import_deck(spec(), readFileSync(file)).spec, clean);
    assert.deepEqual(JSON.parse(cli("battle", "--json", "--spec", file).stdout).spec, clean);
  }
  assert.throws(() => ashlab.load_spec(Uint8Array.of(0x7b, 0xff, 0x7d)), { code: "badEncoding" });
});
