// The `<pre>` or the table inside an `<ash-block>`. It stays the page's own, so that the site's styles still apply.
import { fillPre, fillTable, textOf, wrapNumbers } from "./block-dom.js";

/** @typedef {{ head: string[] | null, body: string[][] }} Rows */

const CHANGED = "data-ash-changed";
const MARK_MS = 600;

export class BlockContent {
  /** @param {HTMLElement} block */
  constructor(block) {
    this.block = block;
    /** @type {(output: string, head: string[]) => Rows} */
    this.readRows = () => ({ head: null, body: [] });
    /** @type {Element | undefined} The element that is filled. */
    this.target = undefined;
    /** @type {Element | undefined} A copy of it, as the author wrote it. */
    this.original = undefined;
    /** @type {(() => unknown) | undefined} Repeats the last change. */
    this.repeat = undefined;
    this.fadeTimer = 0;
    // A framework may make its code block again, as Docusaurus does when the theme changes.
    const observer = new MutationObserver(() => this.target && !block.contains(this.target) && this.repeat && this.repeat());
    observer.observe(block, { childList: true, subtree: true });
  }

  /** The last `<pre>`, since a highlighter may put line numbers in an earlier one, and both in a table. */
  find() {
    if (!this.target || !this.block.contains(this.target)) {
      const pre = Array.from(this.block.querySelectorAll("pre")).pop();
      this.target = (pre && (pre.querySelector("code") || pre)) || this.block.querySelector("table") || undefined;
      this.original = this.target && /** @type {Element} */ (this.target.cloneNode(true));
    }
    return this.target;
  }

  /** The author's text. A table has none. */
  printed() {
    this.find();
    return this.original && this.original.localName !== "table" ? textOf(this.original) : "";
  }

  /** @param {string} output @param {boolean} marksChanges */
  show(output, marksChanges) {
    this.repeat = () => this.show(output, false);
    if (!this.find()) this.block.appendChild(document.createElement("pre"));
    const target = /** @type {Element} */ (this.find());
    const original = /** @type {HTMLTableElement} */ (this.original);
    const isTable = target instanceof HTMLTableElement;
    const changed = isTable ? fillTable(target, original, (head) => this.readRows(output, head)) : fillPre(target, output);
    if (!isTable) keepScrollable(target);
    if (marksChanges) this.mark(changed);
  }

  /** A still mark that fades once the reader pauses. An animation for each number would slow a drag. @param {Element[]} changed */
  mark(changed) {
    changed.forEach((element) => element.setAttribute(CHANGED, "now"));
    clearTimeout(this.fadeTimer);
    const fade = () => this.block.querySelectorAll(`[${CHANGED}="now"]`).forEach((element) => element.setAttribute(CHANGED, "before"));
    this.fadeTimer = window.setTimeout(fade, MARK_MS);
  }

  /** Back to what the author wrote. */
  restore() {
    this.repeat = undefined;
    const target = this.find();
    if (target && this.original && !target.isEqualNode(this.original)) target.replaceChildren(...this.original.cloneNode(true).childNodes);
  }

  /** @param {string} json a list of `[start, end, path]`, each a number of `printed()` */
  showKnobs(json) {
    this.restore();
    this.repeat = () => this.showKnobs(json);
    const scopeId = this.block.getAttribute("for");
    /** @param {string} path */
    const knob = (path) => {
      const element = document.createElement("ash-knob");
      element.setAttribute("path", path);
      if (scopeId) element.setAttribute("for", scopeId);
      return element;
    };
    if (this.target) wrapNumbers(this.target, JSON.parse(json), knob);
  }
}

/** New lines may be too long for the box, and a keyboard must then be able to scroll it. @param {Element} target */
function keepScrollable(target) {
  const pre = target.closest("pre") || target;
  if (!pre.hasAttribute("tabindex")) pre.setAttribute("tabindex", "0");
}
