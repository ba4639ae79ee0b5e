// Hand-in codes, written and read with Node's own deflate, apart from the product's.
import { deflateRawSync, gzipSync, inflateRawSync } from "node:zlib";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const bitsOf = (numbers, width) => numbers.map((number) => number.toString(2).padStart(width, "0")).join("");

export function writeCode(handIn) {
  const text = JSON.stringify(handIn);
  // A gzip stream ends in its CRC-32, lowest byte first, and its length.
  const checksum = gzipSync(text).subarray(-8, -4).reverse();
  const groups = bitsOf([...checksum, ...deflateRawSync(text)], 8).match(/.{1,5}/g);
  return `${handIn.name}: ASH1CODE${groups.map((bits) => BASE32[parseInt(bits.padEnd(5, "0"), 2)]).join("")}0END`;
}

export function readCode(code) {
  const letters = [.../ASH1CODE(\w+)0END/.exec(code)[1]];
  const bytes = bitsOf(letters.map((letter) => BASE32.indexOf(letter)), 5).match(/.{8}/g);
  return JSON.parse(inflateRawSync(Uint8Array.from(bytes.slice(4), (bits) => parseInt(bits, 2))));
}

/** A class's codes for the shipped homework. No two give the same tax, so each needs its own replay. */
export async function homeworkCodes(page, url, count) {
  await page.goto(`${url}#class=homework&mode=answer&lesson=`);
  await page.getByLabel("Your name").fill("Sample");
  await page.getByLabel("Your name").press("Enter");
  const { assignment, ids } = readCode(await page.getByLabel("Your code").inputValue());
  const answers = (n) => [{ choice: n % 3 }, { text: String(58 + (n % 4)) }, { knobs: [["delay.delays", String(1 + (n % 5))]] }, null, { knobs: [["tax", String(n + 1)]] }];
  return Array.from({ length: count }, (_, n) => writeCode({ assignment, name: `学生 ${String(n).padStart(3, "0")}`, began: n, changed: n, answers: answers(n), ids: { ...ids, chosen: [] } }));
}

/** Drops a file for each text, and waits for the grades. Runs in the page. Gives the whole time and the longest stall, in ms. */
export async function dropAndTime(texts) {
  const dataTransfer = new DataTransfer();
  texts.forEach((text, index) => dataTransfer.items.add(new File([text], `${index}.txt`)));
  const { shadowRoot } = document.querySelector("ash-class");
  const began = performance.now();
  let last = began;
  let stall = 0;
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  do {
    await new Promise((later) => requestAnimationFrame(() => setTimeout(later)));
    [last, stall] = [performance.now(), Math.max(stall, performance.now() - last)];
  } while (shadowRoot.querySelectorAll(".marks tbody tr").length < texts.length);
  return { total: last - began, stall };
}
