import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as ashlab from "../../dist/ashlab.js";
import { DIST, ROOT } from "./server.mjs";

export const { memory } = ashlab.initSync({ module: readFileSync(join(DIST, "ashlab_bg.wasm")) });
export { ashlab };

export const json = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** Every release's files of recorded calls and their results. */
export const CALL_FIXTURES = readdirSync(join(ROOT, "tests/compat"), { recursive: true })
  .filter((name) => /calls[^/]*\.json$/.test(name))
  .map((name) => `tests/compat/${name}`);

/** A file of `config/`, with changes such as `{ "boundary.to": 70 }`. */
export function preset(file, changes = {}) {
  const doc = json(`config/${file}`);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((place, key) => place[key], doc)[last] = value;
  }
  return doc;
}

export const spec = (changes) => preset("play_spec.json", changes);

/** Each lab's function and config file. */
export const ANALYSES = {
  feedback: ["feedback", "gd_mech_07_feedback.json"],
  delay: ["delay", "gd_mech_07_feedback.json"],
  coupling: ["coupling_matrix", "gd_mech_12_coupling.json"],
  scan: ["phase_scan", "gd_play_06_scan.json"],
  region: ["region_scan", "gd_play_15_2_region.json"],
  stability: ["stability_map", "gd_mech_07_feedback.json"],
  synergy: ["synergy_matrix", "gd_mech_12_coupling.json"],
  critical: ["critical_point", "gd_play_06_scan.json"],
  seek: ["goal_seek", "seek.json"],
  deck: ["deck_report", "deck.json"],
  campaign: ["campaign", "campaign.json"],
};

export function report(lab, configChanges, specChanges) {
  const [name, file] = ANALYSES[lab];
  return ashlab[name](spec(specChanges), preset(file, configChanges));
}

export const LABS = [...Object.keys(ANALYSES), "battle"];
/** With the one that runs on no deck. */
export const EVERY_LAB = [...LABS, "formula"];

/** `actual`, less the keys that `expected` does not have. */
export function shaped(actual, expected) {
  if (Array.isArray(actual) && Array.isArray(expected)) return actual.map((item, at) => shaped(item, expected[at]));
  if (actual?.constructor !== Object || expected?.constructor !== Object) return actual;
  return Object.fromEntries(Object.keys(expected).map((key) => [key, shaped(actual[key], expected[key])]));
}

/** A lab's spec and config, with changes to either. */
export function documents(lab, changes) {
  const part = (inSpec) => Object.fromEntries(Object.entries(changes).filter(([path]) => /^(params\.|cards|deck|script|player$)/.test(path) === inSpec));
  return [spec(part(true)), preset(ANALYSES[lab][1], part(false))];
}
