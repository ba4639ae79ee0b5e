// A reload, or a return to the page, finds it as the reader left it.
import { all, folds, root } from "./elements.js";
import { keepScrolled } from "./sections.js";
import { stored } from "../embed/storage.js";
import { unfoldedByReader, useProjector } from "./switches.js";

/** @typedef {{ lang: string, projector: boolean, unfolded: boolean[], landmark: number, offset: number }} Visit */

const landmarks = () => all(".hero, .chapter, .idea, .fold");

/** @returns {Visit | null} how the page stood, if this load is a reload or a return to it */
export function lastVisit() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return load && load.type !== "navigate" ? JSON.parse(stored("sessionStorage", "visit") || "null") : null;
  } catch (_error) {
    return null;
  }
}

/** @param {Visit | null} last */
export function saveVisit(last) {
  const tops = landmarks().map((one) => (one.offsetParent ? one.getBoundingClientRect().top : Infinity));
  const landmark = Math.max(0, tops.map((top) => top < innerHeight / 3).lastIndexOf(true));
  const projector = root.hasAttribute("data-projector");
  const unfolded = unfoldedByReader();
  // The classroom has no landmarks, and keeps the reader's place in the labs for their return.
  const place = last && !tops.length ? last : { projector, unfolded, landmark, offset: tops[landmark] };
  stored("sessionStorage", "visit", JSON.stringify(Object.assign({}, place, { lang: root.lang })));
}

/** @param {Visit} visit */
export function resume(visit) {
  folds().forEach((fold, index) => (fold.open = Boolean(visit.unfolded[index])));
  if (visit.projector) useProjector(true);
  const landmark = landmarks()[visit.landmark];
  if (landmark) keepScrolled(() => scrollBy(0, landmark.getBoundingClientRect().top - visit.offset));
}
