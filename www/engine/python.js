// Starts CPython in this worker, from the folder that npm/pyodide.js writes.
import { unzipped } from "../embed/gzip.js";
import RUNNER from "./runner.py";

/** @typedef {Record<"wasm" | "stdlib" | "lock", Uint8Array<ArrayBuffer>>} Files */

/** Roughly the size of `Files`. A host that compresses or streams a file gives no length to go by. */
const DOWNLOAD_BYTES = 6.2e6;
/** An engine that prints on every run would flood the console. */
const MAX_PRINTED_LINES = 100;
/** The book's file finds its root two levels up. */
const ENGINE_FOLDER = "/book/sim";

/** Its message is the URL that could not be fetched. */
export class PyodideUnavailable extends Error {}

/** @param {string} folder @param {(share: number) => void} onProgress @returns {Promise<Files>} */
async function download(folder, onProgress) {
  let received = 0;
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(Math.min(1, received / DOWNLOAD_BYTES));
      controller.enqueue(chunk);
    },
  };
  /** @param {string} name */
  const file = async (name) => {
    const { ok, body } = await fetch(folder + name);
    if (!ok || !body) throw new Error(name);
    return new Uint8Array(await new Response(body.pipeThrough(new TransformStream(counter))).arrayBuffer());
  };
  const [wasm, stdlib, lock] = await Promise.all(["pyodide.asm.wasm.gz", "python_stdlib.zip", "pyodide-lock.json"].map(file));
  return { wasm, stdlib, lock };
}

/** Pyodide takes its two large files only by URL, so while it starts, `fetch` answers with those in hand. @param {Files} files */
async function serveFromMemory(files) {
  const wasm = await unzipped(files.wasm);
  const realFetch = fetch;
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? new Response(wasm, { headers: { "content-type": "application/wasm" } }) : new Response(files.stdlib));
  return () => (self.fetch = realFetch);
}

/** @param {import("./worker.js").Start} start @param {import("./worker.js").Tell} tell @returns {Promise<any>} */
async function startPyodide({ pyodideUrl, pyodideFiles }, tell) {
  const downloading = pyodideFiles || download(pyodideUrl, (share) => tell("downloading", share));
  const [files, { loadPyodide }, asm] = await Promise.all([downloading, import(`${pyodideUrl}pyodide.js`), import(`${pyodideUrl}pyodide.asm.js`)]).catch(() => {
    throw new PyodideUnavailable(pyodideUrl);
  });
  tell("downloaded", pyodideFiles ? undefined : files);

  let printed = 0;
  /** @param {string} line */
  const print = (line) => printed++ < MAX_PRINTED_LINES && console.log(line);
  const restoreFetch = await serveFromMemory(files);
  return loadPyodide({
    indexURL: pyodideUrl,
    // Left out, it would be a CDN.
    packageBaseUrl: pyodideUrl,
    lockFileContents: new TextDecoder().decode(files.lock),
    createPyodideModule: asm.default,
    env: { PYTHONHASHSEED: "0" },
    stdin: () => null,
    stdout: print,
    stderr: print,
  }).finally(restoreFetch);
}

/** @param {import("./worker.js").Start} start @param {import("./worker.js").Tell} tell @returns {Promise<import("./worker.js").Loaded>} */
export async function loadPython(start, tell) {
  const pyodide = await startPyodide(start, tell);
  const path = `${ENGINE_FOLDER}/${new URL(start.url).pathname.split("/").pop()}`;
  pyodide.FS.mkdirTree(ENGINE_FOLDER);
  pyodide.FS.writeFile(path, start.source);
  const globals = pyodide.toPy({ __name__: "ashlab_runner" });
  pyodide.runPython(RUNNER, { globals });
  tell("importing");
  return globals.get("load")(path) || globals.get("run_batch");
}
