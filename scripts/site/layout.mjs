// Groups a chapter's flat Markdown into the boxes that www/page.css lays out.

/** These stand in the section itself, outside any text. */
const STANDALONE = "h2, ash-scope, ash-lab, details, .astray, .text";

/** @param {Element} parent @param {string} className */
function appendBox(parent, className) {
  const box = parent.ownerDocument.createElement("div");
  box.className = className;
  parent.append(box);
  return box;
}

/**
 * A third-level heading starts an `.idea`, which holds its figure and its `.text`. Links to an idea use its id.
 * @param {Element} section @param {string} name
 */
export function layOutSection(section, name) {
  // Markdown puts a line of empty tags in a paragraph.
  for (const paragraph of section.querySelectorAll("p")) {
    if (!paragraph.textContent?.trim()) paragraph.replaceWith(...paragraph.children);
  }
  const heading = section.querySelector("h2");
  heading?.setAttribute("tabindex", "-1");
  section.className = heading ? "chapter" : "later";
  const isLinked = section.querySelector("ash-scope[shared]") !== null;
  const blocks = Array.from(section.children);
  section.replaceChildren();
  let parent = section;
  for (const block of blocks) {
    if (block.matches(STANDALONE)) parent = section;
    if (block.matches("h3")) {
      parent = appendBox(section, "idea");
      if (isLinked) parent.id = `${name}-${section.querySelectorAll(".idea").length}`;
    }
    const last = parent.lastElementChild;
    if (block.matches(`${STANDALONE}, h3, figure`)) parent.append(block);
    else (last?.className === "text" ? last : appendBox(parent, "text")).append(block);
  }
}
