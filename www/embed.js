// Defines <ash-lab>, <ash-scope> and the parts. The site's build joins this file and those of embed/ into one.
// The syntax stays old enough (ES2018, with dynamic import) for a browser that cannot run a lab to say why.
import { AshLab, AshPart, AshScope, everyElement, LiveElement } from "./embed/elements.js";
import { readyForPrint } from "./embed/print.js";
import { loadRuntime } from "./embed/runtime.js";
import { PART_TAGS } from "./embed/scopes.js";

// A cached copy of the loader calls this on a newer one.
export { loadRuntime };

// A server-rendered site imports this in Node, where there is nothing to define. A cached loader may have defined some.
if (typeof customElements === "object" && !customElements.get("ash-scope")) {
  customElements.define("ash-scope", AshScope);
  if (!customElements.get("ash-lab")) customElements.define("ash-lab", AshLab);
  PART_TAGS.forEach((tag) => customElements.define(tag, class extends AshPart {}));
  customElements.define("ash-class", class extends LiveElement {});
  readyForPrint(everyElement);
  addEventListener("hashchange", () => everyElement().forEach((element) => element.hasAttribute("framed") && element._restart()));
}
