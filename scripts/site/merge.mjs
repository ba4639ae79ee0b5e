// Merges the translations of a chapter into one tree, so that they share its scopes, charts and labs.

/** @typedef {{ lang: string, shownIn: string[], element: Element }} Version */

/** Each language's content goes in a span of its own. */
const LABELS = "h2, h3, summary > *";
/** These hold each language's blocks in turn, which need not match. */
const BLOCKS = ".text, ash-chart, ash-table";

/** @param {Element} element @param {Version} version */
function marked(element, { lang, shownIn }) {
  element.setAttribute("lang", lang);
  element.setAttribute("data-shown-in", shownIn.join(" "));
  return element;
}

/** @param {Version} version @param {(Node | string)[]} content */
function span(version, content) {
  const element = version.element.ownerDocument.createElement("span");
  element.append(...content);
  return marked(element, version);
}

/** @param {Version[]} versions */
function mergeBlocks(versions) {
  const blocks = versions.flatMap((version) => Array.from(version.element.children, (child) => marked(child, version)));
  versions[0].element.replaceChildren(...blocks);
}

/** Its label goes inside it, where it can follow the page's language. The value is for a reader without scripts. @param {Version[]} versions */
function mergeSlider(versions) {
  const slider = versions[0].element;
  const labels = versions.map((version) => span(version, [version.element.getAttribute("data-label") ?? ""]));
  const value = slider.ownerDocument.createElement("b");
  value.setAttribute("slot", "unused");
  value.textContent = slider.getAttribute("data-range")?.split(" ")[2] ?? "";
  slider.removeAttribute("data-label");
  slider.replaceChildren(...labels, value);
}

/** What the translations must agree on. @param {Element} element */
const outline = (element) =>
  Array.from(element.children, (child) => [child.localName, ...["id", "lab", "set", "name", "path"].map((name) => child.getAttribute(name))].filter(Boolean).join(" ")).join(", ");

/** @param {Version[]} versions @param {string} file */
function mergeElement(versions, file) {
  const first = versions[0].element;
  if (first.matches(LABELS)) return first.replaceChildren(...versions.map((version) => span(version, Array.from(version.element.childNodes))));
  if (first.matches(BLOCKS)) return mergeBlocks(versions);
  if (first.matches("ash-knob[slider]")) return mergeSlider(versions);
  for (const { lang, element } of versions) {
    if (outline(element) !== outline(first)) throw new Error(`${lang}/${file} has [${outline(element)}] where the English has [${outline(first)}]`);
  }
  for (let index = 0; index < first.children.length; index++) {
    mergeElement(versions.map((version) => ({ ...version, element: version.element.children[index] })), file);
  }
}

/**
 * @param {Version[]} versions the English first
 * @param {string} file its name, for a message
 * @param {boolean} isSection if not, it is only text
 * @returns {Element} the English element, which now holds them all
 */
export function mergeLanguages(versions, file, isSection) {
  if (isSection) mergeElement(versions, file);
  else mergeBlocks(versions);
  return versions[0].element;
}
