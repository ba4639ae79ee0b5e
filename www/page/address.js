// What the page's address says. The labs read the rest of it.
import { unescapedHash } from "../embed/hash.js";

/** A mail or a chat may have escaped the link, or run on after it. @returns {URLSearchParams} */
export function readLink() {
  const pairs = unescapedHash().slice(1).replace(/\b((?:lab|lang|theme|at)=[\w-]+)[^&]*/g, "$1");
  return new URLSearchParams(pairs);
}

/** Whether the link moves any knob. @param {URLSearchParams} link */
export const hasSettings = (link) => Array.from(link.keys()).some((key) => link.get(key) && !/^(v|lab|lang|theme|at)$/.test(key));
