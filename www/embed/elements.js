// The life of an element: it holds its place, loads when it nears the screen, and stops when it leaves the page.
import { excuseNote } from "./excuses.js";
import { fetchAhead } from "./print.js";
import { isInSentence, reserve, stylePage } from "./reserve.js";
import { loadRuntime, runtimeWanted } from "./runtime.js";
import { followsScope, scopeIds, scopeOf, scopesIn, treeOf } from "./scopes.js";
import { afterFirstScreen, startInTurn } from "./turns.js";

/** @typedef {import("./runtime.js").Handle} Handle */

const IS_SUPPORTED =
  typeof document === "object" &&
  typeof WebAssembly === "object" &&
  "adoptedStyleSheets" in document &&
  "ResizeObserver" in window &&
  CSS.supports("container-type: inline-size");

/** Changing one of these starts the element over. The rest change only its look. */
const RESTARTING = ["lab", "set", "spec", "config", "lessons", "for"];
const RESTYLING = ["lang", "theme", "knobs", "locked", "projector"];

/** @param {() => unknown} action */
const soon = (action) => Promise.resolve().then(action);

/** @type {Set<LiveElement>} */
const connected = new Set();
export const everyElement = () => Array.from(connected);

/** @type {IntersectionObserver | undefined} */
let nearScreen;
const nearby = () =>
  (nearScreen =
    nearScreen ||
    new IntersectionObserver(
      (entries) => entries.forEach((entry) => entry.isIntersecting && /** @type {LiveElement} */ (entry.target)._wake()),
      { rootMargin: "400px" },
    ));

let rebinding = false;

/** Call when elements come or go: a part may now belong to another scope. */
function rebindSoon() {
  if (rebinding) return;
  rebinding = true;
  soon(() => {
    rebinding = false;
    const followers = everyElement().filter((element) => followsScope(element) && element.isConnected);
    for (const tree of new Set(followers.map(treeOf))) {
      const scopes = scopesIn(tree);
      stylePage(tree);
      followers.forEach((follower) => treeOf(follower) === tree && follower._bind(scopeOf(follower, scopes)));
    }
  });
}

/** Node has no elements, but must be able to import this. */
const BaseElement = typeof HTMLElement === "function" ? HTMLElement : /** @type {never} */ (Object);

export class LiveElement extends BaseElement {
  constructor() {
    super();
    /** @type {Handle | undefined} */
    this._handle = undefined;
    /** @type {Promise<void> | undefined} */
    this._loading = undefined;
    /** @type {import("./runtime.js").Starter | undefined} */
    this._starter = undefined;
    /** @type {ReturnType<typeof scopeOf> | null} The scope that it follows; `null` until that is looked up. */
    this._scope = null;
    this._awake = false;
    this._saved = "";
  }

  connectedCallback() {
    if (!IS_SUPPORTED) return this._explain("unsupported");
    rebindSoon();
    if (connected.has(this)) return;
    connected.add(this);
    this._wait();
    if (this._awake) return this._wake();
    nearby().observe(this);
    if (runtimeWanted() || this.getAttribute("loading") === "eager") this._getReady();
    else fetchAhead(() => this._getReady());
  }

  disconnectedCallback() {
    // A move within the page reconnects at once, and the lab never notices.
    soon(() => {
      if (this.isConnected || !connected.delete(this)) return;
      nearby().unobserve(this);
      if (this._handle) this._saved = this._handle.stop();
      this._handle = undefined;
      // It may come back under another scope.
      if (followsScope(this)) this._loading = this._starter = undefined;
      this._scope = null;
      rebindSoon();
    });
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (before === after || !IS_SUPPORTED) return;
    if (name === "id" || name === "for") rebindSoon();
    if (RESTARTING.includes(name)) return this._restart();
    if (!connected.has(this)) return;
    if (this.shadowRoot) reserve(this, this.shadowRoot);
    else this._wait();
    // The lab may be the caller, by way of a `change` listener.
    soon(() => [this, ...this._followers()].forEach((element) => element._handle && element._handle.refresh()));
  }

  /** Starts over if its scope is another than before. @param {ReturnType<typeof scopeOf>} scope */
  _bind(scope) {
    const [before, id] = [this._scope, this.getAttribute("for")];
    if (scope && scope === before) return;
    this._scope = scope;
    if (before !== null) this._restart();
    if (!scope) return id ? this._explain("wrongScope", id, scopeIds(this).join(", ") || "—") : this._explain("noScope");
    if (!(scope instanceof LiveElement)) return;
    if (this._awake || scope._awake) this._wake();
    else if (scope._loading) this._load();
  }

  /** @returns {LiveElement[]} */
  _followers() {
    return followsScope(this) ? [] : everyElement().filter((element) => element._scope === /** @type {unknown} */ (this));
  }

  _restart() {
    const stale = this._handle;
    this._handle = this._loading = this._starter = undefined;
    this._saved = "";
    if (stale) soon(() => stale.stop());
    if (!connected.has(this)) return;
    this.setAttribute("state", "busy");
    if (this.shadowRoot && this.shadowRoot.querySelector(".excuse")) this._wait();
    if (this._awake) this._load();
    this._followers().forEach((follower) => follower._restart());
  }

  /**
   * Far from the screen, an eager element starts. Any other fetches its small files, so that it can start in time for
   * printing. A part leaves that to its scope.
   */
  _getReady() {
    const isEager = this.getAttribute("loading") === "eager";
    if (followsScope(this) && !isEager) return;
    const act = () => connected.has(this) && !this._awake && (isEager ? this._wake() : this._load());
    // Shared labs come by the dozen, and would hold up the one on screen.
    if (document.querySelector("ash-lab[shared], ash-scope[shared]")) loadRuntime().then(() => afterFirstScreen(act), act);
    else act();
  }

  /** A scope and its parts start together, so that no sentence is left with old figures. */
  _wake() {
    const slept = !this._awake;
    this._awake = true;
    nearby().unobserve(this);
    if (this._starter && !this._handle) this._startInTurn();
    const isFirst = !runtimeWanted();
    this._load();
    if (isFirst) everyElement().forEach((element) => element._getReady());
    if (slept) this._followers().forEach((follower) => follower._wake());
  }

  /** @returns {Promise<void>} settled once it can start at once, or has said why not */
  _load() {
    if (this._loading) return this._loading;
    const loading = loadRuntime()
      .then((prepare) => prepare(this, this._scope))
      .then((starter) => {
        if (this._loading !== loading) return;
        this._starter = starter;
        if (this._awake) this._startInTurn();
      })
      .catch((error) => this._fail(error));
    this._loading = loading;
    this._followers().forEach((follower) => follower._load());
    return loading;
  }

  _startInTurn() {
    startInTurn(this, () => {
      try {
        this._start();
      } catch (error) {
        this._fail(error);
      }
    });
  }

  /** @param {any} error */
  _fail(error) {
    this._loading = undefined;
    this._explain("failed", error && error.message);
  }

  _start() {
    if (this._starter && !this._handle && this.isConnected) {
      if (!this.shadowRoot) this._showFallback("waiting");
      this._handle = this._starter(this._saved);
      if (!this._awake) this._wake();
    }
    return this._handle;
  }

  /** Shows the author's own content until it starts. */
  _wait() {
    this.setAttribute("state", "busy");
    // A chapter has hundreds of these, and a shadow root for each would hold up its first chart.
    if (this.shadowRoot || !isInSentence(this)) this._showFallback("waiting");
  }

  /** @param {string} className */
  _showFallback(className) {
    const box = document.createElement(this.localName === "ash-lab" ? "div" : "span");
    box.className = className;
    box.appendChild(document.createElement("slot"));
    const root = this.shadowRoot || this.attachShadow({ mode: "open", delegatesFocus: /knob|try/.test(this.localName) });
    if (IS_SUPPORTED) reserve(this, root);
    root.textContent = "";
    return root.appendChild(box);
  }

  /** @param {import("./excuses.js").Excuse} excuse @param {string[]} blanks */
  _explain(excuse, ...blanks) {
    const box = this._showFallback("");
    // A scope says once what would be true of all its parts.
    if (/Scope$/.test(excuse) || !followsScope(this)) box.appendChild(excuseNote(this, excuse, blanks));
    this.setAttribute("state", "error");
  }
}

/** @param {string | Record<string, unknown>} overrides @returns {string} as the `set` attribute has them */
function overridesText(overrides) {
  /** @param {unknown} value */
  const text = (value) => (Array.isArray(value) && value.some((item) => item && item.id) ? JSON.stringify(value) : String(value));
  if (typeof overrides === "string") return overrides;
  return Object.entries(overrides).map(([path, value]) => `${encodeURIComponent(path)}=${encodeURIComponent(text(value))}`).join("&");
}

/** One lab's state, with no look of its own. */
export class AshScope extends LiveElement {
  static get observedAttributes() {
    return [...RESTARTING, ...RESTYLING, "id"];
  }

  constructor() {
    super();
    /** @type {unknown} The last good report. */
    this.report = null;
    /** @type {((handle: Handle) => void)[]} What a script asked for before the lab had started. */
    this._requests = [];
  }

  /** Moves some knobs, and keeps the reader's other changes. @param {string | Record<string, unknown>} overrides */
  set(overrides) {
    const text = overridesText(overrides);
    this._request((handle) => handle.set(text));
  }

  reset() {
    this._request((handle) => handle.reset());
  }

  /** @param {(handle: Handle) => void} request */
  _request(request) {
    this._requests.push(request);
    if (this._handle) this._start();
    else if (connected.has(this)) this._wake();
  }

  _start() {
    const handle = super._start();
    if (handle) this._requests.splice(0).forEach((request) => request(handle));
    return handle;
  }

  /** Loads for the sake of a follower, which cannot start before this does. @returns {Promise<void>} */
  async _lead() {
    // An attribute may change meanwhile, and start the loading over.
    const loading = this._load();
    await loading;
    if (this._loading && this._loading !== loading) await this._lead();
  }
}

/** A whole lab, on a state of its own or on a scope's. */
export class AshLab extends AshScope {
  _wait() {
    super._wait();
    const lab = (followsScope(this) && scopeOf(this)) || this;
    const [id, knobs] = [lab.getAttribute("lab"), this.getAttribute("knobs") || lab.getAttribute("knobs")];
    const hasEditor = id === "deck" || (id === "formula" && (knobs === null || knobs.split(/[\s,]+/).includes("formula")));
    this._showFallback(hasEditor ? "lab waiting deck" : "lab waiting");
  }
}

export class AshPart extends LiveElement {
  static get observedAttributes() {
    return ["for", "set", "reset", "path", "name", "lang", "theme", "slider", "label", "height", "min", "max", "equals", "not", "words"];
  }

  constructor() {
    super();
    // A phrase can be read and pressed before the wasm arrives, and the press must not be lost.
    this._pressedEarly = false;
    if (this.localName === "ash-try") this.addEventListener("click", () => (this._pressedEarly = !this._handle));
  }

  _start() {
    const handle = super._start();
    if (handle && this._pressedEarly) soon(() => this._pressedEarly && this.click());
    return handle;
  }
}
