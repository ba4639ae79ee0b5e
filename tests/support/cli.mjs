import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "./server.mjs";

let program;

function build() {
  const log = execFileSync("cargo", ["build", "--locked", "--profile", "test", "--message-format=json"], { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
  return log.trim().split("\n").map(JSON.parse).findLast((message) => message.executable).executable;
}

/** Runs the native command line, with at most 2 GB of address space and a minute of processor time. */
export function cli(...args) {
  program ??= build();
  const capped = 'ulimit -v 2000000 2>/dev/null; ulimit -t 60; exec "$@"';
  const env = { ...process.env, LC_ALL: "C", MALLOC_ARENA_MAX: "2" };
  return spawnSync("sh", ["-c", capped, "sh", program, ...args], { cwd: ROOT, env, encoding: "utf8", maxBuffer: 1 << 28 });
}

export const scratch = () => mkdtempSync(join(tmpdir(), "ashlab-"));
