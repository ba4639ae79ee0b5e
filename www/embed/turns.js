// Elements start a few at a time, those on screen first, so that a page of many neither freezes nor keeps its reader waiting.

/** After this long, the page gets to paint and to hear input. */
const TURN_MS = 25;
/** Elements off screen wait this long, for those on it to get their files and be painted. */
const HEAD_START_MS = 150;

/** @type {Map<HTMLElement, () => void>} */
const waiting = new Map();
let othersFrom = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {HTMLElement} element */
function isOnScreen(element) {
  // What is folded away can still have a box, and asking for it would lay it out.
  if (element.closest("details:not([open])")) return false;
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

function takeTurn() {
  const [begun, all] = [performance.now(), Array.from(waiting)];
  const onScreen = all.filter(([element]) => isOnScreen(element));
  const due = onScreen.length > 0 || begun < othersFrom ? onScreen : all;
  timer = undefined;
  for (const [element, start] of due) {
    waiting.delete(element);
    start();
    if (performance.now() - begun > TURN_MS) break;
  }
  if (onScreen.length > 0) othersFrom = performance.now() + HEAD_START_MS;
  if (waiting.size > 0 && timer === undefined) timer = setTimeout(takeTurn, due.length > 0 ? 0 : TURN_MS);
}

/** @param {HTMLElement} element @param {() => void} start it must not throw */
export function startInTurn(element, start) {
  othersFrom = othersFrom || performance.now() + HEAD_START_MS;
  waiting.set(element, start);
  clearTimeout(timer);
  timer = setTimeout(takeTurn);
}
