export const root = document.documentElement;

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(selector)));
export const folds = () => /** @type {HTMLDetailsElement[]} */ (all("details.fold"));
/** @param {string | null | undefined} lab */
export const sectionOf = (lab) => document.getElementById(`chapter-${lab}`);
