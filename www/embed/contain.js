// Keeps what a reader does in a lab from also working the page around it, such as a book or a slide show.

/** A host sees only the element as the target, and would take these for its own shortcuts. */
const OWN_KEYS = /^(Arrow.*|Home|End|Page(Up|Down)|Enter| )$/;
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend", "pointerdown", "pointermove", "pointerup"];

/** @type {WeakSet<ShadowRoot>} */
const contained = new WeakSet();

/** Its own controls only: what is slotted into it belongs to the page. @param {ShadowRoot} root @param {Event} event */
const ownTarget = (root, event) => (event.target instanceof Element && root.contains(event.target) ? event.target : null);

/** @param {ShadowRoot} root */
export function containInput(root) {
  if (contained.has(root)) return;
  contained.add(root);
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      const { key = "", ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
      const target = ownTarget(root, event);
      const typing = target && target.matches("input, select, textarea") && key.length === 1 && !ctrlKey && !metaKey;
      if (typing || (target && OWN_KEYS.test(key))) event.stopPropagation();
    });
  }
  for (const type of TOUCH_EVENTS) {
    /** @param {Event} event */
    const stop = (event) => {
      const byMouse = event instanceof PointerEvent && event.pointerType === "mouse";
      if (!byMouse && (ownTarget(root, event) || root.host.localName === "ash-table")) event.stopPropagation();
    };
    root.addEventListener(type, stop, { passive: true });
  }
}
