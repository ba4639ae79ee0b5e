// What a part with a template or an expression needs from JavaScript. `crates/web/src/parts/templated.rs` calls it.
import { BlockContent } from "./block-content.js";
import { authorFile, baseOf, locate } from "./files.js";
import { loadWasm } from "./wasm.js";

/** @typedef {HTMLElement & { _evaluator?: Evaluator, _content?: BlockContent }} Part */
/** @typedef {{ name: string, text?: string }} Template It has no text if it could not be fetched. */

const WASM = "ashlab-template";

/** @type {{ json: string, variables: any } | undefined} The parts of a scope are drawn in a row, and share one parse. */
let parsed;

/** @param {any} glue @param {string} json */
function variablesOf(glue, json) {
  if (!parsed || parsed.json !== json) {
    if (parsed) parsed.variables.free();
    parsed = { json, variables: new glue.Variables(json) };
  }
  return parsed.variables;
}

/** Its methods throw a mistake as its message. */
class Evaluator {
  /** @param {any} glue of the template wasm @param {Template} template */
  constructor(glue, template) {
    this.glue = glue;
    this.file = template.name;
    this.template = template.text;
  }

  /** @param {string} json @param {string} expression @param {boolean} mayLackFigures @param {string} lang */
  evaluate(json, expression, mayLackFigures, lang) {
    return variablesOf(this.glue, json).evaluate(expression, mayLackFigures, lang);
  }

  /** @param {string} json @param {string} expression @param {boolean} mayLackFigures @param {string} lang */
  test(json, expression, mayLackFigures, lang) {
    return variablesOf(this.glue, json).test(expression, mayLackFigures, lang);
  }

  /** @param {string} json @param {string} printed @param {string} lang */
  render(json, printed, lang) {
    return this.template === undefined ? undefined : variablesOf(this.glue, json).render(this.template, this.file, printed, lang);
  }
}

/** @param {Element} part */
const hasTemplate = (part) => part.localName === "ash-block" && !part.hasAttribute("source");

/** @param {Element} part */
export const needsTemplateWasm = (part) => hasTemplate(part) || part.hasAttribute("expr") || part.hasAttribute("test");

/** Starts that download beside the lab's. `prepareTemplated` reports a failure. @param {Element} part */
export function fetchTemplateWasmAhead(part) {
  if (needsTemplateWasm(part)) loadWasm(WASM).catch(() => {});
}

/** The file at the block's `template`, or else the shipped one of its `name`. @param {Element} block @param {Element} scope @returns {Promise<Template>} */
async function fetchTemplate(block, scope) {
  /** @param {Element} element @param {string} name */
  const given = (element, name) => (element.getAttribute(name) || "").trim();
  const own = given(block, "template");
  const name = own || `config/templates/${given(block, "name") || given(scope, "lab")}.jinja`;
  try {
    const bytes = await authorFile(new URL(own || locate(name), own ? baseOf(block) : undefined).href);
    return bytes instanceof Uint8Array ? { name, text: decode(bytes) } : { name };
  } catch (_error) {
    return { name };
  }
}

/** Throws unless it is UTF-8, as `ashlab check` requires. @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);

/** Fetches what a part needs beyond its scope. Most need nothing. @param {Part} part @param {Element} scope */
export async function prepareTemplated(part, scope) {
  if (part.localName === "ash-block" && !part._content) part._content = new BlockContent(part);
  if (!needsTemplateWasm(part)) return;
  const [{ glue }, template] = await Promise.all([loadWasm(WASM), hasTemplate(part) ? fetchTemplate(part, scope) : { name: "" }]);
  part._evaluator = new Evaluator(glue, template);
  if (part._content) part._content.readRows = (output, head) => JSON.parse(glue.tableRows(output, head));
}
