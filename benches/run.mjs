// Prints the tables of docs/internals/performance.md.
import { cpus } from "node:os";
import { BLOCKS_HEAD, blocksRows } from "./blocks.mjs";
import { CAMPAIGN_HEAD, campaignRows } from "./campaign.mjs";
import { engineRows } from "./engine.mjs";
import { exactRows } from "./exact.mjs";
import { fileRows } from "./files.mjs";
import { EXAMPLE_HEAD, exampleRows, SWEEP_HEAD, sweepRows } from "./formula.mjs";
import { GRADING_HEAD, gradingRows } from "./grading.mjs";
import { LOADING_HEAD, loadingRows } from "./loading.mjs";
import { ODDS_HEAD, oddsRows } from "./odds.mjs";
import { commandLineRows, OWN_ENGINE_HEAD, ownEnginePageRows } from "./own-engine.mjs";
import { pageRows } from "./page.mjs";
import { PARTS_HEAD, partsRows } from "./parts.mjs";
import { PLAYGROUND_HEAD, playgroundRows } from "./playground.mjs";
import { workRows } from "./work.mjs";

/** @param {string[]} head @param {string[][]} rows */
function table(head, rows) {
  console.log([head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n") + "\n");
}

const only = process.argv[2];
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
if (only !== "page") table(["Work", "ashlab", "Compared with", "Ratio", "Target"], engineRows());
if (only !== "page") table(["Exact odds and strong play", "ashlab", "Compared with", "Target"], exactRows());
if (only !== "page") table(["Player", "Largest admitted job", "Ratio to the script", "Target"], workRows());
if (only !== "page") table(SWEEP_HEAD, sweepRows());
if (only !== "page") table(ODDS_HEAD, oddsRows());
if (only !== "page") table(["A file of 1 MB", "Refused after"], fileRows());
if (only !== "page") table(OWN_ENGINE_HEAD, commandLineRows());
if (only !== "engine") {
  const { version, rows } = await pageRows();
  console.log(`Chromium ${version}\n`);
  table(["Lab", "Input to DOM, median", "Its slowest slider", "Download, gzipped"], rows);
  table(EXAMPLE_HEAD, await exampleRows());
  table(CAMPAIGN_HEAD, await campaignRows());
  table(PARTS_HEAD, await partsRows());
  table(BLOCKS_HEAD, await blocksRows());
  table(OWN_ENGINE_HEAD, await ownEnginePageRows());
  table(GRADING_HEAD, await gradingRows());
  table(LOADING_HEAD, await loadingRows());
  table(PLAYGROUND_HEAD, await playgroundRows());
}
