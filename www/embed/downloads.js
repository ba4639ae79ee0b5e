// When each runtime is fetched: at once for what the reader can see, and otherwise when nothing else is on its way.
import { LOOPS } from "./audience.js";
import { isRequested, loadRuntime, requestedRuntimes } from "./runtime.js";

/** @typedef {import("./runtime.js").Runtime} Runtime */

/** @type {Map<string, ((runtime: Promise<Runtime>) => void)[]>} Who waits for each runtime that has not been requested. */
const waiting = new Map();
let isFetchingAhead = false;

export function savesData() {
  const { connection } = /** @type {{ connection?: { saveData: boolean } }} */ (navigator);
  return Boolean(connection && connection.saveData);
}

/** @param {string} name */
export function fetchNow(name) {
  const runtime = loadRuntime(name);
  (waiting.get(name) || []).forEach((resolve) => resolve(runtime));
  waiting.delete(name);
}

/** Once the runtimes on their way have arrived, and what is on screen has started. */
async function whenIdle() {
  /** @param {Runtime} runtime @returns {Promise<void>} */
  const firstScreen = (runtime) => new Promise((resolve) => runtime.scheduler.afterFirstScreen(resolve));
  await Promise.all(requestedRuntimes().map((runtime) => runtime.then(firstScreen, () => {})));
  // Elements that connect in the same task have their say first.
  await new Promise((resolve) => setTimeout(resolve));
}

async function fetchAhead() {
  if (isFetchingAhead) return;
  isFetchingAhead = true;
  while (waiting.size > 0) {
    const count = requestedRuntimes().length;
    await whenIdle();
    if (requestedRuntimes().length > count) continue;
    if (waiting.size === 0 || (savesData() && count > 0)) break;
    fetchNow(waiting.has(LOOPS) ? LOOPS : Array.from(waiting.keys())[0]);
  }
  isFetchingAhead = false;
}

/** A reader who saves data gets a second runtime only through `fetchNow`. @param {string} name @returns {Promise<Runtime>} */
export function fetchWhenIdle(name) {
  if (isRequested(name)) return loadRuntime(name);
  return new Promise((resolve) => {
    waiting.set(name, [...(waiting.get(name) || []), resolve]);
    fetchAhead();
  });
}
