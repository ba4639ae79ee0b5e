// What a campaign adds to its battles, and how fast each preset answers a slider. Runs alone too.
import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import * as oracle from "../tests/reference/campaign.mjs";
import { launchOptions } from "../tests/support/chromium.mjs";
import { serve } from "../tests/support/server.mjs";
import { ashlab, json, spec } from "../tests/support/wasm.mjs";
import { median, race, shown } from "./engine.mjs";
import { dragEachSlider } from "./page.mjs";

const PRESETS = ["noFeedback", "snowball", "catchUp", "lateCatchUp", "book"];
const SEEDS = { from: 1, count: 10_000 };

/**
 * The campaign, against as many battles played bare: the fights of its typical seed's two runs, each on every seed.
 * @param {string} preset @returns {number[]} the times of both, in ms
 */
function costs(preset) {
  const game = spec();
  const fights = [];
  const whole = () => ashlab.campaign(game, { preset, seeds: SEEDS });
  const { rules, typicalSeed } = whole();
  const record = (fight) => {
    fights.push(structuredClone(fight));
    return ashlab.run_spec(fight);
  };
  oracle.campaign(record, game, rules, [typicalSeed]);
  assert.equal(fights.length, 2 * rules.fights);
  return race(whole, () => fights.forEach((fight) => ashlab.observe(fight, { seeds: SEEDS })));
}

/** @returns {Promise<string[][]>} a row per preset, under `CAMPAIGN_HEAD` */
export async function campaignRows() {
  const times = PRESETS.map(costs);
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const rows = [];
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  for (const [at, preset] of PRESETS.entries()) {
    await page.goto("about:blank");
    await page.goto(`${site.url}#v=1&lab=campaign&preset=${preset}`);
    const lab = page.locator('ash-lab[lab="campaign"][state="ready"]');
    await lab.waitFor();
    await page.waitForFunction(() => !document.querySelector('ash-scope[state="busy"]'));
    assert.equal(await lab.evaluate((element) => element.report.seeds), json("config/campaign.json").seeds.count);
    const sliders = await lab.evaluate(dragEachSlider);
    const [whole, bare] = times[at];
    rows.push([`\`${preset}\``, shown(median(sliders.flat())), shown(Math.max(...sliders.map(median))), shown(whole), shown(bare), (whole / bare).toFixed(2)]);
  }
  await browser.close();
  site.close();
  return rows;
}

export const CAMPAIGN_HEAD = ["Campaign", "Input to DOM, median", "Its slowest slider (target 16.7 ms)", "10,000 seeds", "Their battles alone", "Ratio (target 1.5)"];

if (process.argv[1] === import.meta.filename) console.table([CAMPAIGN_HEAD, ...(await campaignRows())]);
