// A knob that can be moved before the wasm arrives. `ashlab check --write --ranges` gives it its range.
//
// The playground's page.js and the loader each bundle this file, so all its state is in the DOM: `data-pending` on a
// knob or a phrase holds the reader's change, and `data-outdated` marks the figures that do not show it yet.
import { reserve } from "./reserve.js";
import { PART_TAGS, scopeElementOf, scopesIn, treeOf } from "./scopes.js";
import { steerNumbers } from "./steer.js";
import { say } from "./wording.js";

/** As `MAX_BY_PIXEL` in `crates/web/src/ui/controls.rs`. */
const LONGEST_PLAIN_SLIDER = 200;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/** @param {Element} knob */
export const standInOf = (knob) => knob.shadowRoot && knob.shadowRoot.querySelector(".stand-in");

/**
 * Sets an attribute, and removes it once the wasm has answered for this part.
 * @param {Element} part @param {string} name @param {string} value
 * @param {Element[]} [others] parts whose waiting changes the answer must include
 */
export function markUntilAnswered(part, name, value, others = []) {
  if (part.hasAttribute(name)) return;
  part.setAttribute(name, value);
  const watched = { attributeFilter: ["state", "data-started", "data-pending"] };
  const observer = new MutationObserver(() => {
    if (part.getAttribute("state") === "busy" || !part.hasAttribute("data-started")) return;
    // A chart starts before the knob beside it, and so first shows the old values.
    const waiting = others.find((other) => other.isConnected && other.hasAttribute("data-pending"));
    if (waiting) return observer.observe(waiting, watched);
    part.removeAttribute(name);
    observer.disconnect();
  });
  observer.observe(part, watched);
}

/** The parts of its scope, itself included. @param {Element} part */
function partsBeside(part) {
  const tree = treeOf(part);
  const scopes = scopesIn(tree);
  const scope = scopeElementOf(part, scopes);
  return Array.from(tree.querySelectorAll(PART_TAGS.join())).filter((other) => scopeElementOf(other, scopes) === scope);
}

/** Keeps a change until `part` starts. @param {Element} part @param {string} value @param {Element[]} parts those of its scope */
function postpone(part, value, parts) {
  part.setAttribute("data-pending", value);
  parts.forEach((other) => markUntilAnswered(other, "data-outdated", say(other, "CHANGE_WAITS"), parts));
  part.dispatchEvent(new Event("ashlab-pending"));
}

/** @param {Element} phrase an `<ash-try>` that has not started */
export const postponePress = (phrase) => postpone(phrase, "", partsBeside(phrase));

/** @param {Element} knob @param {string} value */
function showValue(knob, value) {
  const standIn = standInOf(knob);
  if (!standIn) return;
  for (const input of standIn.querySelectorAll("input")) {
    if (input.value !== value) input.value = value;
    input.defaultValue = value;
    if (input.type === "text" && /^-?\d+$/.test(value)) input.setAttribute("aria-valuenow", value);
  }
  if (!knob.hasAttribute("slider")) knob.textContent = value || "\u00a0";
}

/** @param {Element} knob @param {HTMLElement} standIn @param {number} low @param {number} high */
function listen(knob, standIn, low, high) {
  /** @type {Element[]} */
  let parts = [];
  /** @param {string} value */
  const change = (value) => {
    // Finding them takes too long to do on each move of a drag.
    if (!knob.hasAttribute("data-pending")) parts = partsBeside(knob);
    for (const twin of parts.filter((part) => part.localName === "ash-knob" && part.getAttribute("path") === knob.getAttribute("path"))) {
      twin.removeAttribute("data-pending");
      showValue(twin, value);
    }
    postpone(knob, value, parts);
  };
  steerNumbers(standIn);
  standIn.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && change(target.value));
  standIn.addEventListener("keydown", (event) => {
    const box = event.target;
    if (!(box instanceof HTMLInputElement) || box.type !== "text" || !/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    const stepped = Number(box.getAttribute("aria-valuenow")) + (event.key === "ArrowUp" ? 1 : -1);
    change(String(Math.min(high, Math.max(low, stepped))));
  });
}

/** Does nothing to an element that is not a knob with a range. @param {Element} knob */
export function addStandIn(knob) {
  const range = /^(-?\d+) (-?\d+) (-?\d+)$/.exec(knob.getAttribute("data-range") || "");
  if (!range || standInOf(knob) || !("adoptedStyleSheets" in document)) return;
  const [low, high, value] = range.slice(1).map(Number);
  const isSlider = knob.hasAttribute("slider");
  /** @type {Record<string, string>} */
  const name = isSlider ? { "aria-labelledby": "label" } : { "aria-label": say(knob, "KNOB") };
  const inputmode = low < 0 ? "text" : "numeric";
  const box = create("input", { type: "text", role: "spinbutton", inputmode, value, "aria-valuenow": value, "data-min": low, "data-max": high, ...name });
  const text = isSlider ? create("span", { id: "label" }, knob.getAttribute("data-label") || create("slot", {})) : create("span", { "aria-hidden": "true" }, create("slot", {}));
  const standIn = create("span", { class: isSlider ? "stand-in labelled" : "stand-in inline" }, text, box);
  if (isSlider) standIn.append(create("input", { type: "range", class: high - low > LONGEST_PLAIN_SLIDER ? "long" : "", min: low, max: high, value, ...name }));
  const root = knob.shadowRoot || knob.attachShadow({ mode: "open", delegatesFocus: true });
  reserve(knob, root);
  root.textContent = "";
  root.append(standIn);
  listen(knob, standIn, low, high);
}

/** Makes on a part that has just started the change that was waiting on it. @param {HTMLElement} part */
export function applyPending(part) {
  const value = part.getAttribute("data-pending");
  if (value === null) return;
  part.removeAttribute("data-pending");
  if (part.localName === "ash-try") return part.click();
  const box = part.shadowRoot && part.shadowRoot.querySelector('input[type="text"]');
  if (!(box instanceof HTMLInputElement)) return;
  box.value = value;
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}
