// The command line, installed as a user would. The build is unoptimised.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch } from "../support/cli.mjs";
import { ROOT } from "../support/server.mjs";

const folder = scratch();
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

function installAndRun(name, ...source) {
  const quick = ["--debug", "--config", "profile.dev.debug=false", "--config", 'profile.dev.package."*".opt-level=0'];
  run("cargo", "install", ...quick, "--root", name, "--target-dir", join(ROOT, "target/install"), ...source);
  assert.equal(JSON.parse(run(join(folder, name, "bin/ashlab"), "region", "--json")).report.refinedArea, 54);
}

test("from git, with no package named", () => {
  // A repository of its own holds the files as they are now, committed or not.
  const git = (...args) => run("git", "--git-dir", join(folder, "repo/.git"), "--work-tree", ROOT, "-c", "user.name=test", "-c", "user.email=test@example.org", ...args);
  run("git", "init", "repo");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot");
  installAndRun("from-git", "--locked", "--git", pathToFileURL(join(folder, "repo")).href);
});
