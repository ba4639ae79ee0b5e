// Fetches and starts one of the site's wasm modules, with its wasm-bindgen glue.
import { ASSETS } from "ashlab:build";
import { download, locate } from "./files.js";
import { unzipped } from "./gzip.js";

/** @typedef {{ glue: any, glueUrl: string, module: WebAssembly.Module, bytes: BufferSource }} Wasm */

/** @type {Map<string, Promise<Wasm>>} */
const loading = new Map();
/** A browser remembers an `import()` that failed, so a retry needs another URL. */
let failedImports = 0;

/** @param {string} file */
async function compile(file) {
  const fetched = await download(locate(file), "default");
  if (typeof fetched === "number") throw new Error(fetched ? `${file} (${fetched})` : file);
  const bytes = await unzipped(fetched);
  return { bytes, module: await WebAssembly.compile(bytes) };
}

/** @param {string} file */
async function importGlue(file) {
  const glueUrl = locate(file) + (failedImports ? `#retry-${failedImports}` : "");
  try {
    return { glueUrl, glue: await import(/* @vite-ignore */ /* webpackIgnore: true */ glueUrl) };
  } catch (_error) {
    failedImports++;
    throw new Error(file);
  }
}

/** @param {string} name @returns {Promise<Wasm>} */
async function start(name) {
  const [{ bytes, module }, { glue, glueUrl }] = await Promise.all([compile(ASSETS[name].wasm), importGlue(ASSETS[name].glue)]);
  await glue.default({ module_or_path: module });
  return { glue, glueUrl, module, bytes };
}

/** One download serves the whole page. After a failure, the next call tries again. @param {string} name a key of `ASSETS` */
export function loadWasm(name) {
  const wasm = loading.get(name) || start(name);
  loading.set(name, wasm);
  wasm.catch(() => loading.delete(name));
  return wasm;
}
