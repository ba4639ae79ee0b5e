// The build on a machine whose own binaryen is too old. Stand-ins take the place of the installers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { scratch } from "../support/cli.mjs";
import { ROOT } from "../support/server.mjs";

/** Installs the wasm tools with Debian 12's binaryen first on PATH, and asks a recipe which one it gets. */
function setUp(context, installer, npm = "exit 1") {
  const folder = scratch();
  context.after(() => rmSync(folder, { recursive: true }));
  const programs = { "wasm-opt": "echo wasm-opt version 108", micromamba: installer, npm };
  for (const [name, script] of Object.entries(programs)) writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const recipe = join(folder, "probe.mk");
  writeFileSync(recipe, "probe:\n\tscripts/tools.sh wasm\n\tenv wasm-opt --version\n");
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, ASHLAB_CACHE: join(folder, "cache"), MAKEFLAGS: "" };
  return spawnSync("make", ["--silent", "--no-print-directory", "-f", "Makefile", "-f", recipe, "probe"], { cwd: ROOT, env, encoding: "utf8" });
}

test("a newer binaryen is installed, and the build uses that one", (context) => {
  const installer = `mkdir -p "$ASHLAB_CACHE/conda/bin" && cd "$ASHLAB_CACHE/conda/bin" &&
    printf '#!/bin/sh\\necho wasm-opt version 121\\n' > wasm-opt && chmod +x wasm-opt`;
  const { status, stdout } = setUp(context, installer);
  assert.deepEqual([status, stdout], [0, "wasm-opt version 121\n"]);
});

test("with no micromamba, the npm that the README asks for is enough", (context) => {
  assert.match(readFileSync(join(ROOT, "README.md"), "utf8"), /You need[^]*?Node\.js[^]*?with npm/);
  const npm = `mkdir -p "$4/bin" && printf '#!/bin/sh\\necho wasm-opt version 123\\n' > "$4/bin/wasm-opt" && chmod +x "$4/bin/wasm-opt"`;
  const { status, stdout } = setUp(context, "exit 127", npm);
  assert.deepEqual([status, stdout], [0, "wasm-opt version 123\n"]);
});

test("where none can be installed, the build stops and says what is needed", (context) => {
  const { status, stdout, stderr } = setUp(context, "exit 1");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /too old.*install Node\.js with npm.*put binaryen 121 or later on PATH/s);
});

test("each workflow tests before it publishes", () => {
  for (const [name, publishes] of [["pages", "upload-pages-artifact"], ["release", "gh release"]]) {
    const [before] = readFileSync(join(ROOT, `.github/workflows/${name}.yml`), "utf8").split(publishes);
    assert.match(before, /^ +- run: make test$/m, name);
  }
});
