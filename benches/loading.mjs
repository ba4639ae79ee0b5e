// What a reader on a slow line waits for, with an empty cache, from a host that compresses text and not wasm.
import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/support/chromium.mjs";
import { assets, BASE, serve, transferSize } from "../tests/support/server.mjs";
import { median } from "./engine.mjs";

const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, locale: "en-US" };
const LOADS = 3;

/** Gives the page `load`, a promise of its times. A knob is moved as soon as there is one. Runs in the page. */
function watchLoad() {
  let shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value))).observe({ type: "layout-shift", buffered: true });
  /** When the first frame in which the condition held was painted. @param {() => unknown} condition @returns {Promise<number>} */
  const painted = (condition) =>
    new Promise(function look(done) {
      requestAnimationFrame(() => (condition() ? setTimeout(() => done(performance.now())) : look(done)));
    });
  const host = () => document.querySelector("ash-chart, ash-lab");
  const box = () => document.querySelector("ash-knob[slider], ash-lab")?.shadowRoot?.querySelector('[type="text"]:is([name="regimes.convergent"], :not([name]))');
  const hasChart = () => [host(), host()?.shadowRoot].some((root) => [...(root?.querySelectorAll("svg path") ?? [])].some((path) => path.checkVisibility()));
  async function answer() {
    await painted(box);
    box().value = "950";
    box().dispatchEvent(new Event("input", { bubbles: true }));
    return painted(() => host().shadowRoot?.textContent.includes("G = 950"));
  }
  async function measure() {
    const [chart, answered] = await Promise.all([painted(hasChart), answer()]);
    const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    const bytes = entries.filter((entry) => entry.responseEnd <= answered).reduce((sum, entry) => sum + entry.transferSize, 0);
    return { chart, answered, bytes };
  }
  Object.assign(window, { load: measure(), layoutShift: () => shift });
}

/** @param {import("@playwright/test").Browser} browser @param {string} url @param {number} slowdown of the processor */
async function loadOnce(browser, url, slowdown) {
  const page = await browser.newPage(PHONE);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_LINE);
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.addInitScript(watchLoad);
  await page.goto(url, { waitUntil: "commit" });
  const times = await page.evaluate("window.load");
  if (slowdown === 1) await page.locator("ash-lab").last().and(page.locator('[state="ready"]')).waitFor({ timeout: 0 });
  const shift = await page.evaluate("window.layoutShift()");
  await page.close();
  return { ...times, shift };
}

export const LOADING_HEAD = ["At 1.6 Mbit/s and 150 ms, on a phone's width", "Median", "Target"];

/** @returns {Promise<string[][]>} */
export async function loadingRows() {
  const site = await serve();
  site.compressesText = true;
  site.files["/book.html"] = `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="${BASE}embed.js"></script><ash-lab lab="feedback"></ash-lab>`;
  const browser = await chromium.launch(launchOptions);
  /** @param {string} url @param {number} slowdown */
  async function medians(url, slowdown) {
    const loads = [];
    for (let count = 0; count < LOADS; count++) loads.push(await loadOnce(browser, url, slowdown));
    return Object.fromEntries(Object.keys(loads[0]).map((key) => [key, median(loads.map((load) => load[key]))]));
  }
  const playground = await medians(site.url, 1);
  const slowed = await medians(site.url, 4);
  const embedded = await medians(`${site.origin}/book.html`, 1);
  await browser.close();
  site.close();
  const seconds = (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)} s`;
  const kilobytes = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(0)} kB`;
  return [
    ["The first chart on screen", seconds(playground.chart), "1.5 s"],
    ["The first answer to a knob", seconds(playground.answered), "5 s"],
    ["The same, with the processor slowed four times", seconds(slowed.answered), ""],
    ["Bytes before the playground's first answer", kilobytes(playground.bytes), "800 kB"],
    ["Bytes before an embedded 7.1 answers", kilobytes(embedded.bytes), "750 kB"],
    ["Layout shift until the last lab has started", playground.shift.toFixed(3), "under 0.02"],
    ...Object.entries(assets()).map(([name, { wasm }]) => [`The wasm \`${name}\`, gzipped`, kilobytes(transferSize(wasm)), ""]),
  ];
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const row of [LOADING_HEAD, ...(await loadingRows())]) console.log(`| ${row.join(" | ")} |`);
}
