// The bar's buttons: contents, projector, theme and language.
import { LANGUAGES, SITE_WORDING } from "ashlab:build";
import { nearestLanguage } from "../embed/wording.js";
import { all, folds, root, sectionOf } from "./elements.js";
import { keepScrolled } from "./sections.js";
import { stored } from "../embed/storage.js";

/** @param {string} tag */
export function useLanguage(tag) {
  const language = nearestLanguage(tag);
  root.lang = language;
  document.title = SITE_WORDING[language].TITLE;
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
    const next = LANGUAGES[(LANGUAGES.indexOf(nearestLanguage(root.lang)) + 1) % LANGUAGES.length];
    stored("localStorage", "lang", useLanguage(next));
  },
  theme() {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    stored("localStorage", "theme", root.dataset.theme);
  },
  projector() {
    const section = sectionOf(all("nav a[aria-current]").map((link) => link.dataset.lab)[0]);
    useProjector(!root.hasAttribute("data-projector"));
    if (section) keepScrolled(() => section.scrollIntoView());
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
