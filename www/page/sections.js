// Going to a section, and showing which one the reader is in.
import { readLink } from "../embed/hash.js";
import { all, root, sectionOf } from "./elements.js";

/** @type {(() => void) | null} */
let keptScroll = null;

/** A lab that starts or answers pushes the rest down, so a place is kept until the reader moves. @param {() => void} scroll */
export function keepScrolled(scroll) {
  keptScroll = scroll;
  scroll();
}

/** Unfolds a section's whole lab, and goes to it. @param {HTMLElement} section */
export function showLab(section) {
  const fold = section.querySelector("details.fold");
  if (fold) fold.setAttribute("open", "");
  keepScrolled(() => (fold || section).scrollIntoView());
}

/** Goes to the start of a section, and takes the focus there. @param {HTMLElement} section */
export function enter(section) {
  if (section.matches(".later")) showLab(section);
  else keepScrolled(() => section.scrollIntoView());
  const heading = /** @type {HTMLElement} */ (section.querySelector("h2, summary"));
  // A projector hides the summaries.
  const target = heading.offsetParent ? heading : Object.assign(section, { tabIndex: -1 });
  target.focus({ preventScroll: true });
}

/** The later chapters are laid out once the first chart is painted, or as soon as the reader makes a move. */
export function openAtTop() {
  const finish = () => root.removeAttribute("data-opening");
  root.setAttribute("data-opening", "");
  addEventListener("change", () => setTimeout(finish, 100), { once: true });
  for (const name of ["scroll", "click", "keydown", "hashchange", "beforeprint"]) addEventListener(name, finish, { capture: true, once: true });
}

function markCurrentSection() {
  const links = all("nav a[data-lab]");
  /** @param {HTMLElement} link @param {number} line */
  const startsAbove = (link, line) => {
    const section = sectionOf(link.dataset.lab);
    return section && section.getBoundingClientRect().top < line;
  };
  // Folded labs are short, so the line is near the top. The last sections may never reach it.
  const atEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 2;
  const current = links.filter((link) => startsAbove(link, atEnd ? innerHeight / 2 : 100)).pop() || links[0];
  if (current.hasAttribute("aria-current")) return;
  links.forEach((link) => (link === current ? link.setAttribute("aria-current", "true") : link.removeAttribute("aria-current")));
  const label = all(".current-section")[0];
  label.textContent = "";
  Array.from(current.children).forEach((part) => label.append(part.cloneNode(true), " "));
}

/** The labs ask before they scroll to a section. Loading and chapter links are dealt with here already. @param {Event} event */
function onReveal(event) {
  const section = /** @type {HTMLElement} */ (event.target);
  const cause = /** @type {CustomEvent} */ (event).detail;
  event.preventDefault();
  if (cause === "setting") showLab(section);
  if (cause !== "history") return;
  // Back puts the reader where they were. A pasted link does not.
  requestAnimationFrame(() => {
    const { top, bottom } = section.getBoundingClientRect();
    if (top <= innerHeight / 2 && bottom >= innerHeight / 8) return;
    const paragraph = document.getElementById(readLink().get("at") || "");
    if (paragraph) keepScrolled(() => paragraph.scrollIntoView());
    else showLab(section);
  });
}

/** @param {MouseEvent} event */
function onChapterLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-lab]");
  const section = link && sectionOf(link.getAttribute("data-lab"));
  if (!section || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The address holds the reader's settings, which following the anchor would replace.
  event.preventDefault();
  enter(section);
}

export function watchSections() {
  addEventListener("DOMContentLoaded", () => {
    markCurrentSection();
    if ("ResizeObserver" in window) new ResizeObserver(() => keptScroll && keptScroll()).observe(document.body);
  });
  addEventListener("scroll", markCurrentSection, { passive: true });
  addEventListener("ashlab-reveal", onReveal);
  addEventListener("click", onChapterLink);
  for (const name of ["wheel", "pointerdown", "keydown", "input", "popstate"]) {
    addEventListener(name, () => (keptScroll = null), { capture: true, passive: true });
  }
}
