// The playground's own switches. It runs before the first paint, and the labs follow the page.
(function () {
  "use strict";
  const root = document.documentElement;
  const TITLES = { en: "ashlab · five chapters you can turn", "zh-CN": "ashlab · 灰烬牌库实验室" };
  const linked = new URLSearchParams(location.hash.slice(1));

  /** Storage can be denied; the choice then lasts as long as the page. @param {string} key @param {string} [value] */
  function stored(key, value) {
    try {
      if (value) localStorage.setItem(`ashlab.${key}`, value);
      return localStorage.getItem(`ashlab.${key}`);
    } catch (_error) {
      return null;
    }
  }

  /** @param {string} tag */
  function useLanguage(tag) {
    const language = /^zh\b/i.test(tag) ? "zh-CN" : "en";
    root.lang = language;
    document.title = TITLES[language];
    return language;
  }

  useLanguage(linked.get("lang") || stored("lang") || navigator.language);
  root.dataset.theme = linked.get("theme") || stored("theme") || "auto";

  /** @type {Record<string, (button: Element) => void>} */
  const switches = {
    language() {
      stored("lang", useLanguage(root.lang === "en" ? "zh-CN" : "en"));
    },
    theme() {
      root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
      stored("theme", root.dataset.theme);
    },
    projector(button) {
      const current = document.querySelector("nav a[aria-current]");
      const on = root.toggleAttribute("data-projector");
      button.setAttribute("aria-pressed", String(on));
      document.querySelectorAll("ash-lab").forEach((lab) => lab.toggleAttribute("projector", on));
      const chapter = current && document.getElementById(`chapter-${current.getAttribute("data-lab")}`);
      if (chapter) chapter.scrollIntoView();
    },
  };

  function markCurrentChapter() {
    const links = Array.from(document.querySelectorAll("nav a[data-lab]"));
    const current = links.filter((link) => {
      const chapter = document.getElementById(`chapter-${link.getAttribute("data-lab")}`);
      return chapter && chapter.getBoundingClientRect().top < innerHeight / 2;
    }).pop();
    const { parentElement: nav } = links[0];
    // On a phone the links scroll sideways.
    if (nav && current instanceof HTMLElement && !current.hasAttribute("aria-current")) nav.scrollLeft = current.offsetLeft - nav.clientWidth / 2;
    links.forEach((link) => (link === current ? link.setAttribute("aria-current", "true") : link.removeAttribute("aria-current")));
  }

  // A slow lab's first result pushes the chapters below it down, so a link's chapter is held until the reader moves.
  let held = linked.get("lab");
  const answered = new Set();
  ["wheel", "pointerdown", "keydown", "hashchange"].forEach((name) => addEventListener(name, () => (held = null), { capture: true, passive: true }));
  addEventListener("change", (event) => {
    const chapter = document.getElementById(`chapter-${held}`);
    if (chapter && !answered.has(event.target)) chapter.scrollIntoView();
    answered.add(event.target);
  });

  addEventListener("scroll", markCurrentChapter, { passive: true });
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button[data-switch]");
    if (button) switches[button.getAttribute("data-switch") || ""](button);
  });
})();
