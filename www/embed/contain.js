// Keeps what a reader does in a lab from also working the page around it, such as a book or a slide show.

/** A host sees only the element as the target, and would take these for its own shortcuts. */
const OWN_KEYS = /^(Arrow.*|Home|End|Page(Up|Down)|Enter| )$/;
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend", "pointerdown", "pointermove", "pointerup"];
/** The actions that a reader does repeat in quick succession. */
const REPEATABLE = '[data-act="undo"], [data-act="redo"], [data-act="add-card"]';
const DOUBLE_TAP_MS = 350;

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
  ignoreSecondClicks(root);
}

/** The first click of a double click may put another button under the pointer: the next row's, or "Delete?". @param {ShadowRoot} root */
function ignoreSecondClicks(root) {
  let last = { at: -Infinity, x: 0, y: 0 };
  let byTouch = false;
  root.addEventListener("pointerdown", (event) => (byTouch = /** @type {PointerEvent} */ (event).pointerType === "touch"), true);
  /** @param {Event} event */
  const judge = (event) => {
    const { detail, timeStamp: at, clientX: x, clientY: y } = /** @type {MouseEvent} */ (event);
    const target = ownTarget(root, event);
    // Safari counts no taps.
    const again = detail > 1 || (detail === 1 && byTouch && at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 16);
    last = { at, x, y };
    if (again && target && target.closest("[data-act]") && !target.closest(REPEATABLE)) event.stopImmediatePropagation();
  };
  root.addEventListener("click", judge, true);
}
