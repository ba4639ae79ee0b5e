// Elements start a few at a time, those on screen first, so that a page of many neither freezes nor keeps its reader waiting.

/** After this long, the page gets to paint and to hear input. */
const TURN_MS = 25;
/** Elements off screen wait this long, for those on it to get their files and be painted. */
const HEAD_START_MS = 150;
/** A hidden tab paints no frames, so the wait for one ends after this long. */
const FRAME_WAIT_MS = 100;

/** @type {Map<HTMLElement, () => void>} */
const waiting = new Map();
/** @type {(() => void)[]} What is to be done once those on screen have had their head start. */
const afterwards = [];
let othersFrom = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {HTMLElement} element @returns {number} in square pixels */
function areaOnScreen(element) {
  // What is folded away can still have a box, and asking for it would lay it out.
  if (element.closest("details:not([open])")) return 0;
  const { top, bottom, width } = element.getBoundingClientRect();
  return width * Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
}

function takeTurn() {
  const begun = performance.now();
  const all = Array.from(waiting, ([element, start]) => ({ element, start, area: areaOnScreen(element) }));
  // A chart is a hole in the page until it starts, while a number in a sentence can already be read.
  const onScreen = all.filter(({ area }) => area > 0).sort((one, other) => other.area - one.area);
  const isHeadStart = onScreen.length > 0 || begun < othersFrom;
  const due = isHeadStart ? onScreen : all;
  timer = undefined;
  if (!isHeadStart) afterwards.splice(0).forEach((action) => action());
  for (const { element, start } of due) {
    waiting.delete(element);
    start();
    if (performance.now() - begun > TURN_MS) break;
  }
  if (onScreen.length > 0) othersFrom = performance.now() + HEAD_START_MS;
  if (waiting.size + afterwards.length === 0 || timer !== undefined) return;
  if (onScreen.length > 0) takeTurnAfterPaint();
  else timer = setTimeout(takeTurn, due.length > 0 ? 0 : TURN_MS);
}

function takeTurnSoon() {
  othersFrom = othersFrom || performance.now() + HEAD_START_MS;
  clearTimeout(timer);
  timer = setTimeout(takeTurn);
}

/** A timer alone would come before the frame that shows what has just started. */
function takeTurnAfterPaint() {
  timer = setTimeout(takeTurn, FRAME_WAIT_MS);
  requestAnimationFrame(takeTurnSoon);
}

/** @param {HTMLElement} element @param {() => void} start it must not throw */
export function startInTurn(element, start) {
  waiting.set(element, start);
  takeTurnSoon();
}

/** @param {() => void} action it must not throw */
export function afterFirstScreen(action) {
  afterwards.push(action);
  takeTurnSoon();
}
