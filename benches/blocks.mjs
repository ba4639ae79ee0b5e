// How long a chapter of ten blocks takes to answer one move of a knob. Run it alone with `node benches/blocks.mjs`.
import { chromium } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { launchOptions } from "../tests/support/chromium.mjs";
import { BASE, serve } from "../tests/support/server.mjs";
import { dragRow } from "./parts.mjs";

/** For each lab: a knob that changes every block, its shipped templates, and a template for a table. */
const CHAPTERS = {
  feedback: ["x0", ["feedback"], "{% for r in regimes %}{{ r.regime }}|{{ r.xEnd }}|{{ r.ratios[0] | percent }}\n{% endfor %}"],
  coupling: ["operatingPoint.value", ["coupling", "coupling-csv"], "{% for name, value in base | items %}{{ name }}|{{ value }}|{{ runs }}\n{% endfor %}"],
};

/** Eight blocks of output and two tables. */
function tenBlocks(lab, knob, names) {
  const output = Array.from({ length: 8 }, (_, n) => `<ash-block name="${names[n % names.length]}"></ash-block>`);
  const table = '<ash-block template="rows.jinja"><table><tr><th>a<th>b<th>c</table></ash-block>';
  return `<!doctype html><meta charset="utf-8"><script type="module" src="${BASE}embed.js"></script><ash-scope lab="${lab}"></ash-scope>
    <p><ash-knob path="${knob}"></ash-knob></p>${table}${output.join("")}${table}`;
}

export const BLOCKS_HEAD = ["Ten blocks of", "Input to layout, median", "95th percentile", "Target"];

/** @returns {Promise<string[][]>} */
export async function blocksRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const rows = [];
  for (const [lab, [knob, names, rowsTemplate]] of Object.entries(CHAPTERS)) {
    site.files["/index.html"] = tenBlocks(lab, knob, names);
    site.files["/rows.jinja"] = rowsTemplate;
    await page.goto(site.origin);
    await page.waitForFunction(() => document.querySelectorAll('[state="ready"]').length === 12);
    rows.push(await dragRow(page, lab, { awaited: "*", watched: "ash-block:last-of-type", count: 12 }));
  }
  await browser.close();
  site.close();
  return rows;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.table([BLOCKS_HEAD, ...(await blocksRows())]);
