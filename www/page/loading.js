// The page between its first paint and the wasm's arrival.
import { ASSETS, SITE_WORDING } from "ashlab:build";
import { cheapest, isSingleFile, linkSuitsLoops, LOOPS, WHOLE } from "../embed/audience.js";
import { labsChangedBy } from "../embed/hash.js";
import { PART_TAGS, scopeElementOf } from "../embed/scopes.js";
import { addStandIn, markUntilAnswered, postponePress } from "../embed/stand-in.js";
import { all, root } from "./elements.js";

/** The loader runs only once the whole page is parsed. @param {boolean} isClassroom */
export function preloadWasm(isClassroom) {
  if (isSingleFile()) return;
  const { glue, wasm } = ASSETS[cheapest(linkSuitsLoops() && !isClassroom ? [LOOPS, WHOLE] : [WHOLE])];
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "modulepreload", href: glue }),
    Object.assign(document.createElement("link"), { rel: "preload", href: wasm, as: "fetch", crossOrigin: "anonymous" }),
  );
}

/** @param {Element} part @param {string[]} labs those whose knobs the link moves */
function hideIfLinkChangesIt(part, labs) {
  const scope = scopeElementOf(part);
  if (!scope || !scope.hasAttribute("shared") || !labs.some((lab) => lab === "*" || lab === scope.getAttribute("lab"))) return;
  markUntilAnswered(part, "data-unread-link", "");
  if (part.localName === "ash-chart") markUntilAnswered(part, "data-outdated", SITE_WORDING[root.lang].LINK_WAITS);
}

/** A static chart has the book's values, and must not show again once the live one has. @param {Element} chart */
function dropStaticWhenLive(chart) {
  const observer = new MutationObserver(() => {
    if (!chart.shadowRoot || !chart.shadowRoot.querySelector("svg")) return;
    chart.textContent = "";
    observer.disconnect();
  });
  observer.observe(chart, { attributeFilter: ["state"] });
}

/** Prepares each part as it is parsed, which is before it is painted. @param {URLSearchParams} link */
export function prepareParts(link) {
  const labs = labsChangedBy(link);
  /** @type {WeakSet<Element>} */
  const prepared = new WeakSet();
  const prepareNew = () => {
    for (const part of all(PART_TAGS.join()).filter((one) => !prepared.has(one))) {
      prepared.add(part);
      addStandIn(part);
      if (labs.length > 0) hideIfLinkChangesIt(part, labs);
      if (part.localName === "ash-chart") dropStaticWhenLive(part);
      // Once it is defined, it listens for itself.
      if (part.localName === "ash-try") part.addEventListener("click", () => part.matches(":defined") || postponePress(part));
    }
  };
  const observer = new MutationObserver(prepareNew);
  observer.observe(root, { childList: true, subtree: true });
  const finish = () => {
    prepareNew();
    observer.disconnect();
  };
  document.addEventListener("readystatechange", finish, { once: true });
}
