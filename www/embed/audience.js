// Which wasm a reader needs. Each of the three runs all that the smaller ones do.
import { ASSETS } from "ashlab:build";
import { labsChangedBy, readLink } from "./hash.js";
import { stored } from "./storage.js";

export const LOOPS = "ashlab-loops";
const CHAPTERS = "ashlab-chapters";
export const WHOLE = "ashlab";

/** As `LOOP_LABS` in `crates/labs`. */
const LOOP_LABS = ["feedback", "delay", "stability"];
/** Their editors are in `crates/workshop`. */
const EDITOR_LABS = ["deck", "formula"];

/** The single file has no download to save, and carries the whole wasm alone. */
export const isSingleFile = () => document.getElementById("ashlab-files") !== null;

/** @param {Element} element */
const labOf = (element) => ((element.hasAttribute("framed") && readLink().get("lab")) || element.getAttribute("lab") || "").trim();

/** Shared labs keep one address, so they need a wasm that knows them all. @param {Element} element */
const needsWhole = (element) => element.localName === "ash-class" || element.hasAttribute("shared") || EDITOR_LABS.includes(labOf(element));

/** An author's lessons may name any lab, and the smallest wasm runs no engine. @param {Element} scope */
export const runsOnLoops = (scope) => LOOP_LABS.includes(labOf(scope)) && !scope.getAttribute("lessons") && !scope.hasAttribute("engine");

/** A page that will fetch the whole wasm anyway does without the middle one. @param {Element[]} elements all on the page */
export const beyondLoops = (elements) => (elements.some(needsWhole) ? [WHOLE] : [CHAPTERS, WHOLE]);

/** @param {string} name */
export const noteFetched = (name) => stored("sessionStorage", name, ASSETS[name].wasm);

/** Whether this tab has fetched it, on any page, so that it is most likely in the cache. @param {string} name */
const wasFetched = (name) => stored("sessionStorage", name) === ASSETS[name].wasm;

/**
 * The largest that costs no download, or else the smallest.
 * @param {string[]} names those that would do, smallest first
 * @param {((name: string) => boolean)[]} tests other ways to cost none, the best first
 */
export function cheapest(names, ...tests) {
  const built = isSingleFile() ? [WHOLE] : names.filter((name) => name in ASSETS);
  const free = [...tests, wasFetched].map((test) => built.filter(test)).find((found) => found.length > 0);
  return free ? free[free.length - 1] : built[0];
}

/** Whether the address asks a page of shared labs for nothing but the text of the loop chapters. */
export function linkSuitsLoops() {
  const link = readLink();
  // An anchor such as #chapter-scan has a key with no value.
  const isAnchor = Array.from(link.values()).includes("");
  const opensWholeLab = (link.has("lab") && !link.has("at")) || link.has("lesson");
  return !isAnchor && !opensWholeLab && [link.get("lab") || LOOP_LABS[0], ...labsChangedBy(link)].every((lab) => LOOP_LABS.includes(lab));
}
