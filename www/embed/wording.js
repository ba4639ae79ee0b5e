// The loader's own wording, from locales/*/loader.toml.
import { LANGUAGES, LOADER_WORDING } from "ashlab:build";

/** @param {string} tag */
const primarySubtag = (tag) => tag.split("-")[0].toLowerCase();

/** As `Lang::of` in `crates/text`: the tag's language, or a related one, or English. @param {string} tag */
export function nearestLanguage(tag) {
  const same = LANGUAGES.find((language) => language.toLowerCase() === tag.toLowerCase());
  return same || LANGUAGES.find((language) => primarySubtag(language) === primarySubtag(tag)) || LANGUAGES[0];
}

/** In the language of the text around `element`. @param {Element} element @param {string} key @param {Record<string, string>} [blanks] */
export function say(element, key, blanks = {}) {
  const owner = element.closest("[lang]");
  const language = nearestLanguage((owner && owner.getAttribute("lang")) || navigator.language);
  return LOADER_WORDING[language][key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}
