// Defines <ash-lab> and loads the wasm behind it. The syntax stays old enough (ES2018, with dynamic import)
// for a browser that cannot run a lab to get as far as saying why.

/** The site's build stamps the same id into this file, ashlab.js and the wasm. */
const BUILD = "unstamped";

/**
 * @typedef {{ refresh(): void, stop(): string }} Lab
 * @typedef {(saved: string) => Lab} Starter
 * @typedef {(host: HTMLElement) => Promise<Starter>} Runtime Fetches a lab's files, and gives what starts it.
 */

const here = new URL(import.meta.url);
const bundleTag = document.getElementById("ashlab-files");
/** @type {Record<string, string> | null} The single-file build carries the site's files as data: URLs. */
const bundle = bundleTag && JSON.parse(bundleTag.textContent || "{}");

/** @param {string} text */
const decodeBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @type {Record<string, string> | null} The npm package lists its files here, for a bundler to find. */
const packaged = null;
const listed = bundle || packaged;

/** @param {string} name @returns {string} empty for a file that this build does not have */
function locate(name) {
  if (!listed) return new URL(name, here).href;
  if (!listed[name]) return bundle && name === "index.html" ? location.href.split("#")[0] : "";
  // Browsers refuse to open a data: URL as a page.
  if (listed[name].startsWith("data:text/html")) {
    listed[name] = URL.createObjectURL(new Blob([decodeBase64(listed[name].split(",")[1])], { type: "text/html" }));
  }
  return listed[name];
}

/** @param {string} url @param {RequestCache} cache @returns {Promise<Uint8Array<ArrayBuffer> | number>} the bytes, or the status of a failure */
async function download(url, cache) {
  try {
    const response = await fetch(url, { cache });
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : response.status;
  } catch (_error) {
    return 0;
  }
}

/** Past this many characters a link is compressed, and past this many bytes it is not read. */
const [LONG_LINK, MOST_BYTES] = [600, 1 << 20];
/** The URL's fragment, and what it stands for. */
let unpacked = { hash: "", text: "" };

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} codec @returns {Promise<Blob>} cut off once it is too long */
async function transform(data, codec) {
  const reader = new Blob([data]).stream().pipeThrough(codec).getReader();
  /** @type {BlobPart[]} */
  const parts = [];
  for (let size = 0, part; size <= MOST_BYTES && (part = (await reader.read()).value); size += part.length) parts.push(part);
  return new Blob(parts);
}

/** A `z` that will not unpack stays in the link, for the lab to name. */
async function unpackLink() {
  const { hash } = location;
  const packed = /([#&])z=([\w-]*)/.exec(hash);
  if (!packed || unpacked.hash === hash) return;
  try {
    const bytes = decodeBase64(packed[2].replace(/-/g, "+").replace(/_/g, "/"));
    const text = await (await transform(bytes, new DecompressionStream("deflate"))).text();
    unpacked = { hash, text: hash.replace(packed[0], () => packed[1] + text) };
  } catch (_error) {
    unpacked = { hash, text: hash };
  }
}

/** @param {string} fragment `v=1&lab=…&` and the rest @returns {Promise<string>} */
async function packLink(fragment) {
  const [version, lab, ...rest] = fragment.split("&");
  // These escapes are only there for the URL's sake, and would take a third of the room.
  const plain = rest.join("&").replace(/(%[89A-F][0-9A-F])+|%22|%7B|%7D/g, decodeURIComponent);
  const bytes = new Uint8Array(await (await transform(plain, new CompressionStream("deflate"))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${version}&${lab}&z=${base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

/** A change made just before a reload has not reached the URL, so it waits here. @param {string} [fragment] */
function heldLink(fragment) {
  try {
    const held = JSON.parse(sessionStorage.getItem("ashlab.link") || "{}");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (fragment) return sessionStorage.setItem("ashlab.link", JSON.stringify({ hash: location.hash, text: `#${fragment}` }));
    if (held.hash === location.hash && visit.type === "reload") unpacked = held;
  } catch (_error) {
    // Without storage, the reload shows the URL's state.
  }
}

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

/** A cached copy of this file calls it on a newer one, so its signature must not change. @returns {Promise<Runtime>} */
export async function loadRuntime() {
  const query = listed ? "" : here.search;
  const glueUrl = locate("ashlab.js") + query;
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
    hold: heldLink,
    fragment: () => (unpacked.hash === location.hash && unpacked.text) || location.hash,
    /** @param {string} fragment @param {(short: string) => void} done */
    shorten(fragment, done) {
      if (fragment.length <= LONG_LINK) return done(fragment);
      packLink(fragment).then(done, () => done(fragment));
    },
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
  /** @type {Map<string, ReturnType<typeof download>>} */
  const files = new Map();
  /** @param {string | undefined} path */
  const file = async (path) => {
    if (!path) return undefined;
    const url = new URL(path, document.baseURI).href;
    // An author's edit to a config must show on the next load.
    files.set(url, files.get(url) || download(url, "no-cache"));
    const fetched = await files.get(url);
    if (typeof fetched === "number") files.delete(url);
    return fetched;
  };
  heldLink();
  addEventListener("hashchange", async () => {
    await unpackLink();
    dispatchEvent(new Event("ashlab-link"));
  });
  return async (host) => {
    await unpackLink();
    const fetched = await Promise.all(glue._Lab.urls(host, loader).map((/** @type {string} */ path) => file(path).catch(() => 0)));
    await unpackLink();
    return (saved) => new glue._Lab(host, fetched, saved);
  };
}

const supported =
  typeof WebAssembly === "object" &&
  "adoptedStyleSheets" in document &&
  "ResizeObserver" in window &&
  CSS.supports("container-type: inline-size");

const REASONS = {
  unsupported: [
    "This interactive lab needs WebAssembly and a newer browser: Chrome or Edge 105, Firefox 115, or Safari 16.4.",
    "这个互动实验需要 WebAssembly 和较新的浏览器：Chrome 或 Edge 105、Firefox 115、Safari 16.4 及以上。",
  ],
  failed: ["This interactive lab could not be loaded: ", "互动实验加载失败："],
};

/** The lab's height is fixed before it starts, so starting never moves the page's text. @param {number} knobs */
const reservation = (knobs) => `
  :host { display: block; width: 100%; margin: 1.5em 0; container-type: inline-size; }
  :host([hidden]) { display: none; }
  .lab { --height: ${44 + 4 * knobs}em; box-sizing: border-box; font-size: 14px; }
  .waiting { height: var(--height); overflow: hidden; padding: 1em; border: 1px solid #8884; border-radius: 12px; }
  :host([lab="deck"]) .lab, .lab[data-editor] { --height: ${60 + 4 * knobs}em; }
  :host([projector]) .lab { font-size: 20px; }
  @container (min-width: 680px) {
    .lab { --height: 50em; }
    :host([lab="deck"]) .lab, .lab[data-editor] { --height: 58em; }
    :host([projector]) .lab { --height: max(31em, 100vh - 1em); }
  }
  @media print { .waiting { height: auto; } }`;

/** Changing one of these starts the lab over. The rest change only its look. */
const RESTARTING = ["lab", "set", "spec", "config", "lessons"];

/** @type {Promise<Runtime> | undefined} */
let runtime;
/** @type {Set<AshLab>} */
const connected = new Set();
const nearby = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && /** @type {AshLab} */ (entry.target)._wake()),
  { rootMargin: "400px" },
);

class AshLab extends HTMLElement {
  static get observedAttributes() {
    return [...RESTARTING, "lang", "theme", "knobs", "locked", "projector"];
  }

  constructor() {
    super();
    /** @type {unknown} The last good report. */
    this.report = null;
    this._root = this.attachShadow({ mode: "open" });
    /** @type {Lab | undefined} */
    this._lab = undefined;
    /** @type {Promise<void> | undefined} */
    this._loading = undefined;
    /** @type {Starter | undefined} */
    this._starter = undefined;
    this._awake = false;
    this._saved = "";
  }

  connectedCallback() {
    if (connected.has(this)) return;
    connected.add(this);
    if (!supported) return this._explain("unsupported");
    this.setAttribute("state", "busy");
    this._reserve();
    this._showFallback("lab waiting");
    if (this._awake || this.getAttribute("loading") === "eager") return this._wake();
    nearby.observe(this);
    if (runtime) this._load();
  }

  disconnectedCallback() {
    // A move within the page reconnects at once, and the lab never notices.
    Promise.resolve().then(() => {
      if (this.isConnected) return;
      connected.delete(this);
      nearby.unobserve(this);
      if (this._lab) this._saved = this._lab.stop();
      this._lab = undefined;
    });
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (before === after || !supported) return;
    if (RESTARTING.includes(name)) return this._restart();
    if (name === "knobs") this._reserve();
    // The lab may be the caller, by way of a `change` listener.
    Promise.resolve().then(() => this._lab && this._lab.refresh());
  }

  _restart() {
    const stale = this._lab;
    this._lab = this._loading = this._starter = undefined;
    this._saved = "";
    if (stale) Promise.resolve().then(() => stale.stop());
    if (!connected.has(this)) return;
    this.setAttribute("state", "busy");
    if (this._awake) this._load();
  }

  _wake() {
    this._awake = true;
    nearby.unobserve(this);
    if (this._starter) Promise.resolve().then(() => this._start());
    // The others fetch their small files too, so that they can start in time for printing.
    (runtime ? [this] : [...connected]).forEach((lab) => lab._load());
  }

  _load() {
    if (this._loading) return;
    runtime = runtime || loadRuntime();
    const loading = runtime
      .then((prepare) => prepare(this))
      .then((starter) => {
        if (this._loading !== loading) return;
        this._starter = starter;
        if (this._awake) this._start();
      })
      .catch((error) => {
        runtime = this._loading = undefined;
        this._explain("failed", error && error.message);
      });
    this._loading = loading;
  }

  _start() {
    if (this._starter && !this._lab && this.isConnected) this._lab = this._starter(this._saved);
  }

  _reserve() {
    const knobs = this.getAttribute("knobs");
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(reservation(knobs === null ? 6.5 : Math.min(6.5, knobs.split(/[\s,]+/).filter(Boolean).length)));
    this._root.adoptedStyleSheets = [sheet, ...this._root.adoptedStyleSheets.slice(1)];
  }

  /** @param {string} className */
  _showFallback(className) {
    const box = document.createElement("div");
    box.className = className;
    box.appendChild(document.createElement("slot"));
    this._root.textContent = "";
    return this._root.appendChild(box);
  }

  /** @param {keyof typeof REASONS} reason */
  _explain(reason, detail = "") {
    const owner = this.closest("[lang]");
    const chinese = /^zh\b/i.test((owner && owner.getAttribute("lang")) || navigator.language);
    const note = this._showFallback("").appendChild(document.createElement("p"));
    note.setAttribute("role", "status");
    note.textContent = REASONS[reason][Number(chinese)] + detail;
    this.setAttribute("state", "error");
  }
}

if (!customElements.get("ash-lab")) {
  customElements.define("ash-lab", AshLab);
  addEventListener("beforeprint", () => connected.forEach((lab) => lab._start()));
  addEventListener("hashchange", () => connected.forEach((lab) => lab.hasAttribute("framed") && lab._restart()));
}
