// The folders of locales/, and how a page that holds them all shows one. crates/text has checked their keys.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";

export const ENGLISH = "en";

const folders = readdirSync("locales", { withFileTypes: true }).filter((entry) => entry.isDirectory());
/** In the order of `Lang::ALL`. */
export const LANGUAGES = [ENGLISH, ...folders.map(({ name }) => name).filter((name) => name !== ENGLISH).sort()];

/** @param {string} file a stem, such as `site` @returns {Record<string, Record<string, string>>} its texts, by language */
export function wording(file) {
  const read = (/** @type {string} */ lang) => /** @type {Record<string, string>} */ (parse(readFileSync(`locales/${lang}/${file}.toml`, "utf8")));
  return Object.fromEntries(LANGUAGES.map((lang) => [lang, read(lang)]));
}

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A span for each language. @param {(lang: string) => string} text */
export const inEachLanguage = (text) => LANGUAGES.map((lang) => `<span lang="${lang}" data-shown-in="${lang}">${escapeHtml(text(lang))}</span>`).join("");

/** A browser that translates the page gives it a language that we lack, and starts from the English. */
export function languageCss() {
  const others = LANGUAGES.slice(1).map((lang) => `:not([lang="${lang}"])`).join("");
  const rule = (/** @type {string} */ lang) =>
    `:root${lang === ENGLISH ? others : `[lang="${lang}"]`} [data-shown-in]:not([data-shown-in~="${lang}"]) { display: none !important; }\n`;
  return LANGUAGES.map(rule).join("");
}
