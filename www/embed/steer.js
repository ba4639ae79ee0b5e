// Moves sliders, and numbers in a sentence, by pointer. Each move reaches the lab as an ordinary `input` event.
//
// A browser's own slider jumps to a finger that only means to scroll, and skips most values of a long range. These
// wait for a sideways drag or a tap, land on round numbers, and go one by one under a slow mouse.

/** A finger must go this far sideways, and further than up or down, to be dragging. */
const TOUCH_SLOP = 7;
/** Below this speed, in pixels a millisecond, a mouse moves a slider by one for each pixel. */
const SLOW = 0.08;
/** How far the thumb may then fall behind the mouse, in pixels. */
const MAX_LAG = 48;
const THUMB_EMS = 1.3;
/** A finger that comes down within this many pixels of the thumb's middle is on it. */
const TOUCH_REACH = 22;

/** The first of 1, 2, 5, 10, 25, 50, 100, 250… that is at least `size`. @param {number} size */
function roundStep(size) {
  if (size <= 10) return [1, 2, 5, 10].find((step) => step >= size) || 1;
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2.5, 5].find((step) => step * decade >= size) || 10);
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @typedef {(event: PointerEvent) => number} Steering Gives the value for each new place of the pointer. */

/** @param {HTMLInputElement} slider @param {PointerEvent} press @returns {Steering} */
function sliding(slider, press) {
  const low = Number(slider.min);
  const high = Number(slider.max);
  const box = slider.getBoundingClientRect();
  // A slide show scales its page.
  const thumb = THUMB_EMS * parseFloat(getComputedStyle(slider).fontSize) * (box.width / slider.offsetWidth);
  const perPixel = (high - low) / Math.max(1, box.width - thumb) || 1;
  const step = perPixel <= 1 ? 1 : roundStep(1.8 * perPixel);
  /** @param {number} value */
  const placeOf = (value) => box.left + thumb / 2 + (value - low) / perPixel;
  let value = Number(slider.value);
  let last = press;
  const byFinger = press.pointerType !== "mouse";
  const onThumb = Math.abs(press.clientX - placeOf(value)) <= (byFinger ? TOUCH_REACH : thumb / 2);
  let lag = onThumb ? press.clientX - placeOf(value) : 0;
  return (event) => {
    const moved = event.clientX - last.clientX;
    const elapsed = event.timeStamp - last.timeStamp;
    const first = event === press || (last === press && event.type === "pointerup");
    if (first ? onThumb : Math.abs(moved) < 0.5) return value;
    // A finger has come some way before it counts as dragging, and the thumb must not jump by as much.
    const isGrab = byFinger && onThumb && last === press;
    last = event;
    if (isGrab) {
      lag = event.clientX - placeOf(value);
      return value;
    }
    const creeping = !first && step > 1 && event.pointerType === "mouse" && (event.shiftKey || Math.abs(moved) <= Math.min(2, Math.max(SLOW * elapsed, 0)));
    if (creeping && (event.shiftKey || Math.abs(lag + moved) < MAX_LAG)) {
      value = clamp(value + Math.round(moved), low, high);
      lag = event.clientX - placeOf(value);
    } else {
      const exact = low + (event.clientX - lag - placeOf(low)) * perPixel;
      value = exact <= low ? low : exact >= high ? high : clamp(Math.round(exact / step) * step, low, high);
    }
    return value;
  };
}

/** @param {HTMLInputElement} box @param {PointerEvent} press @returns {Steering} */
function scrubbing(box, press) {
  const [low, high, start] = ["data-min", "data-max", "aria-valuenow"].map((name) => Number(box.getAttribute(name)));
  const step = press.shiftKey ? 1 : roundStep((high - low) / 250);
  const pixels = clamp((300 * step) / (high - low || 1), 4, 16);
  return (event) => {
    const steps = Math.trunc((event.clientX - press.clientX) / pixels);
    const from = (steps > 0 ? Math.floor : Math.ceil)(start / step);
    return steps === 0 ? start : clamp((from + steps) * step, low, high);
  };
}

/** @param {HTMLInputElement} input @param {"input" | "change"} type */
const dispatch = (input, type) => input.dispatchEvent(new Event(type, { bubbles: true }));

/** Calls `end` once, when the pointer lifts or the browser takes it for a scroll. @param {PointerEvent} press @param {(event: PointerEvent) => void} move @param {(event: PointerEvent) => void} end */
function followPointer(press, move, end) {
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== press.pointerId) return;
    // A button let go outside an iframe sends no `pointerup`.
    if (event.type === "pointermove" && event.buttons) return move(event);
    types.forEach((type) => removeEventListener(type, listener, true));
    end(event);
  };
  const types = /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]);
  types.forEach((type) => addEventListener(type, listener, true));
}

/** @param {HTMLInputElement} input @param {PointerEvent} press */
function steer(input, press) {
  const isSlider = input.type === "range";
  const byMouse = press.pointerType === "mouse";
  const valueAt = (isSlider ? sliding : scrubbing)(input, press);
  let dragging = false;
  let moved = false;
  let sent = input.value;
  /** @param {PointerEvent} event */
  const send = (event) => {
    const value = String(valueAt(event));
    if (value === sent) return;
    [input.value, sent, moved] = [value, value, true];
    dispatch(input, "input");
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    const across = Math.abs(event.clientX - press.clientX);
    const down = Math.abs(event.clientY - press.clientY);
    dragging = dragging || (byMouse ? isSlider || across > 3 : across > TOUCH_SLOP && across > down);
    input.toggleAttribute("data-held", dragging);
    if (dragging) send(event);
  };
  // This stops the browser's own drag, and its selecting of text. A box that is being typed in keeps its caret.
  const typing = !isSlider && input.matches(":focus");
  if (!typing) press.preventDefault();
  if (isSlider && byMouse) {
    input.focus({ preventScroll: true });
    move(press);
  }
  followPointer(press, move, (event) => {
    const tapped = !dragging && event.type === "pointerup" && Math.abs(event.clientY - press.clientY) <= 2 * TOUCH_SLOP;
    if (tapped && isSlider) send(press);
    if (tapped && !isSlider && !typing) {
      input.focus();
      input.select();
    }
    input.removeAttribute("data-held");
    if (moved) dispatch(input, "change");
  });
}

/** The − or + beside a slider. It acts on a click, so that a scroll which starts on it does nothing. @param {Element} button */
function nudge(button) {
  const slider = button.parentElement && button.parentElement.querySelector("input");
  if (!slider || slider.disabled) return;
  slider.value = String(Number(slider.value) + Number(button.getAttribute("data-nudge")));
  dispatch(slider, "input");
  dispatch(slider, "change");
}

/** @type {WeakSet<Node>} */
const steered = new WeakSet();

/** Handles the pointer for every slider and number box inside `root`. @param {ShadowRoot | HTMLElement} root */
export function steerNumbers(root) {
  if (steered.has(root)) return;
  steered.add(root);
  /** While a pointer is on a slider, and just after, the browser's own moves of it are undone. */
  let steeredUntil = 0;
  root.addEventListener("pointerdown", (event) => {
    const input = event.target;
    const press = /** @type {PointerEvent} */ (event);
    if (!(input instanceof HTMLInputElement) || !input.matches('[type="range"], [data-min]') || input.disabled || press.button !== 0) return;
    steeredUntil = Infinity;
    steer(input, press);
    const release = () => (steeredUntil = performance.now() + 500);
    // After a scroll has taken the pointer, only the touch says when the finger lifts.
    if (press.pointerType === "touch") ["touchend", "touchcancel"].forEach((type) => input.addEventListener(type, release, { once: true }));
    else followPointer(press, () => {}, release);
  });
  root.addEventListener("keydown", () => (steeredUntil = 0), true);
  /** @param {Event} event */
  const undoNativeMove = (event) => {
    const slider = event.target;
    if (!event.isTrusted || performance.now() > steeredUntil || !(slider instanceof HTMLInputElement) || slider.type !== "range") return;
    event.stopImmediatePropagation();
    slider.value = slider.defaultValue;
  };
  ["input", "change"].forEach((type) => root.addEventListener(type, undoNativeMove, true));
  // A knob part would pass the focus to its box, and bring up a phone's keyboard.
  root.addEventListener("mousedown", (event) => event.target instanceof Element && event.target.matches("[data-nudge]") && event.preventDefault());
  root.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-nudge]");
    if (button) nudge(button);
  });
}
