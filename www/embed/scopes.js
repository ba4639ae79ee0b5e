// Which scope an element shows.

export const PART_TAGS = ["ash-knob", "ash-value", "ash-when", "ash-try", "ash-chart", "ash-table", "ash-verdict", "ash-block", "ash-claim"];

/**
 * An `<ash-scope>`, or an `<ash-lab>` with a state of its own.
 * @typedef {HTMLElement & { _lead(follower: HTMLElement): Promise<void>, _start(): { lead(follower: HTMLElement): any } | undefined }} Scope
 */

/** @param {Element} element */
export const followsScope = (element) =>
  PART_TAGS.includes(element.localName) || (element.localName === "ash-lab" && element.hasAttribute("for"));

/** @param {Element} element */
export const treeOf = (element) => /** @type {Document | ShadowRoot} */ (element.getRootNode());

/** @param {Document | ShadowRoot} tree @returns {Element[]} the last first */
export const scopesIn = (tree) => Array.from(tree.querySelectorAll("ash-scope")).reverse();

/**
 * The one that its `for` names, else the one around it, else the last one before it.
 * @param {Element} element @param {Element[]} scopes those of its tree
 */
export function scopeElementOf(element, scopes = scopesIn(treeOf(element))) {
  const id = element.getAttribute("for");
  const before = () => scopes.find((scope) => scope.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  return id ? treeOf(element).querySelector(`#${CSS.escape(id)}`) : element.closest("ash-scope") || before();
}

/** The same, if it is defined and has a state of its own. @param {Element} element @param {Element[]} [scopes] @returns {Scope | undefined} */
export function scopeOf(element, scopes) {
  const found = scopeElementOf(element, scopes);
  return found && "_lead" in found && !followsScope(found) ? /** @type {Scope} */ (found) : undefined;
}

/** The scope that its `share` names, which must have none itself. @param {Element} scope */
export function sharedScopeOf(scope) {
  const id = scope.getAttribute("share");
  const found = id ? treeOf(scope).querySelector(`#${CSS.escape(id)}`) : null;
  return found && found.matches("ash-scope:not([share]), ash-lab:not([share], [for])") ? found : undefined;
}

/** The scopes that `share` joins, this one among them. @param {Element} scope @returns {Element[]} */
export function shareGroup(scope) {
  const owner = sharedScopeOf(scope) || scope;
  if (!owner.id) return [owner];
  return [owner, ...Array.from(treeOf(scope).querySelectorAll("ash-scope[share], ash-lab[share]")).filter((other) => sharedScopeOf(other) === owner)];
}

/** The ids that `for` could name. @param {Element} element */
export const scopeIds = (element) => Array.from(treeOf(element).querySelectorAll("ash-scope[id], ash-lab[id]:not([for])"), (scope) => scope.id);
