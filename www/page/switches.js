// The bar's buttons: contents, projector, theme and language.
import { all, folds, root, sectionOf } from "./elements.js";
import { hold } from "./sections.js";
import { stored } from "./storage.js";

const TITLES = { en: "ashlab · five chapters you can turn", "zh-CN": "ashlab · 灰烬牌库实验室" };

/** @param {string} tag */
export function useLanguage(tag) {
  const language = /^zh\b/i.test(tag) ? "zh-CN" : "en";
  root.lang = language;
  document.title = TITLES[language];
  return language;
}

/** @type {boolean[] | null} */
let beforeProjector = null;

/** Which labs the reader has unfolded. The projector unfolds them all, but only while it is on. */
export const unfoldedByReader = () => beforeProjector || folds().map((fold) => fold.open);

/** @param {boolean} on */
export function useProjector(on) {
  root.toggleAttribute("data-projector", on);
  all('[data-switch="projector"]').forEach((button) => button.setAttribute("aria-pressed", String(on)));
  all("ash-lab").forEach((lab) => lab.toggleAttribute("projector", on));
  const unfolded = unfoldedByReader();
  beforeProjector = on ? unfolded : null;
  folds().forEach((fold, index) => (fold.open = on || unfolded[index]));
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

export function watchSwitches() {
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    const button = event.target.closest("button[data-switch]");
    if (!event.target.closest('[data-switch="contents"]')) showContents(false);
    if (button) switches[button.getAttribute("data-switch") || ""](button);
  });
  addEventListener("keydown", (event) => {
    const [button] = all('[data-switch="contents"][aria-expanded="true"]');
    if (event.key !== "Escape" || !button) return;
    showContents(false);
    button.focus();
  });
}
