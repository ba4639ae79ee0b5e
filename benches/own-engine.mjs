// An author's engine: the 15.2 region on examples/engines/port.py, from the command line and in the page.
import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { launchOptions } from "../tests/support/chromium.mjs";
import { addPython, watchEngineWorkers } from "../tests/support/pyodide.mjs";
import { BASE, serve } from "../tests/support/server.mjs";
import { median } from "./engine.mjs";

const ENGINE = "examples/engines/port.py";
const ROUNDS = 3;

export const OWN_ENGINE_HEAD = ["The 15.2 region on a Python engine", "Measured", "Target"];

/** @param {string} program @param {string[]} args */
function timed(program, ...args) {
  const began = performance.now();
  const output = JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 }));
  return { seconds: (performance.now() - began) / 1000, output };
}

/** Both sides are whole commands, so each pays for starting Python. @returns {string[][]} */
export function commandLineRows() {
  const log = execFileSync("cargo", ["build", "--locked", "--release", "--message-format=json"], { encoding: "utf8", stdio: "pipe" });
  const { executable } = log.trim().split("\n").map((line) => JSON.parse(line)).findLast((message) => message.executable);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const ours = timed(executable, "region", "--engine", ENGINE, "--json");
    const book = timed("python3", "-B", "benches/region_loop.py");
    const shallow = timed("python3", "-B", "benches/region_loop.py", "--shallow");
    assert.deepEqual(ours.output.report.endings, book.output, "the plain loop played other battles");
    return { ours, book, shallow };
  });
  const seconds = (key) => median(rounds.map((round) => round[key].seconds));
  const against = (key) => `${seconds("ours").toFixed(2)} s against ${seconds(key).toFixed(2)} s: ${(seconds(key) / seconds("ours")).toFixed(2)}×`;
  return [
    [`Command line on ${availableParallelism()} cores, against the book's plain Python loop over the same battles`, against("book"), "≥ 1.5× on two cores"],
    ["The same, if that loop did not copy the spec for each battle", against("shallow"), ""],
  ];
}

/** Runs in the page, before its scripts. */
function noteFirstCells() {
  const look = () => {
    const drawn = document.querySelector("ash-lab")?.shadowRoot?.querySelector(".sketch svg, .chart svg");
    if (drawn) window.firstCellsAt = performance.now();
    else requestAnimationFrame(look);
  };
  look();
}

/** @param {import("@playwright/test").Browser} browser @param {string} url */
async function visit(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript(watchEngineWorkers);
  await page.addInitScript(noteFirstCells);
  await page.addInitScript(() => addEventListener("change", () => (window.readyAt ??= performance.now())));
  await page.goto(url);
  const lab = page.locator("ash-lab");
  const settle = () => page.locator('ash-lab[state="ready"]').waitFor({ timeout: 300_000 });
  const move = (value) => lab.evaluate((element, playerHp) => element.set({ "params.playerHp": playerHp }), value).then(settle);
  const runs = () => page.evaluate(() => window.engineWorkers.reduce((sum, worker) => sum + worker.runs, 0));

  await settle();
  const { workers, firstCellsAt, readyAt } = await page.evaluate(() => ({ workers: window.engineWorkers, firstCellsAt: window.firstCellsAt, readyAt: window.readyAt }));
  const started = workers.filter((worker) => worker.times.ready < readyAt);
  const availableMs = started.reduce((sum, worker) => sum + readyAt - worker.times.ready, 0);
  const insideMs = started.reduce((sum, worker) => sum + worker.insideMs, 0);
  await move(50);
  const before = await runs();
  await move(60);
  const runsToGoBack = (await runs()) - before;
  await page.close();
  return { outside: 1 - insideMs / availableMs, firstCells: (firstCellsAt - workers[0].times.importing) / 1000, whole: (readyAt - workers[0].times.importing) / 1000, runsToGoBack };
}

/** @returns {Promise<string[][]>} */
export async function ownEnginePageRows() {
  const site = await serve();
  addPython(site);
  site.files["/port.py"] = readFileSync(ENGINE);
  site.files["/index.html"] = `<!doctype html><script type="module" src="${BASE}embed.js"></script><ash-lab lab="region" engine="port.py"></ash-lab>`;
  const browser = await chromium.launch(launchOptions);
  const visits = [];
  for (let round = 0; round < ROUNDS; round++) visits.push(await visit(browser, site.origin));
  await browser.close();
  site.close();
  const middle = (key) => median(visits.map((one) => one[key]));
  return [
    ["In the page, the workers' time outside `run_spec`, from each one's start to the result", `${(100 * middle("outside")).toFixed(0)}%`, "≤ 20%"],
    ["The first cells drawn, after Python has started", `${middle("firstCells").toFixed(2)} s`, "≤ 0.5 s"],
    ["The whole result, after Python has started", `${middle("whole").toFixed(1)} s`, ""],
    ["Calls to the engine when a knob moves back", String(Math.max(...visits.map((one) => one.runsToGoBack))), "0"],
  ];
}
