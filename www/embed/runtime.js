// Loads the wasm, and gives it the services that only JavaScript has.
import { rgb } from "./colors.js";
import { prepareClassroom } from "./classroom.js";
import { containInput } from "./contain.js";
import { authorFile, baseOf, bundle, download, fetchFirstFiles, here, listed, locate } from "./files.js";
import { heldLink, linkFragment, MOST_BYTES, noteAddress, unpackLink } from "./link.js";
import { followsScope, scopeOf } from "./scopes.js";
import { steerNumbers } from "./steer.js";

/** The site's build stamps the same id into the loader, ashlab.js and the wasm. */
const BUILD = "unstamped";

/**
 * A cached copy of the loader uses these on a newer one, so they may only grow.
 * @typedef {{ refresh(): void, stop(): string, set(overrides: string): void, reset(): void, lead(host: HTMLElement): Handle }} Handle
 * @typedef {(saved: string) => Handle | undefined} Starter
 * @typedef {(host: HTMLElement, scope?: Scope | null) => Promise<Starter>} Runtime Fetches an element's files, and gives what starts it.
 * @typedef {import("./scopes.js").Scope} Scope
 */

/** A worker's script must be same-origin, so it is a stub that imports the real one. @param {string} glueUrl */
function workerUrl(glueUrl) {
  const source = `import * as glue from ${JSON.stringify(glueUrl)};
    onmessage = ({ data: module }) => {
      if (glue._BUILD !== ${JSON.stringify(BUILD)}) return postMessage(false);
      glue.initSync({ module });
      onmessage = ({ data }) => postMessage(glue._runChunk(...data));
      postMessage(true);
    };
    onmessageerror = () => postMessage(false);`;
  if (bundle) return `data:text/javascript,${encodeURIComponent(source)}`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** @type {Promise<Runtime> | undefined} */
let runtime;

export const runtimeWanted = () => runtime !== undefined;

/** One download serves the whole page. A failed one is tried again. @returns {Promise<Runtime>} */
export function loadRuntime() {
  if (!runtime) {
    runtime = fetchRuntime();
    runtime.catch(() => (runtime = undefined));
  }
  return runtime;
}

/** @returns {Promise<Runtime>} */
async function fetchRuntime() {
  const query = listed ? "" : here.search;
  const glueUrl = locate("ashlab.js") + query;
  fetchFirstFiles();
  const [glue, bytes] = await Promise.all([import(/* @vite-ignore */ glueUrl), download(locate("ashlab_bg.wasm") + query, "default")]);
  if (typeof bytes === "number") throw new Error(`ashlab_bg.wasm (${bytes})`);
  // Compiling from bytes works whatever media type the server sends.
  const module = await WebAssembly.compile(bytes);
  const built = new TextDecoder().decode(WebAssembly.Module.customSections(module, "ashlab-build")[0]);
  if (built !== BUILD || built !== glue._BUILD) {
    if (listed || here.searchParams.has("fresh")) throw new Error("ashlab.js ≠ ashlab_bg.wasm");
    return (await import(/* @vite-ignore */ `${locate("embed.js")}?fresh=${Date.now()}`)).loadRuntime();
  }
  await glue.default({ module_or_path: module });

  let stub = "";
  const loader = {
    locate,
    rgb,
    hold: heldLink,
    fragment: linkFragment,
    noteAddress,
    /** @param {File | string} source @param {(bytes: ArrayBuffer | Uint8Array | number) => void} done */
    read(source, done) {
      const reading = typeof source === "string" ? download(locate(source), "no-cache") : source.slice(0, MOST_BYTES + 1).arrayBuffer();
      reading.then(done, () => done(0));
    },
    spawnWorker() {
      stub = stub || workerUrl(glueUrl);
      const worker = new Worker(stub, { type: "module" });
      // A compiled module cannot cross to a data: URL's origin.
      worker.postMessage(bundle ? bytes : module);
      return worker;
    },
  };
  heldLink();
  addEventListener("hashchange", async () => {
    await unpackLink();
    dispatchEvent(new Event("ashlab-link"));
  });
  return async (host, scope) => {
    if (host.localName === "ash-class") return prepareClassroom(glue, loader, host);
    if (followsScope(host)) return prepareFollower(host, scope || scopeOf(host));
    await unpackLink();
    /** @param {string | undefined} path */
    const file = async (path) => (path ? authorFile(new URL(path, baseOf(host)).href) : undefined);
    const fetched = await Promise.all(glue._Lab.urls(host, loader).map((/** @type {string} */ path) => file(path).catch(() => 0)));
    await unpackLink();
    return (saved) => new glue._Lab(equipped(host), fetched, saved);
  };
}

/** Gives an element what its controls need, as it starts. @param {HTMLElement} host */
function equipped(host) {
  if (host.shadowRoot) {
    containInput(host.shadowRoot);
    steerNumbers(host.shadowRoot);
  }
  return host;
}

/** A part or an `<ash-lab for>` has no files of its own. @param {HTMLElement} host @param {Scope} [scope] @returns {Promise<Starter>} */
async function prepareFollower(host, scope) {
  if (scope) await scope._lead(host);
  return () => {
    const leader = scope && scope._start();
    return leader && leader.lead(equipped(host));
  };
}
