// Reads and rewrites a block's `<pre>` or table. Whatever is written is text, never markup.

/** @typedef {import("./block-content.js").Rows} Rows */

/** A number or a word, or what lies between them. */
const TOKENS = /-?\d+|[A-Za-z]+|[^]/g;

/** Text nodes and line breaks, in order. @param {Element} element @returns {(Text | Element)[]} */
const leaves = (element) =>
  Array.from(element.childNodes).flatMap((node) => {
    if (node instanceof Text) return [node];
    if (!(node instanceof Element)) return [];
    return node.localName === "br" ? [node] : leaves(node);
  });

/** @param {Text | Element} leaf */
const leafText = (leaf) => (leaf instanceof Text ? leaf.data : "\n");

/** Some highlighters end each line with `<br>`. @param {Element} element */
export const textOf = (element) => leaves(element).map(leafText).join("");

/** @param {string} text */
const withoutSpaces = (text) => text.replace(/\s/g, "");

/** The nodes for one line. Each token that differs from the old line's gets an element, which joins `changed`. @param {string} line @param {string} oldLine @param {Element[]} changed */
function lineNodes(line, oldLine, changed) {
  const oldTokens = (oldLine.match(TOKENS) || []).filter((token) => token.trim());
  /** @type {(string | Element)[]} */
  const nodes = [];
  let plain = "";
  let position = 0;
  for (const token of line.match(TOKENS) || []) {
    if (!token.trim() || token === oldTokens[position++] || !/\w|\p{L}/u.test(token)) {
      plain += token;
      continue;
    }
    const previous = nodes[nodes.length - 1];
    // A run of changes in a list shares one element. One each would be hundreds of animations a frame.
    if (previous instanceof Element && /^, *$/.test(plain)) {
      previous.textContent += plain + token;
    } else {
      const mark = document.createElement("span");
      mark.textContent = token;
      changed.push(mark);
      nodes.push(plain, mark);
    }
    plain = "";
  }
  return [...nodes, plain];
}

/** A line without its figures and spacing. @param {string} line */
const shapeOf = (line) => withoutSpaces(line).replace(/-?\d+/g, "");

/** @param {Element} pre @param {string} output @returns {Element[]} what has changed */
export function fillPre(pre, output) {
  const old = textOf(pre).replace(/\s+$/, "");
  if (old === output) return [];
  const oldLines = old.split("\n");
  const lines = output.split("\n");
  /** @type {Element[]} */
  const changed = [];
  const nodes = lines.flatMap((line, index) => {
    // Where lines have come or gone, those after them are found from the end.
    const candidates = [oldLines[index], oldLines[index + oldLines.length - lines.length]].filter((one) => one !== undefined);
    const oldLine = candidates.find((one) => shapeOf(one) === shapeOf(line)) || candidates[0] || "";
    const own = oldLines.includes(line) ? [line] : lineNodes(line, oldLine, changed);
    return index > 0 ? ["\n", ...own] : own;
  });
  const fragment = document.createDocumentFragment();
  nodes.forEach((node) => fragment.append(node));
  fragment.normalize();
  pre.replaceChildren(fragment);
  return changed;
}

/** @param {HTMLTableElement} table */
function rowsOf(table) {
  const rows = Array.from(table.rows).filter((row) => row.parentElement !== table.tFoot);
  const isHeaded = rows.length > 0 && rows[0].querySelector("td") === null;
  return { head: isHeaded ? rows[0] : undefined, body: rows.slice(Number(isHeaded)) };
}

/** A cell that reads as the author wrote it gets the author's formatting back. @param {HTMLTableRowElement} row @param {string[]} texts @param {HTMLTableRowElement | undefined} written @returns {Element[]} */
function fillRow(row, texts, written) {
  while (row.cells.length < texts.length) row.insertCell();
  /** @param {Element} cell @param {string} text */
  const reads = (cell, text) => withoutSpaces(textOf(cell)) === withoutSpaces(text);
  return Array.from(row.cells).filter((cell, column) => {
    const text = texts[column] || "";
    if (reads(cell, text)) return false;
    const original = written && written.cells[column];
    if (original && reads(original, text)) cell.replaceChildren(...original.cloneNode(true).childNodes);
    else cell.textContent = text;
    return true;
  });
}

/** @param {HTMLTableElement} table @param {HTMLTableElement} original @param {(head: string[]) => Rows} readRows @returns {Element[]} the cells that have changed */
export function fillTable(table, original, readRows) {
  const written = rowsOf(original);
  const { head, body } = rowsOf(table);
  const rows = readRows(written.head ? Array.from(written.head.cells, textOf) : []);
  const texts = rows.head && !head ? [rows.head, ...rows.body] : rows.body;
  body.splice(texts.length).forEach((row) => row.remove());
  while (body.length < texts.length) {
    // A copy has the alignment that the generator gave each column.
    const model = written.body[body.length] || written.body[written.body.length - 1];
    const row = model ? /** @type {HTMLTableRowElement} */ (model.cloneNode(true)) : document.createElement("tr");
    Array.from(row.cells).forEach((cell) => cell.replaceChildren());
    body.push((table.tBodies[table.tBodies.length - 1] || table.createTBody()).appendChild(row));
  }
  const changed = texts.flatMap((cells, index) => fillRow(body[index], cells, written.body[index]));
  return head && rows.head ? [...fillRow(head, rows.head, written.head), ...changed] : changed;
}

/** Wraps each number where it stands, inside whatever colours it. @param {Element} pre @param {[number, number, string][]} numbers in order @param {(path: string) => Element} wrapper */
export function wrapNumbers(pre, numbers, wrapper) {
  let offset = 0;
  const starts = leaves(pre).map((leaf) => {
    const start = offset;
    offset += leafText(leaf).length;
    return { leaf, start, end: offset };
  });
  // From the last, so that the offsets of the rest stay right.
  for (const [start, end, path] of numbers.slice().reverse()) {
    const first = starts.find((one) => start < one.end);
    const last = starts.find((one) => end <= one.end);
    if (!first || !last) continue;
    const range = document.createRange();
    range.setStart(first.leaf, start - first.start);
    range.setEnd(last.leaf, end - last.start);
    const element = wrapper(path);
    element.textContent = range.toString();
    range.deleteContents();
    range.insertNode(element);
  }
}
