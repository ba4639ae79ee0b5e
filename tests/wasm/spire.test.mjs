// examples/spire against the mean health lost that a separate calculation over all shuffles gives.
// sts_lightspeed, on 300,000 seeds, gives 6.309, 12.000 and 35.957.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withPythonEngine } from "../support/python.mjs";
import { json } from "../support/wasm.mjs";

const ENGINE = "examples/spire/spire.py";
const MEAN_HP_LOST = { cultist: 6.31423, "jaw-worm": 12.000022, "gremlin-nob": 35.951949 };

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function assertWithinSamplingError(values, expected) {
  const found = mean(values);
  const standardError = Math.sqrt(mean(values.map((value) => (value - found) ** 2)) / values.length);
  assert.ok(Math.abs(found - expected) < 3 * standardError, `${found} ± ${standardError}, against ${expected}`);
}

for (const [monster, expected] of Object.entries(MEAN_HP_LOST)) {
  const spec = json(`examples/spire/${monster}.json`);

  test(`${monster}: the mean health lost is the reference's`, () => {
    assertWithinSamplingError(withPythonEngine(ENGINE, `[run_spec({**data, "seed": seed})["hpLost"] for seed in range(30000)]`, spec), expected);
  });

  // The player ignores its health, so a fight that costs n health is lost from exactly the starting healths 1 to n.
  test(`${monster}: the loss rates from starting healths 1 to 80 add up to the same figure`, () => {
    const isLost = `not run_spec({**data, "seed": seed, "params": {**data["params"], "playerHp": hp}})["won"]`;
    assertWithinSamplingError(withPythonEngine(ENGINE, `[sum(${isLost} for hp in range(1, 81)) for seed in range(300)]`, spec), expected);
  });
}
