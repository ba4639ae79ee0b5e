// How long a page of 100 parts takes to answer one move of a knob. Run it alone with `node benches/parts.mjs`.
import { chromium } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { launchOptions } from "../tests/support/chromium.mjs";
import { BASE, serve } from "../tests/support/server.mjs";

const FRAME_MS = 1000 / 60;
/** For each lab: the knob that is moved, and the path of the nth figure. */
const PAGES = {
  feedback: ["regimes.convergent", (n) => `regimes[2].xs[${1 + (n % 16)}]`],
  region: ["params.playerHp", (n) => `winPermille[${n % 8}][${8 + (n % 9)}]`],
};

/** 60 values, 15 tests, 10 knobs, 10 phrases, 3 charts, a table and a verdict. */
function hundredParts(lab, knob, figure) {
  const repeat = (count, tag) => Array.from({ length: count }, (_, n) => tag(n)).join(" ");
  return `<!doctype html><script type="module" src="${BASE}embed.js"></script><ash-scope lab="${lab}"></ash-scope><p>
    ${repeat(10, () => `<ash-knob path="${knob}"></ash-knob> <ash-try set="${knob}=50">try</ash-try>`)}
    ${repeat(60, (n) => `and <ash-value path="${figure(n)}"></ash-value>`)}
    ${repeat(15, (n) => `<ash-when path="${figure(n)}" min="110">then</ash-when>`)}</p>
    <ash-verdict></ash-verdict>${repeat(3, () => "<ash-chart></ash-chart>")}<ash-table></ash-table>`;
}

/**
 * Milliseconds from each input event until the page is laid out. Runs in the page.
 * @param {{ awaited: string, watched: string, count: number }} parts what must be ready, what must change, and how many elements there are
 */
async function drag({ awaited, watched, count }) {
  const input = document.querySelector("ash-knob").shadowRoot.querySelector("input");
  const start = Number(input.value);
  const times = [];
  const texts = new Set();
  for (let move = 1; move <= 60; move++) {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    input.value = String(start + 5 * (move % 8));
    const begun = performance.now();
    input.dispatchEvent(new Event("input", { bubbles: true }));
    while (document.querySelector(`${awaited}[state="busy"]`)) await new Promise((later) => setTimeout(later));
    document.body.getBoundingClientRect();
    times.push(performance.now() - begun);
    texts.add(document.querySelector(watched).textContent);
  }
  if (texts.size !== 8 || document.querySelectorAll('[state="ready"]').length !== count) throw new Error("the parts did not follow the knob");
  return times.sort((a, b) => a - b);
}

/** @param {import("@playwright/test").Page} page @param {string} lab @param {Parameters<typeof drag>[0]} parts @returns {Promise<string[]>} */
export async function dragRow(page, lab, parts) {
  const times = await page.evaluate(drag, parts);
  return [`\`${lab}\``, ...[times[30], times[56], FRAME_MS].map((ms) => `${ms.toFixed(1)} ms`)];
}

export const PARTS_HEAD = ["100 parts of", "Input to layout, median", "95th percentile", "Target"];

/** @returns {Promise<string[][]>} */
export async function partsRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const rows = [];
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  for (const [lab, [knob, figure]] of Object.entries(PAGES)) {
    site.files["/index.html"] = hundredParts(lab, knob, figure);
    await page.goto(site.origin);
    await page.locator('ash-table[state="ready"]').waitFor();
    rows.push(await dragRow(page, lab, { awaited: "ash-scope", watched: "p", count: 101 }));
  }
  await browser.close();
  site.close();
  return rows;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.table([PARTS_HEAD, ...(await partsRows())]);
