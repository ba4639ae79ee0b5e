// What a reader waits for and downloads, in Chromium.
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/chromium.mjs";
import { BASE, serve, transferSize } from "../tests/support/server.mjs";
import { LABS } from "../tests/support/wasm.mjs";
import { median } from "./engine.mjs";

/**
 * Milliseconds from each input event until the lab is ready and laid out. Runs in the page.
 * @param {Element} lab @param {boolean} [stopsAtFirstResult] to leave out the wait for a follow-up
 */
export async function dragEachSlider(lab, stopsAtFirstResult) {
  const isBusy = () => lab.getAttribute("state") === "busy";
  const isWaiting = () => (stopsAtFirstResult ? lab.shadowRoot.querySelector(".lab[data-stale]") : isBusy());
  const nextTask = () => new Promise((later) => setTimeout(later));
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const sliders = [];
  for (const input of lab.shadowRoot.querySelectorAll('.panel > .controls input[type="range"]')) {
    const start = Number(input.value);
    const times = [];
    const stride = Math.ceil((input.max - input.min) / 60) * (start > (Number(input.min) + Number(input.max)) / 2 ? -1 : 1);
    for (let move = 1; move <= 24; move++) {
      await frame();
      input.value = String(start + (move % 4) * stride);
      const begun = performance.now();
      input.dispatchEvent(new Event("input", { bubbles: true }));
      while (isWaiting()) await nextTask();
      lab.getBoundingClientRect();
      times.push(performance.now() - begun);
      while (isBusy()) await nextTask();
    }
    sliders.push(times);
  }
  return sliders;
}

/** @returns {Promise<{ version: string, rows: string[][] }>} a row per lab: its median, its slowest slider's, and its download */
export async function pageRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const rows = [];
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  for (const id of LABS) {
    site.files["/index.html"] = `<!doctype html><script type="module" src="${BASE}embed.js"></script><ash-lab lab="${id}"></ash-lab>`;
    site.requests.length = 0;
    const alone = await browser.newPage();
    await alone.goto(site.origin);
    await alone.locator('[state="ready"]').waitFor();
    await alone.close();
    const files = site.requests.filter((path) => path.startsWith(BASE));
    const bytes = files.reduce((sum, path) => sum + transferSize(path.slice(BASE.length)), 0);
    // The playground is the harder case: its tables are open, and its labs share a spec.
    await page.goto(`${site.url}#v=1&lab=${id}`);
    await page.waitForFunction(() => [...document.querySelectorAll("ash-lab[lab]")].every((lab) => lab.report));
    /** @param {boolean} stopsAtFirstResult */
    const timeDrags = async (stopsAtFirstResult) => {
      const sliders = await page.locator(`ash-lab[lab="${id}"]`).evaluate(dragEachSlider, stopsAtFirstResult);
      return [median(sliders.flat()), Math.max(...sliders.map(median))].map((ms) => `${ms.toFixed(1)} ms`);
    };
    rows.push([`\`${id}\``, ...(await timeDrags(false)), `${(bytes / 1000).toFixed(1)} kB`]);
    if (id === "deck") rows.push(["`deck`, before the strong players join", ...(await timeDrags(true)), ""]);
  }
  const version = browser.version();
  await browser.close();
  site.close();
  return { version, rows };
}
