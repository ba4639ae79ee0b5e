// A runtime is a wasm that runs labs, with the services that only JavaScript can give it.
import { ASSETS } from "ashlab:build";
import { noteFetched, WHOLE } from "./audience.js";
import { prepareTemplated } from "./block.js";
import { prepareClassroom } from "./classroom.js";
import { rgb } from "./colors.js";
import { containInput } from "./contain.js";
import { spawnEngineWorker } from "./engines.js";
import { authorFile, bundle, download, fetchFirstFiles, listed, loaderUrl, locate, resolve } from "./files.js";
import { linkFragment, noteAddress, recoverUnwrittenLink, saveUnwrittenLink } from "./link.js";
import { followsScope, scopeOf } from "./scopes.js";
import { steerNumbers } from "./steer.js";
import { loadWasm } from "./wasm.js";

/**
 * A loader from before a deployment uses these on the newer one, so they may only grow.
 * @typedef {{ refresh(): void, stop(): string, changes(): string, set(overrides: string): void, reset(): void, lead(host: HTMLElement): Handle }} Handle
 * @typedef {(saved: string) => Handle | undefined} Starter
 * @typedef {(host: HTMLElement, scope?: Scope | null) => Promise<Starter>} Prepare Fetches an element's files, and gives what starts it.
 * @typedef {{ start(element: Element, start: () => void): void, afterFirstScreen(action: () => void): void }} Scheduler Its callbacks must not throw.
 * @typedef {Prepare & { scheduler: Scheduler, releaseAddress(): void }} Runtime
 * @typedef {import("./scopes.js").Scope} Scope
 */

/** As `FILE_BYTES` in `crates/schema`. One byte more is read, so that the wasm can refuse the file. */
const MAX_FILE_BYTES = 1 << 20;

/** @type {Map<string, Promise<Runtime>>} Those that are loading or loaded. */
const requested = new Map();
/** @type {Set<string>} */
const loaded = new Set();

/** @param {string} name */
export const isRequested = (name) => requested.has(name);
/** @param {string} name */
export const isLoaded = (name) => loaded.has(name);
export const requestedRuntimes = () => Array.from(requested.values());

/** One download serves the whole page. After a failure, the next call tries again. @returns {Promise<Runtime>} */
export function loadRuntime(name = WHOLE) {
  const known = requested.get(name);
  if (known) return known;
  fetchFirstFiles();
  const runtime = loadWasm(name).then(runtimeOf, (error) => redeployedRuntime(name, error));
  requested.set(name, runtime);
  const onLoad = () => {
    loaded.add(name);
    noteFetched(name);
  };
  runtime.then(onLoad, () => requested.delete(name));
  return runtime;
}

/** A deployment removes the files that this loader names. The new loader knows the new ones. @param {string} name @param {unknown} error @returns {Promise<Runtime>} */
async function redeployedRuntime(name, error) {
  if (listed || loaderUrl.searchParams.has("fresh")) throw error;
  const fresh = await import(/* @vite-ignore */ /* webpackIgnore: true */ `${locate("embed.js")}?fresh=${Date.now()}`).catch(() => undefined);
  if (!fresh || JSON.stringify(fresh.ASSETS) === JSON.stringify(ASSETS)) throw error;
  return fresh.loadRuntime(name in fresh.ASSETS ? name : WHOLE);
}

/** A worker's script must be same-origin, so it is a stub that imports the real one. @param {string} glueUrl */
function workerUrl(glueUrl) {
  const source = `import * as glue from ${JSON.stringify(glueUrl)};
    onmessage = ({ data: module }) => {
      glue.initSync({ module });
      onmessage = ({ data }) => postMessage(glue._runChunk(...data));
      postMessage(true);
    };
    onmessageerror = () => postMessage(false);`;
  if (bundle) return `data:text/javascript,${encodeURIComponent(source)}`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** What `Loader` in `crates/web/src/browser.rs` calls. @param {import("./wasm.js").Wasm} wasm */
function servicesFor({ glueUrl, module, bytes }) {
  let stub = "";
  return {
    locate,
    resolve,
    rgb,
    spawnEngineWorker,
    hold: saveUnwrittenLink,
    fragment: linkFragment,
    noteAddress,
    /** @param {File | string} source @param {(bytes: ArrayBuffer | Uint8Array | number) => void} done */
    read(source, done) {
      const reading = typeof source === "string" ? download(locate(source), "no-cache") : source.slice(0, MAX_FILE_BYTES + 1).arrayBuffer();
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
}

let isWatchingLink = false;

function watchLink() {
  if (isWatchingLink) return;
  isWatchingLink = true;
  recoverUnwrittenLink();
  addEventListener("hashchange", () => dispatchEvent(new Event("ashlab-link")));
}

/** @param {import("./wasm.js").Wasm} wasm @returns {Runtime} */
function runtimeOf(wasm) {
  const { glue } = wasm;
  const loader = servicesFor(wasm);
  watchLink();
  /** @type {Prepare} */
  const prepare = async (host, scope) => {
    if (host.localName === "ash-class") return prepareClassroom(glue, loader, host);
    if (followsScope(host)) return prepareFollower(host, scope || scopeOf(host));
    /** @param {string | undefined} path */
    const file = async (path) => (path ? authorFile(resolve(host, path)) : undefined);
    const fetched = await Promise.all(glue._Lab.urls(host, loader).map((/** @type {string} */ path) => file(path).catch(() => 0)));
    return (saved) => new glue._Lab(equipped(host), fetched, saved);
  };
  return Object.assign(prepare, { scheduler: glue._Scheduler, releaseAddress: glue._releaseAddress });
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
  if (scope) await Promise.all([scope._lead(host), prepareTemplated(host, scope)]);
  return () => {
    const leader = scope && scope._start();
    return leader && leader.lead(equipped(host));
  };
}
