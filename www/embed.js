// Defines <ash-lab>, <ash-scope> and the parts. The build bundles this file with those of embed/.
// The syntax stays old enough (ES2018, with dynamic import) for a browser that cannot run a lab to say why.
import { keepChapterState } from "./embed/chapter-state.js";
import { AshLab, AshPart, AshScope, everyElement, LiveElement } from "./embed/elements.js";
import { handOverIfLinkNeedsIt } from "./embed/handover.js";
import { readyForPrint } from "./embed/print.js";
import { loadRuntime } from "./embed/runtime.js";
import { PART_TAGS } from "./embed/scopes.js";

// A loader from before a deployment uses these on the newer one.
export { ASSETS } from "ashlab:build";
export { loadRuntime };

// A server-rendered site imports this in Node, where there is nothing to define. An older loader may have defined them.
if (typeof customElements === "object" && !customElements.get("ash-scope")) {
  customElements.define("ash-scope", AshScope);
  if (!customElements.get("ash-lab")) customElements.define("ash-lab", AshLab);
  PART_TAGS.forEach((tag) => customElements.define(tag, class extends AshPart {}));
  customElements.define("ash-class", class extends LiveElement {});
  readyForPrint(everyElement);
  keepChapterState();
  addEventListener("hashchange", () => {
    handOverIfLinkNeedsIt(everyElement);
    everyElement().forEach((element) => element.hasAttribute("framed") && element._restart());
  });
}
