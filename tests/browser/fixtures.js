import { test as base, expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { serve } from "../support/server.mjs";

export { expect };
export { LABS } from "../support/wasm.mjs";

export const test = base.extend({
  /** The built site, under a sub-path. */
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  /** Whether the playground's whole labs start unfolded, as most tests want them. */
  unfolded: [true, { option: true }],
  context: async ({ context, unfolded }, use) => {
    const unfold = () => document.querySelectorAll("details.fold").forEach((fold) => (fold.open = true));
    if (unfolded) await context.addInitScript(`addEventListener("DOMContentLoaded", ${unfold})`);
    await use(context);
  },
  /** Console errors. A test that expects some takes them out. */
  errors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(String(error.error())));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  /** Opens a page on another origin that holds `body` and the script tag. */
  embed: async ({ page, site }, use) => {
    const host = await serve({});
    const embed = async (body, { root = 'lang="en"', head = "", wait = true } = {}) => {
      host.files["/index.html"] = `<!doctype html><html ${root}><head><meta charset="utf-8"><title>A book</title>
        <meta name="viewport" content="width=device-width, initial-scale=1">${head}
        <script type="module" src="${site.url}embed.js"></script></head><body><main><h1>A chapter</h1>${body}</main></body></html>`;
      await page.goto(`${host.origin}/`);
      return wait ? ready(page.locator("ash-lab").first()) : page.locator("ash-lab").first();
    };
    await use(Object.assign(embed, { host }));
    host.close();
  },
});

export async function ready(lab) {
  await expect(lab).toHaveAttribute("state", "ready", { timeout: 60_000 });
  return lab;
}

/** Loads the page anew. Going straight to a URL that differs only in its fragment would not. */
export const visitAfresh = (page, url) => page.goto("about:blank").then(() => page.goto(url));

/** Holds back every wasm, or the one of this name, until the function that it gives is called. */
export async function holdWasm(page, name = "*") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/assets/${name}.*.wasm.gz`, (route) => released.then(() => route.continue()));
  return release;
}

/** Makes every input look as if it were slow to handle, so that the page puts off what it can. */
export const slowClock = (page) =>
  page.evaluate(() => {
    const now = Date.now;
    let lag = 0;
    let step = 0;
    Date.now = () => now() + (lag += step);
    const slowDown = () => {
      step = 100;
      setTimeout(() => (step = 0));
    };
    ["input", "keydown", "click"].forEach((type) => addEventListener(type, slowDown, true));
  });

export const wasmRequests = (site) => site.requests.filter((path) => path.includes(".wasm"));

export const labOn = (page, id) => page.locator(`ash-lab[lab="${id}"]`);
export const box = (lab, path) => lab.locator(`input[type="text"][name="${path}"]`);
export const slider = (lab, path) => lab.locator(`input[type="range"][name="${path}"]`);
export const act = (lab, action) => lab.locator(`[data-act="${action}"]`);
export const reportOf = async (lab) => (await ready(lab)).evaluate((element) => element.report);

export async function download(lab, format) {
  const [saved] = await Promise.all([lab.page().waitForEvent("download"), act(lab, format).click()]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

/** Gives the page `heapInUse()`, in bytes of the wasm's memory, and `leak()`, which loses the smallest block there is. */
export const exposeMemory = (page) =>
  page.addInitScript(() => {
    const SMALLEST_BLOCK = 16;
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      const { memory, __wbindgen_malloc: allocate, __wbindgen_free: free } = instance.exports;
      window.leak = () => allocate(1, 1);
      // The memory's size hides a leak while there is room to spare, so count that room by filling it.
      window.heapInUse = () => {
        const size = memory.buffer.byteLength;
        const blocks = [];
        while (memory.buffer.byteLength === size) blocks.push(allocate(1, 1));
        blocks.forEach((block) => free(block, 1, 1));
        return size - SMALLEST_BLOCK * (blocks.length - 1);
      };
      return instance;
    };
  });

/** Once `lab` shows progress, types `x0` into the loop lab `other`. Gives each lab's state and x0 in that same task. */
export async function typeWhileBusy(lab, other, x0) {
  await expect.poll(() => lab.locator("progress.work").evaluate((bar) => bar.value), { intervals: [20] }).toBeGreaterThan(0);
  return box(other, "x0").evaluate((input, value) => {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return [...document.querySelectorAll("ash-lab")].map((one) => [one.getAttribute("state"), one.report.x0]);
  }, x0);
}
