// Starts the workers that run an author's engine.
import { ENGINE_WORKER } from "ashlab:build";
import { loaderUrl, locate } from "./files.js";

/** @type {unknown} What the first Python worker downloaded, for the later ones. */
let pyodideFiles;
let stub = "";

/** Beside this script, unless the page says otherwise, as one that a bundler built must. */
function pyodideUrl() {
  const tag = document.querySelector('meta[name="ashlab-pyodide"]');
  const folder = tag instanceof HTMLMetaElement ? new URL(tag.content.replace(/\/?$/, "/"), document.baseURI) : new URL("pyodide/", loaderUrl);
  return folder.href;
}

/** @param {string} url @param {Uint8Array} source @param {boolean} isPython */
export function spawnEngineWorker(url, source, isPython) {
  // A worker's script must be same-origin, so it is a stub that imports the real one.
  stub = stub || URL.createObjectURL(new Blob([`import ${JSON.stringify(locate(ENGINE_WORKER))};`], { type: "text/javascript" }));
  const worker = new Worker(stub, { type: "module" });
  worker.addEventListener("message", ({ data }) => {
    if (Array.isArray(data) && data[0] === "downloaded") pyodideFiles = pyodideFiles || data[1];
  });
  worker.postMessage({ url, source, isPython, pyodideUrl: pyodideUrl(), pyodideFiles: isPython ? pyodideFiles : undefined });
  return worker;
}
