// The limits through a function, a file and a flag. tests/browser/limits.spec.js has links and attributes.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cli, scratch } from "../support/cli.mjs";
import { LIMITS, overrides } from "../support/limits.mjs";
import { ANALYSES, ashlab, documents, memory } from "../support/wasm.mjs";

const folder = scratch();
after(() => rmSync(folder, { recursive: true }));

function fromFiles(lab, changes) {
  const flags = documents(lab, changes).flatMap((doc, at) => {
    const name = ["spec", "config"][at];
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(doc));
    return [`--${name}`, join(folder, `${name}.json`)];
  });
  return cli(lab, ...flags);
}

for (const { lab, path, inside, past, code } of LIMITS) {
  test(`${path}: ${code} just past the bound, and a result just inside it`, { timeout: 120_000 }, () => {
    const call = (changes) => ashlab[ANALYSES[lab][0]](...documents(lab, changes));
    assert.throws(() => call(past), { code });
    assert.ok(Object.keys(call(inside)).length > 3);
    assert.ok(memory.buffer.byteLength < 256e6);
    assert.deepEqual([inside, past].map((changes) => cli(lab, "--set", overrides(changes)).status), [0, 2]);
    assert.deepEqual([inside, past].map((changes) => fromFiles(lab, changes).status), [0, 2]);
  });
}

test("a file's size and nesting", () => {
  const spec = JSON.stringify(documents("scan", {})[0]);
  const nested = (depth) => spec.replace("{", `{"x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)},`);
  for (const [inside, past, code] of [[spec.padEnd(1 << 20), spec.padEnd((1 << 20) + 1), "fileTooLarge"], [nested(64), nested(65), "tooDeep"]]) {
    assert.equal(ashlab.load_spec(Buffer.from(inside)).spec.seed, 301);
    assert.throws(() => ashlab.load_spec(Buffer.from(past)), { code });
    const status = (text) => writeFileSync(join(folder, "spec.json"), text) ?? cli("battle", "--spec", join(folder, "spec.json")).status;
    assert.deepEqual([inside, past].map(status), [0, 2]);
  }
  assert.equal(ashlab.run_spec(JSON.parse(nested(64))).won, true);
  assert.throws(() => ashlab.run_spec(JSON.parse(nested(65))), { code: "tooDeep" });
});

test("a huge list of seeds is refused without being copied in", () => {
  const seeds = Array.from({ length: 5_000_000 }, (_, at) => at);
  const before = memory.buffer.byteLength;
  const [spec, config] = documents("region", {});
  assert.throws(() => ashlab.observe(spec, { seeds }), { code: "wrongLength", path: "seeds", length: 5_000_000 });
  assert.throws(() => ashlab.region_scan(spec, { ...config, seedPool: seeds }), { code: "wrongLength", path: "seedPool" });
  assert.ok(memory.buffer.byteLength - before < 1e6);
});
