// What the loader must say by itself, since the wasm that has the other words is not there.

const EXCUSES = {
  unsupported: [
    "This interactive lab needs WebAssembly and a newer browser: Chrome or Edge 105, Firefox 115, or Safari 16.4.",
    "这个互动实验需要 WebAssembly 和较新的浏览器：Chrome 或 Edge 105、Firefox 115、Safari 16.4 及以上。",
  ],
  failed: ["This interactive lab could not be loaded: {0}", "互动实验加载失败：{0}"],
  noScope: ["No <ash-scope> comes before this part.", "这个部件前面没有 <ash-scope>。"],
  wrongScope: ["No scope has the id “{0}”. This page has: {1}.", "没有 id 为“{0}”的 <ash-scope>。本页有：{1}。"],
};

/** @typedef {keyof typeof EXCUSES} Excuse */

/** @param {Element} element @param {Excuse} excuse @param {string[]} blanks */
export function excuseNote(element, excuse, blanks) {
  const owner = element.closest("[lang]");
  const chinese = /^zh\b/i.test((owner && owner.getAttribute("lang")) || navigator.language);
  const note = document.createElement("span");
  note.className = "excuse";
  note.setAttribute("role", "status");
  note.textContent = EXCUSES[excuse][Number(chinese)].replace(/\{(\d)\}/g, (_, index) => blanks[index]);
  return note;
}
