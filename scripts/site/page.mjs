// Fills index.html and frame.html.
import { escapeHtml, inEachLanguage, LANGUAGES, wording } from "./languages.mjs";

/** @typedef {import("./chapters.mjs").Chapters} Chapters */

const SITE = wording("site");
const LANGUAGE = wording("language");

/** @param {string} template @param {Record<string, string>} values */
function fill(template, values) {
  return template.replace(/ *<!--.*?-->\n/g, "").replace(/\{\{(\w+)\}\}/g, (_, name) => {
    if (name in values) return values[name];
    if (name in SITE[LANGUAGES[0]]) return inEachLanguage((lang) => SITE[lang][name]);
    throw new Error(`nothing fills {{${name}}}`);
  });
}

/** A section with no number is listed under the chapter before it. @param {Chapters["links"]} links */
function chapterLinks(links) {
  /** @type {string[][]} */
  const groups = [];
  for (const { lab, number, label } of links) {
    if (number) groups.push([]);
    groups[groups.length - 1].push(`<a href="#chapter-${lab}" data-lab="${lab}">${number ? `<b>${escapeHtml(number)}</b>` : ""}${inEachLanguage(label)}</a>`);
  }
  const nested = (/** @type {string[]} */ items) => (items.length ? `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>` : "");
  return groups.map(([chapter, ...sections]) => `<li>${chapter}${nested(sections)}</li>`).join("\n");
}

/**
 * Each page holds every language, and a script chooses among them. For a reader without scripts, there is also a copy
 * that opens in each language other than the template's own.
 * @param {string} template @param {Chapters} chapters @returns {[string, string][]}
 */
export function pagesByName(template, chapters) {
  const [rootTag, ownLanguage] = /<html lang="(.+?)">/.exec(template) ?? [];
  if (!rootTag) throw new Error("index.html must give its language");
  const nameOf = (/** @type {string} */ lang) => (lang === ownLanguage ? "index.html" : `index.${lang}.html`);
  const link = (/** @type {string} */ lang) => `<a hreflang="${lang}" lang="${lang}" href="${nameOf(lang)}">${escapeHtml(LANGUAGE[lang].NAME)}</a>`;
  const shared = {
    opening: chapters.opening,
    chapters: chapters.sections,
    colophon: chapters.colophon,
    chapterLinks: chapterLinks(chapters.links),
    nextLanguage: inEachLanguage((lang) => LANGUAGE[LANGUAGES[(LANGUAGES.indexOf(lang) + 1) % LANGUAGES.length]].NAME),
  };
  return LANGUAGES.map((lang) => [
    nameOf(lang),
    fill(template.replace(rootTag, `<html lang="${lang}">`), {
      ...shared,
      title: escapeHtml(SITE[lang].TITLE),
      description: escapeHtml(SITE[lang].DESCRIPTION),
      languageLinks: LANGUAGES.filter((other) => other !== lang).map(link).join(""),
    }),
  ]);
}

/** @param {string} template */
export function framePage(template) {
  const lines = LANGUAGES.map((lang) => `<p lang="${lang}">${escapeHtml(SITE[lang].LAB_NEEDS_SCRIPTS)}</p>`);
  return fill(template, { labNeedsScripts: lines.join("") });
}
