import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./server.mjs";

/** Evaluates `expression` in plain CPython, with an engine's `run_spec` and with `data`. No ashlab code takes part. */
export function withPythonEngine(engine, expression, data) {
  const program = `
import json, runpy, sys
run_spec = runpy.run_path(sys.argv[1])["run_spec"]
data = json.load(sys.stdin)
json.dump(${expression}, sys.stdout)`;
  const options = { input: JSON.stringify(data), encoding: "utf8", maxBuffer: 1 << 28 };
  return JSON.parse(execFileSync("python3", ["-B", "-c", program, join(ROOT, engine)], options));
}
