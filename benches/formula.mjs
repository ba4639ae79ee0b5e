// Formulas against the same loops written by hand, and each example's answer to a key and to a slider.
// Runs alone as `node benches/formula.mjs`.
import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { launchOptions } from "../tests/support/chromium.mjs";
import { BASE, serve } from "../tests/support/server.mjs";
import { ashlab } from "../tests/support/wasm.mjs";
import { median, race, shown } from "./engine.mjs";

/** @param {string} name */
const example = (name) => readFileSync(`config/formulas/${name}.en.txt`, "utf8");

const GOLDEN_RATIO = 0x9e3779b9;

/** @param {number} bits */
function mix(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** The formula's own draws, so that both sides must count the same wins. @param {number} key @param {number} turn @param {number} site @param {number} faces */
const below = (key, turn, site, faces) => (((mix((key + Math.imul(turn * 4096 + site, GOLDEN_RATIO)) | 0) >>> 0) * faces) / 2 ** 32) | 0;

/** @typedef {(row: number, col: number, key: number) => boolean} Wins */
/** @param {string} param @param {number} from @param {number} to */
const axis = (param, from, to, step = 1) => ({ param, from, to, step });

/**
 * `baseline` is the ratio of an interpreter that has only whole arithmetic. The rest of the language must not slow these.
 * @type {{ name: string, formula: string, row: ReturnType<typeof axis>, col: ReturnType<typeof axis>, seeds: number, baseline: number, wins: Wins }[]}
 */
const SWEEPS = [
  {
    name: "Rubber band",
    formula: example("rubber-band"),
    row: axis("skill", 0, 10),
    col: axis("band", 0, 500, 25),
    seeds: 256,
    baseline: 4.7,
    wins(skill, band, key) {
      let lead = 0;
      for (let turn = 1; turn <= 40; turn++) lead += skill + below(key, turn, 0, 21) - below(key, turn, 1, 21) - (((band * lead) / 1000) | 0);
      return lead > 0;
    },
  },
  {
    name: "Pity counter",
    formula: example("pity"),
    row: axis("rate", 0, 100, 10),
    col: axis("pity", 10, 100, 10),
    seeds: 256,
    baseline: 4.7,
    wins(rate, pity, key) {
      let rares = 0;
      let dry = 0;
      for (let turn = 1; turn <= 150; turn++) {
        const hit = below(key, turn, 0, 1000) < rate || dry + 1 >= pity;
        rares += hit ? 1 : 0;
        dry = hit ? 0 : dry + 1;
      }
      return rares >= 5;
    },
  },
  {
    name: "Gambler's ruin",
    formula: "turns 10000\nknob p = 500 in 0..1000\nknob start = 5 in 1..19\nstock purse = start\nnext purse = purse + if(chance(p), 1, -1)\nwin when purse == 20\nlose when purse == 0",
    row: axis("p", 450, 550, 10),
    col: axis("start", 1, 19),
    seeds: 256,
    baseline: 1.9,
    wins(p, purse, key) {
      for (let turn = 1; turn <= 10000 && purse > 0 && purse < 20; turn++) purse += below(key, turn, 0, 1000) < p ? 1 : -1;
      return purse === 20;
    },
  },
  {
    name: "7.1 with a cap, no chance",
    formula: "turns 100\nknob G = 900 in 0..2000\nknob c = 12 in 0..40\nstock x = 100\nnext x = min(500, G * x / 1000 + c)\nwin when turn == 100 and x >= 200",
    row: axis("G", 800, 1300),
    col: axis("c", 0, 40),
    seeds: 1,
    baseline: 7.7,
    wins(G, c) {
      let x = 100;
      for (let turn = 1; turn <= 100; turn++) x = Math.min(500, (((G * x) / 1000) | 0) + c);
      return x >= 200;
    },
  },
];

/** @param {(typeof SWEEPS)[number]} sweep */
function byHand({ row, col, seeds, wins }) {
  const values = ({ from, to, step }) => Array.from({ length: (to - from) / step + 1 }, (_, at) => from + at * step);
  const cell = (y, x) => {
    let won = 0;
    for (let seed = 1; seed <= seeds; seed++) won += wins(y, x, mix((seed + GOLDEN_RATIO) | 0)) ? 1 : 0;
    return won;
  };
  return values(row).map((y) => values(col).map((x) => cell(y, x)));
}

export const SWEEP_HEAD = ["Sweep of a formula", "ashlab", "JavaScript by hand", "Times as slow", "Baseline", "Target"];

/** @returns {string[][]} */
export function sweepRows() {
  return SWEEPS.map((sweep) => {
    const { name, formula, row, col, seeds, baseline } = sweep;
    const ours = () => ashlab.win_plane({ formula }, { row, col, seeds: { from: 1, count: seeds } }).wins;
    const wins = ours();
    assert.deepEqual(wins, byHand(sweep));
    const [wasm, script] = race(ours, () => byHand(sweep));
    return [`${name}: ${wins.flat().length} cells × ${seeds}`, shown(wasm), shown(script), (wasm / script).toFixed(1), String(baseline), "≤ 10"];
  });
}

/** Milliseconds from each input event until the lab is laid out. Runs in the page. @param {Element} lab */
async function typeAndDrag(lab) {
  const time = async (field, values) => {
    const times = [];
    for (let move = 0; move < 30; move++) {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      field.value = values[move % values.length];
      const begun = performance.now();
      field.dispatchEvent(new Event("input", { bubbles: true }));
      while (lab.getAttribute("state") === "busy") await new Promise((later) => setTimeout(later));
      lab.getBoundingClientRect();
      times.push(performance.now() - begun);
    }
    return times;
  };
  const [slider, text] = ['input[type="range"]', "textarea"].map((field) => lab.shadowRoot.querySelector(field));
  const dragged = await time(slider, [1, 2, 3].map((step) => Number(slider.value) + step));
  return [dragged, await time(text, [1, 2].map((extra) => text.value.replace(/^next.*/m, `$& + ${extra}`)))];
}

export const EXAMPLE_HEAD = ["Example formula", "Slider to DOM, median", "Key to DOM, median", "Target"];

/** @returns {Promise<string[][]>} */
export async function exampleRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const rows = [];
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  site.files["/index.html"] = `<!doctype html><script type="module" src="${BASE}embed.js"></script><ash-lab lab="formula"></ash-lab>`;
  await page.goto(site.origin);
  await page.locator('[state="ready"]').waitFor();
  for (const button of await page.locator('[data-act="example"]').all()) {
    await button.click();
    const times = await page.locator("ash-lab").evaluate(typeAndDrag);
    rows.push([await button.innerText(), ...times.map((each) => shown(median(each))), "≤ 16.7 ms"]);
  }
  await browser.close();
  site.close();
  return rows;
}

if (process.argv[1]?.endsWith("formula.mjs")) {
  console.table([SWEEP_HEAD, ...sweepRows()]);
  if (process.argv[2] !== "sweeps") console.table([EXAMPLE_HEAD, ...(await exampleRows())]);
}
