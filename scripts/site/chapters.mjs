// Renders www/chapters, has `ashlab check --write` fill in the figures, and merges the languages into one page.
import { parseHTML } from "linkedom";
import MarkdownIt from "markdown-it";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse } from "smol-toml";
import { ENGLISH, inEachLanguage, LANGUAGES, wording } from "./languages.mjs";
import { layOutSection } from "./layout.mjs";
import { mergeLanguages } from "./merge.mjs";
import { ChartColors, requestVariants } from "./static-charts.mjs";

/**
 * @typedef {{ lab: string, number?: string, label: (lang: string) => string }} ChapterLink
 * @typedef {{ opening: string, sections: string, colophon: string, links: ChapterLink[], css: string }} Chapters
 * @typedef {{ number?: string, label?: string }} FrontMatter A section with no label is not in the contents.
 */

const SOURCES = "www/chapters";
const SCRATCH = "target/chapters";

/** The languages that have their own copy of a file. @param {string} file */
const translationsOf = (file) => LANGUAGES.filter((lang) => existsSync(`${SOURCES}/${lang}/${file}`));

/** @param {string} lang @param {string} file @returns {{ frontMatter: FrontMatter, markdown: string }} */
function readSource(lang, file) {
  const text = readFileSync(`${SOURCES}/${lang}/${file}`, "utf8");
  const [head = "", toml = ""] = /^\+\+\+\r?\n([^]*?)\+\+\+\r?\n/.exec(text) ?? [];
  return { frontMatter: parse(toml), markdown: text.slice(head.length) };
}

/** @param {string} html @returns {Element} its one element */
const elementOf = (html) => /** @type {Element} */ (parseHTML(`<html><body>${html}</body></html>`).document.body.firstElementChild);

/** `03-delay.md` is `delay`. @param {string} file */
const nameOf = (file) => file.replace(/^\d+-|\.md$/g, "");

/** @param {string} file */
const isSection = (file) => /^\d/.test(file);

/** @param {string} lang @param {string} file */
function render(lang, file) {
  const { frontMatter, markdown } = readSource(lang, file);
  const html = new MarkdownIt({ html: true }).render(markdown);
  if (!isSection(file)) return elementOf(`<div>${html}</div>`);
  const section = elementOf(`<section>${html}</section>`);
  section.id = frontMatter.label ? `chapter-${nameOf(file)}` : nameOf(file);
  layOutSection(section, nameOf(file));
  section.querySelectorAll("ash-chart").forEach(requestVariants);
  return section;
}

/** @param {string[]} files */
function renderAndFill(files) {
  rmSync(SCRATCH, { recursive: true, force: true });
  for (const file of files) {
    for (const lang of translationsOf(file)) {
      mkdirSync(`${SCRATCH}/${lang}`, { recursive: true });
      writeFileSync(`${SCRATCH}/${lang}/${file}.html`, `<div lang="${lang}">${render(lang, file).outerHTML}</div>`);
    }
  }
  const check = ["check", "--write", "--ranges", "--presets", "config", SCRATCH];
  execFileSync("cargo", ["run", "--quiet", "--locked", "--", ...check], { stdio: "inherit" });
}

/** @param {string} file @param {ChartColors} colors */
function merged(file, colors) {
  const own = translationsOf(file);
  const versions = own.map((lang) => {
    const element = elementOf(readFileSync(`${SCRATCH}/${lang}/${file}.html`, "utf8")).children[0];
    colors.mergeVariants(element);
    const shownIn = lang === ENGLISH ? LANGUAGES.filter((other) => other === ENGLISH || !own.includes(other)) : [lang];
    return { lang, shownIn, element };
  });
  return mergeLanguages(versions, file, isSection(file));
}

/** @param {string} file @returns {ChapterLink[]} */
function linkTo(file) {
  const { number, label } = readSource(ENGLISH, file).frontMatter;
  if (!label) return [];
  const translated = (/** @type {string} */ lang) => (translationsOf(file).includes(lang) && readSource(lang, file).frontMatter.label) || label;
  return [{ lab: nameOf(file), number, label: translated }];
}

/** @returns {Chapters} */
export function buildChapters() {
  const files = readdirSync(`${SOURCES}/${ENGLISH}`).filter((name) => name.endsWith(".md")).sort();
  renderAndFill(files);
  const colors = new ChartColors();
  const sections = files.filter(isSection).map((file) => merged(file, colors));
  const site = wording("site");
  for (const lab of sections.flatMap((section) => Array.from(section.querySelectorAll("ash-lab")))) {
    lab.innerHTML = `<noscript>${inEachLanguage((lang) => site[lang].LAB_NEEDS_SCRIPTS)}</noscript>`;
  }
  return {
    opening: merged("opening.md", colors).innerHTML,
    sections: sections.map((section) => section.outerHTML).join("\n"),
    colophon: merged("colophon.md", colors).innerHTML,
    links: files.filter(isSection).flatMap(linkTo),
    css: colors.css(),
  };
}
