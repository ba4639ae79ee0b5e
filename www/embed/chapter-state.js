// A reader's changes to an author's page. They survive a reload of the tab, and a link carries them with a paragraph.
//
// The page's address is never written. The playground's `shared` labs keep their state there instead.
import { readLink } from "./hash.js";
import { followsScope, PART_TAGS } from "./scopes.js";

/** @typedef {HTMLElement & { _handle?: import("./runtime.js").Handle, _saved: string, _restart(): void }} Scope */

const STORAGE_KEY = "ashlab.chapter";
/** In a link: the position of a part, and each scope's changes by its id or position. */
const PLACE = "ash";
const SCOPE_PREFIX = "ash.";

/** @type {{ page: string, changes: Map<string, string> } | undefined} What waits for scopes that have not started. */
let waiting;
/** @type {Element | null} */
let lastUsed = null;

const pageAddress = () => location.pathname + location.search;

/** Whatever parts can follow. @returns {Scope[]} */
const scopes = () =>
  /** @type {Scope[]} */ (Array.from(document.querySelectorAll("ash-scope, ash-lab[id]"))).filter(
    (scope) => !followsScope(scope) && !scope.matches("[shared], [framed]"),
  );

/** The author's own. A block makes knobs too. */
const parts = () => Array.from(document.querySelectorAll(PART_TAGS.join())).filter((part) => !part.matches("ash-block *"));

/** @param {Scope} scope */
const keyOf = (scope) => SCOPE_PREFIX + (scope.id || scopes().indexOf(scope));

/** Changes made to a page that its author has since edited might not fit it. */
const signature = () => JSON.stringify([pageAddress(), scopes().map((scope) => ["lab", "set", "spec", "config", "engine"].map((name) => scope.getAttribute(name)))]);

function readChapterLink() {
  const link = readLink();
  return link.has(PLACE) ? new Map(link) : undefined;
}

const linkHash = () => (readChapterLink() ? location.hash : "");

/** @returns {Map<string, string> | undefined} */
function readStored() {
  try {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const stored = JSON.parse(sessionStorage.getItem(`${STORAGE_KEY}:${pageAddress()}`) || "{}");
    const isReturn = visit.type !== "navigate" && stored.signature === signature() && stored.hash === linkHash();
    return isReturn ? new Map(stored.changes) : undefined;
  } catch (_error) {
    return undefined;
  }
}

/** @param {Map<string, string>} link */
function showParagraph(link) {
  const part = parts()[parseInt(link.get(PLACE) || "", 10)];
  if (!part) return;
  const paragraph = part.closest("p, li, tr, ash-block") || part;
  for (let fold = paragraph.closest("details"); fold; fold = fold.parentElement && fold.parentElement.closest("details")) fold.open = true;
  paragraph.scrollIntoView({ block: "center" });
  paragraph.animate([{ offset: 0, backgroundColor: "var(--ash-highlight, #f5a62359)" }], 2500);
}

/** Call once the page's elements are there. A site that changes pages without a load arrives again on each. */
export function arrive() {
  if (waiting && waiting.page === pageAddress()) return waiting;
  const stored = waiting ? undefined : readStored();
  const link = readChapterLink();
  waiting = { page: pageAddress(), changes: stored || link || new Map() };
  if (link && !stored) showParagraph(link);
  return waiting;
}

/** Whether a reload or a link has changes for it, so that its static content is out of date. @param {Element} element */
export const awaitsChanges = (element) => !followsScope(element) && arrive().changes.has(keyOf(/** @type {Scope} */ (element)));

/** The changes that a scope starts with. They are given once. @param {Scope} scope */
export function takeChanges(scope) {
  if (!scopes().includes(scope)) return "";
  const { changes } = arrive();
  const own = changes.get(keyOf(scope)) || "";
  changes.delete(keyOf(scope));
  return own;
}

/** @returns {[string, string][]} */
function currentChanges() {
  const { changes } = arrive();
  /** @param {Scope} scope @returns {[string, string]} */
  const entry = (scope) => [keyOf(scope), scope._handle ? scope._handle.changes() : changes.get(keyOf(scope)) || ""];
  return scopes().map(entry).filter(([, own]) => own);
}

function store() {
  try {
    const key = `${STORAGE_KEY}:${pageAddress()}`;
    const changes = currentChanges();
    // A reader who has gone back from a link's values must not get them again.
    const hash = linkHash();
    if (changes.length > 0 || hash) sessionStorage.setItem(key, JSON.stringify({ signature: signature(), hash, changes }));
    else sessionStorage.removeItem(key);
  } catch (_error) {
    // Without storage, a reload shows the printed values.
  }
}

/** @param {Element} element */
function isOnScreen(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

/** Opens this page with the same values, at the part that the reader last used or else the first on screen. */
export function chapterLink() {
  const all = parts();
  const used = all.find((part) => part === lastUsed && isOnScreen(part));
  const place = all.indexOf(/** @type {Element} */ (used || all.find(isOnScreen)));
  // The position goes last, so that a full stop after the link is not read as part of a value.
  return `${location.href.split("#")[0]}#${new URLSearchParams([...currentChanges(), [PLACE, String(place)]])}`;
}

function followLink() {
  const link = readChapterLink();
  if (!link) return;
  waiting = { page: pageAddress(), changes: link };
  scopes().forEach((scope) => scope._restart());
  showParagraph(link);
}

export function keepChapterState() {
  /** @param {Event} event */
  const noteUse = ({ target }) => {
    const part = target instanceof Element && (target.closest("ash-block") || target.closest(PART_TAGS.join()));
    if (part) lastUsed = part;
  };
  ["pointerdown", "focusin"].forEach((type) => addEventListener(type, noteUse, { capture: true, passive: true }));
  addEventListener("hashchange", followLink);
  addEventListener("pagehide", store);
  // A phone may discard a hidden tab without `pagehide`.
  document.addEventListener("visibilitychange", () => document.hidden && store());
}
