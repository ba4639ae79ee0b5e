// How long an unreadable file of the largest size holds the thread. Runs alone: node benches/files.mjs
import { fileURLToPath } from "node:url";
import { ashlab, spec } from "../tests/support/wasm.mjs";
import { median } from "./engine.mjs";

const FILES = {
  "Title rows": Array.from({ length: 55_000 }, (_, at) => `My deck, v${at}\n`).join(""),
  "One row of cells": "a,".repeat(500_000),
  "250,000 cards": `name,cost\n${"a,1\n".repeat(250_000)}`,
};

/** @param {Uint8Array} bytes */
function millisecondsToRefuse(bytes) {
  const game = spec();
  const begun = performance.now();
  try {
    ashlab.import_deck(game, bytes);
  } catch {
    return performance.now() - begun;
  }
  throw new Error("the file was accepted");
}

/** @returns {string[][]} a row per file: its name, and the median time */
export const fileRows = () =>
  Object.entries(FILES).map(([name, text]) => [name, `${median([1, 2, 3].map(() => millisecondsToRefuse(Buffer.from(text)))).toFixed(0)} ms`]);

if (process.argv[1] === fileURLToPath(import.meta.url)) console.table(fileRows());
