// The playground's own switches and navigation. It runs before the first paint, and the labs follow the page.
(function () {
  "use strict";
  const root = document.documentElement;
  const TITLES = { en: "ashlab · five chapters you can turn", "zh-CN": "ashlab · 灰烬牌库实验室" };
  // A mail or a chat may have escaped the link, or run on after it.
  const written = /^#(v|lab)%3D/i.test(location.hash) ? location.hash.replace(/%3D|%26/gi, decodeURIComponent) : location.hash;
  const linked = new URLSearchParams(written.slice(1).replace(/&(amp;|#0?38;|#x26;)+/g, "&").replace(/\b((?:lab|lang|theme)=[\w-]+)[^&]*/g, "$1"));

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(selector)));
  const folds = () => /** @type {HTMLDetailsElement[]} */ (all("details.fold"));
  const landmarks = () => all(".hero, .chapter, .idea, .fold");
  /** @param {string | null | undefined} lab */
  const sectionOf = (lab) => document.getElementById(`chapter-${lab}`);

  /**
   * Storage can be denied; a choice then lasts as long as the page.
   * @param {"localStorage" | "sessionStorage"} area @param {string} key @param {string} [value]
   */
  function stored(area, key, value) {
    try {
      if (value) window[area].setItem(`ashlab.${key}`, value);
      return window[area].getItem(`ashlab.${key}`);
    } catch (_error) {
      return null;
    }
  }

  /** @typedef {{ lang: string, projector: boolean, unfolded: boolean[], landmark: number, offset: number }} Visit */

  /** @returns {Visit | null} how the page stood, if this load is a reload or a return to it */
  function lastVisit() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    try {
      return load && load.type !== "navigate" ? JSON.parse(stored("sessionStorage", "visit") || "null") : null;
    } catch (_error) {
      return null;
    }
  }

  function saveVisit() {
    const tops = landmarks().map((one) => (one.offsetParent ? one.getBoundingClientRect().top : Infinity));
    const landmark = Math.max(0, tops.map((top) => top < innerHeight / 3).lastIndexOf(true));
    const [projector, unfolded] = [root.hasAttribute("data-projector"), beforeProjector || folds().map((fold) => fold.open)];
    // The classroom has no landmarks, and keeps the reader's place in the labs for their return.
    const place = visit && !tops.length ? visit : { projector, unfolded, landmark, offset: tops[landmark] };
    stored("sessionStorage", "visit", JSON.stringify(Object.assign({}, place, { lang: root.lang })));
  }

  /** @param {string} tag */
  function useLanguage(tag) {
    const language = /^zh\b/i.test(tag) ? "zh-CN" : "en";
    root.lang = language;
    document.title = TITLES[language];
    return language;
  }

  /** @type {boolean[] | null} Which labs were unfolded before the projector unfolded them all. */
  let beforeProjector = null;

  /** @param {boolean} on */
  function useProjector(on) {
    root.toggleAttribute("data-projector", on);
    all('[data-switch="projector"]').forEach((button) => button.setAttribute("aria-pressed", String(on)));
    all("ash-lab").forEach((lab) => lab.toggleAttribute("projector", on));
    const unfolded = beforeProjector;
    beforeProjector = on ? folds().map((fold) => fold.open) : null;
    folds().forEach((fold, index) => (fold.open = on || Boolean(unfolded && unfolded[index])));
  }

  /** @param {boolean} shown */
  const showContents = (shown) => all('[data-switch="contents"]')[0].setAttribute("aria-expanded", String(shown));

  /** @type {Record<string, (button: Element) => void>} */
  const switches = {
    contents: (button) => showContents(button.getAttribute("aria-expanded") !== "true"),
    language() {
      stored("localStorage", "lang", useLanguage(/^zh\b/i.test(root.lang) ? "en" : "zh-CN"));
    },
    theme() {
      root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
      stored("localStorage", "theme", root.dataset.theme);
    },
    projector() {
      const section = sectionOf(all("nav a[aria-current]").map((link) => link.dataset.lab)[0]);
      useProjector(!root.hasAttribute("data-projector"));
      if (section) hold(() => section.scrollIntoView());
    },
  };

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
    const whereabouts = all(".whereabouts")[0];
    whereabouts.textContent = "";
    Array.from(current.children).forEach((part) => whereabouts.append(part.cloneNode(true), " "));
  }

  /** @type {(() => void) | null} */
  let held = null;

  /** A lab that starts or answers pushes the rest down, so a place is kept until the reader moves. @param {() => void} scroll */
  function hold(scroll) {
    held = scroll;
    scroll();
  }

  /** Unfolds a section's whole lab, and goes to it. @param {HTMLElement} section */
  function showLab(section) {
    const fold = section.querySelector("details.fold");
    if (fold) fold.setAttribute("open", "");
    hold(() => (fold || section).scrollIntoView());
  }

  /** Goes to the start of a section, and takes the focus there. @param {HTMLElement} section */
  function enter(section) {
    if (section.matches(".later")) showLab(section);
    else hold(() => section.scrollIntoView());
    const heading = /** @type {HTMLElement} */ (section.querySelector("h2, summary"));
    // A projector hides the summaries.
    const target = heading.offsetParent ? heading : Object.assign(section, { tabIndex: -1 });
    target.focus({ preventScroll: true });
  }

  /** @param {Visit} visit */
  function resume(visit) {
    folds().forEach((fold, index) => (fold.open = Boolean(visit.unfolded[index])));
    if (visit.projector) useProjector(true);
    const landmark = landmarks()[visit.landmark];
    if (landmark) hold(() => scrollBy(0, landmark.getBoundingClientRect().top - visit.offset));
  }

  /** The later chapters are laid out once the first chart is painted, or as soon as the reader makes a move. */
  function openAtTop() {
    const finish = () => root.removeAttribute("data-opening");
    root.setAttribute("data-opening", "");
    addEventListener("change", () => setTimeout(finish, 100), { once: true });
    for (const name of ["scroll", "click", "keydown", "hashchange", "beforeprint"]) addEventListener(name, finish, { capture: true, once: true });
  }

  const visit = lastVisit();
  if (!visit && !location.hash) openAtTop();
  // Until the labs start, the text has the book's numbers and not the link's.
  root.toggleAttribute("data-unread-link", Array.from(linked.keys()).some((key) => linked.get(key) && !/^(v|lab|lang|theme)$/.test(key)));
  addEventListener("change", () => root.removeAttribute("data-unread-link"), { once: true });
  useLanguage((visit && visit.lang) || linked.get("lang") || stored("localStorage", "lang") || navigator.language);
  root.dataset.theme = linked.get("theme") || stored("localStorage", "theme") || "auto";

  addEventListener("DOMContentLoaded", () => {
    const [opened, anchor] = [sectionOf(linked.get("lab")), document.getElementById(location.hash.slice(1))];
    if (visit) resume(visit);
    else if (opened) showLab(opened);
    else if (anchor && anchor.matches("section")) enter(anchor);
    markCurrentSection();
    if ("ResizeObserver" in window) new ResizeObserver(() => held && held()).observe(document.body);
  });

  // The labs ask before they scroll to a section. Loading and chapter links are dealt with here already.
  addEventListener("ashlab-reveal", (event) => {
    const [section, cause] = [/** @type {HTMLElement} */ (event.target), /** @type {CustomEvent} */ (event).detail];
    event.preventDefault();
    if (cause === "setting") showLab(section);
    if (cause !== "history") return;
    // Back puts the reader where they were. A pasted link does not.
    requestAnimationFrame(() => {
      const { top, bottom } = section.getBoundingClientRect();
      if (top > innerHeight / 2 || bottom < innerHeight / 8) showLab(section);
    });
  });

  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    const [button, link] = [event.target.closest("button[data-switch]"), event.target.closest("a[data-lab]")];
    if (!event.target.closest('[data-switch="contents"]')) showContents(false);
    if (button) switches[button.getAttribute("data-switch") || ""](button);
    const section = link && sectionOf(link.getAttribute("data-lab"));
    if (!section || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The address holds the reader's settings, which following the anchor would replace.
    event.preventDefault();
    enter(section);
  });

  addEventListener("keydown", (event) => {
    const [button] = all('[data-switch="contents"][aria-expanded="true"]');
    if (event.key !== "Escape" || !button) return;
    showContents(false);
    button.focus();
  });

  for (const name of ["wheel", "pointerdown", "keydown", "input", "popstate"]) {
    addEventListener(name, () => (held = null), { capture: true, passive: true });
  }
  addEventListener("scroll", markCurrentSection, { passive: true });
  addEventListener("pagehide", saveVisit);
})();
