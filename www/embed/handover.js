// Shared scopes keep one address, so one wasm must run them all. Those that started on the small one move to the whole.
//
// All their state is in the address, so they only stop on one and start on the other.
import { linkSuitsLoops, LOOPS } from "./audience.js";
import { readerIsIdle, until } from "./reader.js";

/** @typedef {() => import("./elements.js").LiveElement[]} Elements */

let isHandedOver = false;

export const loopsMayShare = () => !isHandedOver && linkSuitsLoops();

/** @param {Elements} elements */
const sharedOnLoops = (elements) => elements().filter((element) => element.hasAttribute("shared") && element._runtimeName === LOOPS);

/** @param {Elements} elements */
function handOverNow(elements) {
  isHandedOver = true;
  const scopes = sharedOnLoops(elements);
  new Set(scopes.map((scope) => scope._runtime)).forEach((runtime) => runtime && runtime.releaseAddress());
  scopes.forEach((scope) => scope._restart());
}

/** A shared scope must wait for this before it starts on the whole wasm. @param {Elements} elements */
export async function handOver(elements) {
  await until(() => readerIsIdle() || sharedOnLoops(elements).every((scope) => !scope._handle));
  handOverNow(elements);
}

/** Call when the address changes. The small wasm would take another lab's settings for mistakes. @param {Elements} elements */
export function handOverIfLinkNeedsIt(elements) {
  if (!linkSuitsLoops()) handOverNow(elements);
}
