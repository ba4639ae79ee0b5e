import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST } from "../support/server.mjs";

// An alarm for a dependency or a build setting gone wrong. If plain code reaches it, raise it and say why.
const ALARM = 600_000;

test("an embedded lab's download is under the alarm", (context) => {
  const configs = readdirSync(join(DIST, "config")).filter((name) => name.endsWith(".json"));
  const files = ["embed.js", "ashlab.js", "ashlab_bg.wasm", ...configs.map((name) => `config/${name}`)];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  context.diagnostic(`${bytes} bytes, gzipped`);
  assert.ok(bytes < ALARM, `${bytes} bytes`);
});
