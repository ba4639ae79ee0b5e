// What the reader's hands are doing. A control must not be replaced under them.

/** A pause this long means that the reader has stopped typing or stepping. */
const PAUSE_MS = 400;
const POLL_MS = 50;

let isPressing = false;
let lastInputAt = -Infinity;

if (typeof document === "object") {
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    addEventListener(type, (event) => (isPressing = /** @type {PointerEvent} */ (event).buttons > 0), { capture: true, passive: true });
  }
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => (lastInputAt = performance.now()), { capture: true, passive: true });
}

/** @param {() => boolean} condition @returns {Promise<void>} */
export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

export const readerIsIdle = () => !isPressing && performance.now() - lastInputAt > PAUSE_MS;

/** Call before a part's controls are replaced. @param {HTMLElement} part @returns {() => void} gives the new control the focus, if the old one had it */
export function noteFocus(part) {
  const root = part.shadowRoot;
  const focused = root && root.activeElement;
  if (!root || !focused) return () => {};
  const input = focused instanceof HTMLInputElement ? focused : undefined;
  return () => {
    const control = root.querySelector(input ? `input[type="${input.type}"]` : "select, [tabindex]");
    if (!(control instanceof HTMLElement)) return;
    control.focus({ preventScroll: true });
    if (input && input.type === "text") /** @type {HTMLInputElement} */ (control).setSelectionRange(input.selectionStart, input.selectionEnd);
  };
}
