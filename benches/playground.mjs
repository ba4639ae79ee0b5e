// What sharing a page with every other lab costs, and how long the heaviest links hold the main thread, in Chromium.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/support/chromium.mjs";
import { BASE, ROOT, serve } from "../tests/support/server.mjs";
import { median } from "./engine.mjs";

/** @typedef {import("@playwright/test").Browser} Browser @typedef {Awaited<ReturnType<typeof serve>>} Site */

const HEAVY_LINKS = readFileSync(join(ROOT, "tests/cases/heavy-links.txt"), "utf8").trim().split("\n");
const LOADS = 31;
const VISITS = 5;
const DRAGS = 9;
const viewport = { width: 1280, height: 900 };
/** @param {number} value */
const ms = (value) => `${value.toFixed(0)} ms`;

/** @param {string} attributes @returns {string} a page with that one lab on it */
const alone = (attributes) =>
  `<!doctype html><meta charset="utf-8"><script type="module" src="${BASE}embed.js"></script><ash-lab ${attributes}></ash-lab>`;

/** @param {import("@playwright/test").Page} page */
const settled = (page) =>
  page.waitForFunction(() => [...document.querySelectorAll("ash-lab")].every((lab) => /ready|error/.test(lab.getAttribute("state") ?? "")), null, { timeout: 0, polling: 250 });

/** Milliseconds from the last move of a short drag until the lab has answered. Runs in the page. @param {Element} lab @param {number} from */
async function drag(lab, from) {
  const input = /** @type {HTMLInputElement} */ (lab.shadowRoot?.querySelector('input[type="range"][name="params.playerHp"]'));
  let moved = 0;
  for (const value of [from, from + 1, from + 2]) {
    await new Promise((later) => setTimeout(later, 30));
    input.value = String(value);
    moved = performance.now();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  while (lab.getAttribute("state") === "busy") await new Promise((later) => setTimeout(later));
  return performance.now() - moved;
}

/** @param {Browser} browser @param {string} url @returns {Promise<number[]>} */
async function dragsOn(browser, url) {
  const page = await browser.newPage({ viewport });
  const times = /** @type {number[]} */ ([]);
  await page.goto(url);
  const lab = page.locator('ash-lab[lab="region"]');
  await lab.and(page.locator('[state="ready"]')).waitFor({ timeout: 0 });
  for (let count = 0; count < DRAGS; count++) {
    // Long enough for the other labs to have taken the workers.
    await page.waitForTimeout(900);
    times.push(await lab.evaluate(drag, 61 + 3 * count));
  }
  await page.close();
  return times;
}

/** The first link has a 30-card deck and the careful player, so every battle lab has work to do. @param {Browser} browser @param {Site} site */
async function dragRow(browser, site) {
  const [, changes] = HEAVY_LINKS[0].split("lab=region&");
  site.files["/alone.html"] = alone(`lab="region" set="${changes}"`);
  /** @type {number[][]} */
  const times = [[], []];
  for (let visit = 0; visit < VISITS; visit++) {
    for (const [which, url] of [site.url + HEAVY_LINKS[0], `${site.origin}/alone.html`].entries()) {
      times[which].push(...(await dragsOn(browser, url)));
    }
  }
  const medians = times.map(median);
  return ["A drag in `region` is answered, on the playground and alone", ...medians.map(ms), (medians[0] / medians[1]).toFixed(2), "1.5 or less"];
}

/** Gives the page `firstChart`: when the first frame with a chart in it was painted. Runs in the page. */
function watchForChart() {
  const hasChart = () => [...document.querySelectorAll("ash-chart, ash-lab")].some((one) => one.shadowRoot?.querySelector(".chart svg path"));
  /** @param {(time: number) => void} done */
  const look = (done) => requestAnimationFrame(() => (hasChart() ? setTimeout(() => done(performance.now())) : look(done)));
  Object.assign(window, { firstChart: new Promise(look) });
}

/** @param {Browser} browser @param {Site} site */
async function firstChartRow(browser, site) {
  site.files["/alone.html"] = alone('lab="feedback"');
  /** @type {number[][]} */
  const times = [[], []];
  for (let load = 0; load < LOADS; load++) {
    for (const [which, url] of [site.url, `${site.origin}/alone.html`].entries()) {
      const page = await browser.newPage({ viewport });
      await page.addInitScript(watchForChart);
      await page.goto(url);
      times[which].push(await page.evaluate("window.firstChart"));
      await page.close();
    }
  }
  const medians = times.map(median);
  return ["The first live chart is painted, on the playground and alone", ...medians.map(ms), (medians[0] / medians[1]).toFixed(2), "1.3 or less"];
}

/** Gives the page `longestTask`. Browsers report only tasks of 50 ms or more. Runs in the page. */
function watchTasks() {
  let longest = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
    Object.assign(window, { longestTask: longest });
  }).observe({ type: "longtask", buffered: true });
}

/** From the load until the link's lab has answered, and the others have had `othersMs` to. @param {Browser} browser @param {Site} site @param {string} link */
async function longestTask(browser, site, link, othersMs = 15_000) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(watchTasks);
  await page.goto(site.url + link);
  await page.locator(`ash-lab[lab="${/lab=(\w+)/.exec(link)?.[1]}"][state="ready"]`).waitFor({ timeout: 0, state: "attached" });
  await Promise.race([settled(page).catch(() => {}), page.waitForTimeout(othersMs)]);
  await page.waitForTimeout(500);
  const longest = Number(await page.evaluate("window.longestTask ?? 0"));
  await page.close();
  return longest ? ms(longest) : "under 50 ms";
}

export const PLAYGROUND_HEAD = ["Measure", "Time", "Alone", "Ratio", "Target"];

/** @returns {Promise<string[][]>} */
export async function playgroundRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const rows = [await dragRow(browser, site), await firstChartRow(browser, site)];
  for (const [index, link] of HEAVY_LINKS.entries()) {
    rows.push([`The longest main-thread task, heavy link ${index + 1}`, await longestTask(browser, site, link), "", "", "under 200 ms"]);
  }
  await browser.close();
  site.close();
  return rows;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const row of [PLAYGROUND_HEAD, ...(await playgroundRows())]) console.log(`| ${row.join(" | ")} |`);
}
