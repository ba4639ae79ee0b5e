// The life of an element: it holds its place, loads when it nears the screen, and stops when it leaves the page.
import { beyondLoops, cheapest, LOOPS, runsOnLoops, WHOLE } from "./audience.js";
import { fetchTemplateWasmAhead, needsTemplateWasm } from "./block.js";
import { arrive, awaitsChanges, chapterLink, takeChanges } from "./chapter-state.js";
import { fetchNow, fetchWhenIdle, savesData } from "./downloads.js";
import { handOver, loopsMayShare } from "./handover.js";
import { afterPageLoad } from "./print.js";
import { noteFocus, until } from "./reader.js";
import { isInSentence, reserve, stylePage } from "./reserve.js";
import { isLoaded, isRequested, requestedRuntimes } from "./runtime.js";
import { followsScope, scopeIds, scopeOf, scopesIn, sharedScopeOf, shareGroup, treeOf } from "./scopes.js";
import { addStandIn, applyPending, postponePress, standInOf } from "./stand-in.js";
import { say } from "./wording.js";

/** @typedef {import("./runtime.js").Handle} Handle */

const IS_SUPPORTED =
  typeof document === "object" &&
  typeof WebAssembly === "object" &&
  "adoptedStyleSheets" in document &&
  "ResizeObserver" in window &&
  "DecompressionStream" in window &&
  CSS.supports("container-type: inline-size");

/** Changing one of these starts the element over. The rest change only its look. */
const RESTARTING = ["lab", "set", "spec", "config", "engine", "lessons", "for", "share", "template", "source", "expr", "test"];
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
      (entries) => entries.forEach((entry) => entry.isIntersecting && /** @type {LiveElement} */ (entry.target)._demand()),
      { rootMargin: "400px" },
    ));

let rebinding = false;

/** Call when elements come or go: a part may now belong to another scope. */
function rebindSoon() {
  if (rebinding) return;
  rebinding = true;
  soon(() => {
    rebinding = false;
    arrive();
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
    /** @type {import("./runtime.js").Runtime | undefined} */
    this._runtime = undefined;
    /** The wasm that it has chosen, if it has a state of its own. */
    this._runtimeName = "";
    /** Whether it is to start as soon as it can. */
    this._awake = false;
    /** Whether its wasm is to be fetched at once, too. */
    this._isDemanded = false;
    this._hasFailed = false;
    this._saved = "";
  }

  connectedCallback() {
    if (!IS_SUPPORTED) return this._explain("UNSUPPORTED");
    // React renames `for`.
    const renamed = this.getAttribute("htmlfor");
    if (renamed !== null && !this.hasAttribute("for")) this.setAttribute("for", renamed);
    rebindSoon();
    if (connected.has(this)) return;
    connected.add(this);
    this._wait();
    if (!this._isDemanded) nearby().observe(this);
    if (this._awake) return this._wake();
    if (requestedRuntimes().length > 0 || this.getAttribute("loading") === "eager") this._getReady();
    else afterPageLoad(() => this._getReady());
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
    const isNewContent = this.localName === "ash-block" && (name === "name" || name === "path");
    if (RESTARTING.includes(name) || isNewContent) return this._restart();
    if (!connected.has(this)) return;
    if (this.shadowRoot) reserve(this, this.shadowRoot);
    else this._wait();
    // The lab may be the caller, by way of a `change` listener.
    soon(() => [this, ...this._followers()].forEach((element) => element._handle && element._handle.refresh()));
  }

  /** Starts over if its scope is another than before. @param {ReturnType<typeof scopeOf>} scope */
  _bind(scope) {
    const before = this._scope;
    const id = this.getAttribute("for");
    if (scope && scope === before) return;
    this._scope = scope;
    if (before !== null) this._restart();
    if (!scope) return id ? this._explain("WRONG_SCOPE", { id, ids: scopeIds(this).join(", ") || "—" }) : this._explain("NO_SCOPE");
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
    this._runtimeName = "";
    this._hasFailed = false;
    if (stale) soon(() => stale.stop());
    if (!connected.has(this)) return;
    this.setAttribute("state", "busy");
    if (this.shadowRoot && this.shadowRoot.querySelector(".loader-note")) this._wait();
    if (this._awake) this._load();
    this._followers().forEach((follower) => follower._restart());
  }

  /**
   * Far from the screen, an eager element starts. Any other fetches its small files, so that it can start in time for
   * printing. A part leaves that to its scope.
   */
  _getReady() {
    const isEager = this.getAttribute("loading") === "eager" || awaitsChanges(this);
    if (!isEager && (followsScope(this) || savesData())) return;
    const act = () => connected.has(this) && !this._awake && (isEager ? this._wake() : this._load());
    // Shared labs come by the dozen, and would hold up the one on screen.
    if (!document.querySelector("ash-lab[shared], ash-scope[shared]")) return act();
    fetchWhenIdle(this._neededRuntime()).then((runtime) => runtime.scheduler.afterFirstScreen(act), (error) => this._fail(error));
  }

  /** The reader can see it, or a script needs it, so its download does not wait. */
  _demand() {
    const isFirst = requestedRuntimes().length === 0;
    this._isDemanded = true;
    nearby().unobserve(this);
    fetchNow(this._neededRuntime());
    fetchTemplateWasmAhead(this);
    this._wake();
    if (isFirst) everyElement().forEach((element) => element._getReady());
  }

  /** A scope and its parts start together, so that no sentence is left with old figures. */
  _wake() {
    const slept = !this._awake;
    this._awake = true;
    if (this._starter && !this._handle) this._startInTurn();
    this._load();
    if (slept) [...this._followers(), ...this._partners()].forEach((other) => other._wake());
  }

  /** @returns {LiveElement[]} the other scopes that `share` joins to it */
  _partners() {
    return followsScope(this) ? [] : shareGroup(this).flatMap((other) => (other instanceof LiveElement && other !== this ? [other] : []));
  }

  /** @returns {string} the name of the smallest wasm that can run it, or of one that the page has anyway */
  _neededRuntime() {
    const scope = followsScope(this) ? this._scope : this;
    if (!(scope instanceof LiveElement)) return cheapest([LOOPS, ...beyondLoops(everyElement())], isLoaded, isRequested);
    const isShared = scope.hasAttribute("shared");
    // A whole lab has state that the address does not hold, and that a handover would lose.
    if (isShared && this.localName === "ash-lab") return WHOLE;
    if (scope._runtimeName) return scope._runtimeName;
    // Scopes can share their changes only within one wasm.
    const partners = scope._partners();
    const started = partners.find((partner) => partner._runtimeName);
    if (started) return started._runtimeName;
    const larger = beyondLoops([scope, ...connected]);
    const suitsLoops = [scope, ...partners].every(runsOnLoops) && (!isShared || loopsMayShare());
    if (!suitsLoops) return cheapest(larger, isLoaded, isRequested);
    return cheapest([LOOPS, ...larger], isLoaded, (name) => name === LOOPS && isRequested(name), isRequested);
  }

  /** @returns {Promise<void>} settled once it can start at once, or has said why not */
  _load() {
    if (this._loading) return this._loading;
    const sharedId = this.getAttribute("share");
    if (sharedId !== null && !sharedScopeOf(this)) {
      this._explain("WRONG_SCOPE", { id: sharedId, ids: scopeIds(this).join(", ") || "—" });
      return Promise.resolve();
    }
    const name = this._neededRuntime();
    const owner = followsScope(this) ? this._scope : this;
    if (owner === this) this._runtimeName = name;
    if (this._isDemanded) fetchNow(name);
    const loading = fetchWhenIdle(name)
      .then(async (runtime) => {
        if (name === WHOLE && owner && owner.hasAttribute("shared")) await handOver(everyElement);
        if (this._loading !== loading) return;
        this._runtime = runtime;
        const starter = await runtime(this, this._scope);
        if (this._loading !== loading) return;
        this._starter = starter;
        if (this._awake) this._startInTurn();
      })
      .catch((error) => void (this._loading === loading && this._fail(error)));
    this._loading = loading;
    this._followers().forEach((follower) => follower._load());
    return loading;
  }

  _startInTurn() {
    if (!this._runtime) return;
    this._runtime.scheduler.start(this, () => {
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
    this._runtimeName = "";
    this._hasFailed = true;
    this._explain("FAILED", { reason: error && error.message });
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

  /** @param {string} key in locales/en/loader.toml @param {Record<string, string>} [blanks] */
  _explain(key, blanks) {
    this.setAttribute("state", "error");
    // A scope says once what would be true of all its parts. But it may be out of sight of a reader who waits for one.
    const isAwaited = this.localName === "ash-lab" || (this.localName === "ash-chart" && this.hasAttribute("data-outdated"));
    const speaks = /SCOPE$/.test(key) || !followsScope(this) || (key === "FAILED" && (isAwaited || this._lacksTemplateWasm()));
    if (!speaks && standInOf(this)) return;
    const box = this._showFallback("");
    if (!speaks) return;
    const notice = box.appendChild(document.createElement("span"));
    notice.className = key === "FAILED" ? "loader-note failure" : "loader-note";
    notice.setAttribute("role", "status");
    notice.textContent = say(this, key, blanks);
    if (key !== "FAILED") return;
    const retry = notice.appendChild(document.createElement("button"));
    retry.textContent = say(this, "RETRY");
    retry.addEventListener("click", () => this._retry());
  }

  /** Whether it failed for that alone, and is the one to say so. */
  _lacksTemplateWasm() {
    const isScopeSound = this._scope instanceof LiveElement && !this._scope._hasFailed;
    const isFirst = !everyElement().some((other) => other !== this && other._hasFailed);
    return needsTemplateWasm(this) && isScopeSound && (isFirst || this.localName === "ash-block");
  }

  /** The others that failed most likely wait for the same file. */
  _retry() {
    const failed = everyElement().filter((element) => element._hasFailed);
    failed.forEach((element) => {
      element._hasFailed = false;
      element._wait();
    });
    this._demand();
    failed.forEach((element) => (element._awake ? element._load() : element._getReady()));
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

  /** Moves some knobs, and keeps the reader's other changes. @returns {(overrides: string | Record<string, unknown>) => void} */
  get set() {
    return (overrides) => {
      const text = overridesText(overrides);
      this._request((handle) => handle.set(text));
    };
  }

  /** Vue and React assign an attribute to the property of the same name, where there is one. @param {unknown} attribute */
  set set(attribute) {
    if (typeof attribute === "string") this.setAttribute("set", attribute);
    else this.removeAttribute("set");
  }

  reset() {
    this._request((handle) => handle.reset());
  }

  /** A large report is a getter, and reading it would write it all out. */
  _hasReport() {
    const { value } = Object.getOwnPropertyDescriptor(this, "report") || { value: null };
    return value !== null;
  }

  /** @param {(handle: Handle) => void} request */
  _request(request) {
    this._requests.push(request);
    if (this._handle) this._start();
    else if (connected.has(this)) this._demand();
  }

  /** For `crates/web/src/scope/sharing.rs`. */
  get _sharedScope() {
    return sharedScopeOf(this);
  }

  /** For `crates/web/src/parts/scope_face.rs`. */
  _chapterLink() {
    return chapterLink();
  }

  _start() {
    if (this._starter && !this._handle && this.isConnected) this._saved = this._saved || takeChanges(this);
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
    const id = lab.getAttribute("lab");
    const knobs = this.getAttribute("knobs") || lab.getAttribute("knobs");
    const hasEditor = id === "deck" || (id === "formula" && (knobs === null || knobs.split(/[\s,]+/).includes("formula")));
    this._showFallback(hasEditor ? "lab waiting deck" : "lab waiting");
  }
}

export class AshPart extends LiveElement {
  static get observedAttributes() {
    return ["for", "set", "reset", "path", "name", "lang", "theme", "slider", "label", "height", "min", "max", "equals", "not", "words", "template", "source", "expr", "test"];
  }

  constructor() {
    super();
    this._isDeferred = false;
    // A phrase can be read and pressed before the wasm arrives, and the press must not be lost.
    if (this.localName === "ash-try") this.addEventListener("click", () => this._handle || postponePress(this));
    this.addEventListener("ashlab-pending", () => (this._hasFailed ? this._retry() : this._demand()));
  }

  _wait() {
    addStandIn(this);
    if (standInOf(this)) this.setAttribute("state", "busy");
    else super._wait();
  }

  /** A live knob shows nothing until its scope has a result, and would drop a drag that its stand-in has begun. */
  _isEarly() {
    const scope = this._scope;
    const standIn = standInOf(this);
    if (!standIn || !(scope instanceof AshScope)) return false;
    return standIn.querySelector("[data-held]") !== null || (!scope._hasReport() && scope.getAttribute("state") === "busy");
  }

  _start() {
    if (this._handle || !this._starter) return this._handle;
    if (this._scope) this._scope._start();
    if (this._isEarly()) return void this._startLater();
    const restoreFocus = noteFocus(this);
    const handle = super._start();
    if (!handle) return;
    this.removeAttribute("data-range");
    this.setAttribute("data-started", "");
    // The wasm may be the caller, and cannot take an event meanwhile.
    soon(() => {
      restoreFocus();
      applyPending(this);
    });
    return handle;
  }

  async _startLater() {
    if (this._isDeferred) return;
    this._isDeferred = true;
    await until(() => !this._isEarly() || !this.isConnected);
    this._isDeferred = false;
    this._startInTurn();
  }
}
