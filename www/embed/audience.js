// Which wasm a reader needs. `crates/loops` is under half the size of the whole, and runs the book's first chapters.
import { ASSETS } from "ashlab:build";
import { labsChangedBy, readLink } from "./hash.js";

export const LOOPS = "ashlab-loops";
export const WHOLE = "ashlab";

/** The labs that `crates/labs` has without its `all-labs` feature. */
const LOOP_LABS = ["feedback", "delay", "stability"];

/** The single file has no download to save, and carries the whole wasm alone. */
export const isSingleFile = () => document.getElementById("ashlab-files") !== null;

/** @param {string | null} lab */
export const isLoopLab = (lab) => LOOPS in ASSETS && !isSingleFile() && LOOP_LABS.includes((lab || "").trim());

/** Whether the address asks a page of shared labs for nothing but the text of the loop chapters. */
export function linkSuitsLoops() {
  const link = readLink();
  // An anchor such as #chapter-scan has a key with no value.
  const isAnchor = Array.from(link.values()).includes("");
  const opensWholeLab = (link.has("lab") && !link.has("at")) || link.has("lesson");
  return !isAnchor && !opensWholeLab && [link.get("lab") || LOOP_LABS[0], ...labsChangedBy(link)].every(isLoopLab);
}
