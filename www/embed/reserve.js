// Each element's box, fixed before it starts, so that starting never moves the page's text.
import PARTS_CSS from "./parts.css";
import SHADOW_CSS from "./shadow.css";
import { say } from "./wording.js";

/** A short screen, such as a phone on its side or a zoomed laptop, shows the chart beside the knobs. `crates/web/styles/frame.css` agrees. */
const SHORT_SCREEN = `@media screen and (max-height: 520px) { @container (min-width: 480px) {
  :host(:not([framed]):not([projector])) .lab { --editor: 0em; --height: calc(max(17em, 100vh - var(--ash-sticky-top, 0px)) + 10em + var(--editor)); }
  :host(:not([framed]):not([projector])) .lab:is([data-editor], .deck) { --editor: 20em; }
} }`;

/** A float or a table's cell shrinks to fit its content, so a lab or a chart in one needs a width of its own. */
const OWN_WIDTH = "280px";

/** Safari 16 cannot give a container a width of its own, so there it is a floor. */
const WITHOUT_INTRINSIC_SIZE = `@supports not (contain-intrinsic-inline-size: 1px) { :host { min-width: min(${OWN_WIDTH}, 100vw); } }`;

/** @param {number} knobs */
const labBox = (knobs) => `
  :host { display: block; width: 100%; min-width: 0; margin: 1.5em 0; container-type: inline-size; contain-intrinsic-inline-size: ${OWN_WIDTH}; }
  ${WITHOUT_INTRINSIC_SIZE}
  .lab { --height: ${44 + 4 * knobs}em; box-sizing: border-box; font-size: 14px; }
  .waiting { height: var(--height); overflow: hidden; padding: 1em; border: 1px solid #8884; border-radius: 12px; }
  .waiting ::slotted(iframe) { display: none; }
  .lab.deck, .lab[data-editor] { --height: ${60 + 4 * knobs}em; }
  :host([projector]) .lab { font-size: clamp(14px, min(1.75vw, 2.5vh), 20px); }
  @container (min-width: 680px) {
    .lab { --height: 50em; }
    .lab.deck, .lab[data-editor] { --height: 58em; }
    :host([projector]) .lab { --height: max(31em, 100vh - var(--ash-sticky-top, 0px) + 2.4em); }
  }
  ${SHORT_SCREEN}
  @media print { .waiting { height: auto; } }`;

/** As `chart_height` in `crates/session/src/parts/pieces.rs`. @param {string | null} attribute */
const chartHeight = (attribute) => (/^\d+$/.test(attribute || "") ? Math.min(1200, Math.max(160, Number(attribute))) : 340);

/** As a CSS string. @param {Element} element @param {string} key */
const loadingNote = (element, key) => JSON.stringify(say(element, key));

/** @param {Element} element */
function boxOf(element) {
  const knobs = element.getAttribute("knobs");
  switch (element.localName) {
    case "ash-lab":
      return `${labBox(knobs === null ? 6.5 : Math.min(6.5, knobs.split(/[\s,]+/).filter(Boolean).length))}
        :host([state="busy"]) .waiting::after { content: ${loadingNote(element, "LOADING_LAB")}; display: block; opacity: 0.7; }`;
    case "ash-chart":
      return `:host { display: block; width: 100%; --height: var(--ash-chart-height, ${chartHeight(element.getAttribute("height"))}px); min-height: var(--height); }
        :host::before { content: ""; display: grid; grid-template-columns: minmax(0, ${OWN_WIDTH}); }
        ::slotted(svg) { height: var(--height); }
        :host(:empty[state="busy"]) .waiting::before { content: ${loadingNote(element, "LOADING_CHART")}; display: grid; place-items: center; height: var(--height); opacity: 0.7; }`;
    case "ash-table":
      return ":host { display: block; max-width: 100%; } .waiting, .scroller { display: block; overflow: auto; } @media screen { .waiting, .scroller { max-height: 36em; } }";
    case "ash-block":
      return ":host, .waiting { display: block; min-width: 0; }";
    case "ash-verdict":
      return ":host { display: block; }";
    case "ash-knob":
      return `:host([slider]) { display: block; min-height: 4.1em; }
        @media (pointer: coarse) { :host([slider]) { min-height: max(4.1em, 80px); } }`;
    default:
      return "";
  }
}

/** @type {Map<string, CSSStyleSheet>} */
const boxSheets = new Map();

/** @param {string} css */
function sheetOf(css) {
  const sheet = boxSheets.get(css) || new CSSStyleSheet();
  if (!boxSheets.has(css)) sheet.replaceSync(css);
  boxSheets.set(css, sheet);
  return sheet;
}

/** A part in a sentence is plain text until it starts, and has no box to keep. @param {Element} element */
export const isInSentence = (element) => /^ash-(knob|value|when|try|claim)$/.test(element.localName) && !element.hasAttribute("slider");

/** @param {Document | ShadowRoot} page one that has parts in it */
export function stylePage(page) {
  const sheet = sheetOf(PARTS_CSS);
  if (!page.adoptedStyleSheets.includes(sheet)) page.adoptedStyleSheets = [sheet, ...page.adoptedStyleSheets];
}

/** The box is the root's first sheet; the wasm adds its own after it. @param {Element} element @param {ShadowRoot} root */
export function reserve(element, root) {
  root.adoptedStyleSheets = [sheetOf(boxOf(element) + SHADOW_CSS), ...root.adoptedStyleSheets.slice(1)];
}
