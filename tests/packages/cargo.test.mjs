// The command line, installed as a user would. Both builds are unoptimised, and share their dependencies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch } from "../support/cli.mjs";
import { ROOT } from "../support/server.mjs";

const folder = scratch();
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

function installAndRun(name, ...source) {
  // Cargo can take an engine that an earlier run built for this one, though its source has changed.
  run("cargo", "clean", "--package", "ashlab-engine", "--manifest-path", join(ROOT, "Cargo.toml"), "--target-dir", join(ROOT, "target/install"));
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

test("from the packaged crates", () => {
  const packages = ["--package", "ashlab-engine", "--package", "ashlab"];
  run("cargo", "package", ...packages, "--allow-dirty", "--no-verify", "--manifest-path", join(ROOT, "Cargo.toml"), "--target-dir", "crates");
  const unpack = (pattern) => {
    const crate = readdirSync(join(folder, "crates/package")).find((name) => pattern.test(name));
    run("tar", "-xzf", `crates/package/${crate}`);
    return join(folder, crate.replace(".crate", ""));
  };
  // The unpacked engine stands in for the one that a registry would serve.
  const engine = `patch.crates-io.ashlab-engine.path=${JSON.stringify(unpack(/^ashlab-engine-.*\.crate$/))}`;
  installAndRun("from-crates", "--offline", "--config", engine, "--path", unpack(/^ashlab-\d.*\.crate$/));
});
