import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addPython, watchEngineWorkers } from "../support/pyodide.mjs";
import { BASE, ROOT } from "../support/server.mjs";
import { test as base } from "./fixtures.js";

export const example = (path) => readFileSync(join(ROOT, "examples", path), "utf8");

export const test = base.extend({
  site: async ({ site, context }, use) => {
    addPython(site);
    await context.addInitScript(watchEngineWorkers);
    await use(site);
  },
  /** As `embed`, with both ports beside the page. It does not wait for a lab. */
  book: async ({ embed, site }, use) => {
    const { host } = embed;
    host.types[".mjs"] = "text/javascript";
    for (const name of ["port.py", "port.mjs"]) host.files[`/${name}`] = example(`engines/${name}`);
    /** Holds back about half of Python's download, until the function that it gives is called. */
    const holdPython = () => {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      site.files[`${BASE}pyodide/pyodide.asm.wasm.gz`] = () => released;
      return () => release();
    };
    await use(Object.assign((body, options) => embed(body, { wait: false, ...options }), { host, holdPython }));
  },
});

export const engineWorkers = (page) => page.evaluate(() => window.engineWorkers);
export const batchesSent = async (page) => (await engineWorkers(page)).reduce((sum, worker) => sum + worker.batches, 0);
export const pythonRequests = (site) => site.requests.filter((path) => path.includes("/pyodide/"));
