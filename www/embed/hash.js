/** The URL's fragment, with the `=` and `&` that a mail or a chat may have escaped. `src/input/shared.rs` does the rest. */
export function unescapedHash() {
  const { hash } = location;
  const decoded = /^#[a-z]+%3D/i.test(hash) ? hash.replace(/%(3D|26|25)/gi, decodeURIComponent) : hash;
  return decoded.replace(/&(amp;|#0?38;|#x26;)+/g, "&");
}
