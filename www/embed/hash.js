/** The URL's fragment, with the `=` and `&` that a mail or a chat may have escaped. `crates/input/src/shared.rs` does the rest. */
export function unescapedHash() {
  const { hash } = location;
  const decoded = /^#[a-z]+%3D/i.test(hash) ? hash.replace(/%(3D|26|25)/gi, decodeURIComponent) : hash;
  return decoded.replace(/&(amp;|#0?38;|#x26;)+/g, "&");
}

/** A mail or a chat may have escaped the link, or run on after it. @returns {URLSearchParams} */
export function readLink() {
  const pairs = unescapedHash().slice(1).replace(/\b((?:lab|lang|theme|at)=[\w-]+)[^&]*/g, "$1");
  return new URLSearchParams(pairs);
}

/** The labs whose knobs a link moves. A packed link may move any, and gives "*". @param {URLSearchParams} link */
export function labsChangedBy(link) {
  const paths = Array.from(link.keys()).filter((key) => link.get(key) && !/^(v|lab|lang|theme|at)$/.test(key));
  /** @param {string} path */
  const labOf = (path) => (/^(\w+):/.exec(path) || [])[1] || link.get("lab") || "feedback";
  return paths.map((path) => (path === "z" ? "*" : labOf(path)));
}
