import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BASE, ROOT } from "./server.mjs";

let folder;

/** Serves Python beside the site's embed.js, as an author who has added it does. */
export function addPython(site) {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), "ashlab-python-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    execFileSync(process.execPath, [join(ROOT, "npm/pyodide.js"), folder]);
  }
  const others = { ...site.mounts };
  // The first prefix that matches is used.
  Object.keys(others).forEach((prefix) => delete site.mounts[prefix]);
  Object.assign(site.mounts, { [`${BASE}pyodide/`]: join(folder, "pyodide") }, others);
}

/**
 * Runs in the page, before its scripts. `engineWorkers` then has each worker that was given an engine: the batches that
 * it was sent, the milliseconds inside the engine's function, and when it said each kind of thing.
 */
export function watchEngineWorkers() {
  window.engineWorkers = [];
  const notes = new WeakMap();
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message?.pyodideUrl) {
      const note = { batches: 0, runs: 0, insideMs: 0, times: {}, isTerminated: false };
      notes.set(this, note);
      window.engineWorkers.push(note);
      this.addEventListener("message", ({ data: [kind, detail] }) => {
        note.times[kind] = performance.now();
        if (kind !== "reply") return;
        note.insideMs += Number(/"ms":([\d.e+-]+)}?$/.exec(detail)?.[1] ?? 0);
        note.runs += detail.split('"won":').length - 1;
      });
    } else if (notes.has(this)) notes.get(this).batches++;
    postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    if (notes.has(this)) notes.get(this).isTerminated = true;
    terminate.call(this);
  };
}
