// The pages of docs/ that the labs link to.
import MarkdownIt from "markdown-it";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { ENGLISH, escapeHtml, LANGUAGES } from "./languages.mjs";

/** @typedef {{ file: string, source: string, lang: string }} DocPage */

/** A language with no translation gets the English page under its own name. @param {string} lang @returns {DocPage} */
function battleModel(lang) {
  const stem = lang === ENGLISH ? "battle-model" : `battle-model.${lang}`;
  const source = `docs/reference/${stem}.md`;
  const page = existsSync(source) ? { source, lang } : { source: "docs/reference/battle-model.md", lang: ENGLISH };
  return { file: `docs/${stem}.html`, ...page };
}

export const DOC_PAGES = LANGUAGES.map(battleModel);

/** The site has no other page of docs/, so a link to one gives its path instead. @param {string} markdown @param {string} source */
const withoutDocLinks = (markdown, source) =>
  markdown.replace(/\[([^\]]+)\]\(([\w./-]+\.md)(#[^)]*)?\)/g, (_, text, target) => `${text} (\`${posix.join(source, "..", target)}\`)`);

/** @param {DocPage} page @param {string} head HTML that brings the styles */
export function docPage({ source, lang }, head) {
  const markdown = withoutDocLinks(readFileSync(source, "utf8"), source);
  const title = escapeHtml(markdown.split("\n")[0].replace("# ", ""));
  return `<!doctype html>
<html lang="${lang}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ashlab</title>${head}</head>
<body><main class="article">
${new MarkdownIt({ html: true }).render(markdown)}</main></body></html>
`;
}
