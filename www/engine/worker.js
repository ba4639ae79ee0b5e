// Runs an author's engine off the main thread. `crates/web/src/scheduler/engine_worker.rs` has the other end.
//
// The first message names the engine. Each later one is a batch, which gets one reply.
import { loadPython, PyodideUnavailable } from "./python.js";
import { findRunSpec, loadFault, runBatch } from "./runner.mjs";

/**
 * @typedef {{ url: string, source: Uint8Array, isPython: boolean, pyodideUrl: string, pyodideFiles?: import("./python.js").Files }} Start
 * @typedef {(kind: string, detail?: unknown) => void} Tell
 * @typedef {((request: string) => string) | string} Loaded What runs a batch, or the reply that says why nothing can.
 */

/** @type {Tell} */
const tell = (kind, detail) => postMessage([kind, detail]);

/** A module's syntax error has no stack, and only the event that reports it knows its line. @param {unknown} error */
function locateSyntaxError(error) {
  if (!(error instanceof SyntaxError)) return;
  /** @param {ErrorEvent} event */
  const locate = (event) => {
    event.preventDefault();
    error.stack = `${error}\n    at ${event.filename}:${event.lineno}:${event.colno}\n${error.stack}`;
  };
  addEventListener("error", locate, { once: true });
  reportError(error);
}

/** @param {Start} start @returns {Promise<Loaded>} */
async function loadModule({ url }) {
  tell("importing");
  try {
    const runSpec = findRunSpec(await import(url));
    return (request) => runBatch(runSpec, request, url);
  } catch (error) {
    locateSyntaxError(error);
    return loadFault(error, url);
  }
}

/** @param {unknown} error */
const tellFailure = (error) => tell(error instanceof PyodideUnavailable ? "unavailable" : "exited", error instanceof Object && "message" in error ? error.message : "");

/** @param {Start} start */
async function serve(start) {
  const run = await (start.isPython ? loadPython(start, tell) : loadModule(start));
  if (typeof run === "string") return tell("reply", run);
  addEventListener("message", ({ data }) => {
    try {
      tell("reply", run(data));
    } catch (error) {
      // The runners catch what an engine throws, so this is the interpreter's own end.
      tellFailure(error);
    }
  });
  tell("ready");
}

addEventListener("message", ({ data }) => serve(data).catch(tellFailure), { once: true });
