// Runs batches on an author's JavaScript engine: in the page, through the functions and on the command line.
//
// A request and a reply are JSON text. crates/schema/src/external/protocol.rs is the other end, and judges the results.

/** @typedef {(spec: any, actions: any) => any} RunSpec */
/** @typedef {(string | number)[]} Path The keys and indexes that lead to a dial. */
/** @typedef {{ set: [Path, number][], actions: string | null, seeds: number[], watch: Path[] }} Cell */

/**
 * @param {string} kind
 * @param {any} error
 * @param {string} url The engine's own, or nothing for a function: then the line is where the error was made.
 */
function fault(kind, error, url) {
  const frames = String(error?.stack ?? "").split("\n");
  const line = frames.map((frame) => frame.includes(url) && /:(\d+)(?::\d+)?\)?$/.exec(frame)?.[1]).find(Boolean);
  return { kind, message: error instanceof Error ? String(error) : describe(error), line: Number(line) || null };
}

/** @param {any} value */
function describe(value) {
  try {
    return value instanceof Promise ? "Promise" : (JSON.stringify(value) ?? String(value));
  } catch {
    return typeof value;
  }
}

/**
 * The reply for an engine that could not be imported.
 * @param {unknown} error
 * @param {string} url
 */
export function loadFault(error, url) {
  return JSON.stringify({ fault: fault("load", error, url) });
}

/**
 * A CommonJS module has it under `default`.
 * @param {any} module
 * @returns {RunSpec}
 */
export function findRunSpec(module) {
  const found = module.run_spec ?? module.default?.run_spec;
  if (typeof found !== "function") throw new TypeError("run_spec is not a function");
  return found;
}

/**
 * Several times as fast as `structuredClone`, on what JSON can hold.
 * @param {any} value
 * @returns {any}
 */
function copy(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy);
  const copied = { ...value };
  for (const key in copied) {
    if (typeof copied[key] === "object") copied[key] = copy(copied[key]);
  }
  return copied;
}

/**
 * @param {any} spec
 * @param {Path} path
 * @returns {[any, string | number]}
 */
function place(spec, path) {
  return [path.slice(0, -1).reduce((holder, step) => holder[step], spec), path[path.length - 1]];
}

/**
 * Gives a list that says, for each path, whether the engine has read the dial there.
 * @param {any} spec
 * @param {Path[]} paths
 */
function watch(spec, paths) {
  const reads = paths.map(() => false);
  paths.forEach((path, at) => {
    const [holder, key] = place(spec, path);
    let value = holder[key];
    const get = () => {
      reads[at] = true;
      return value;
    };
    const set = (/** @type {unknown} */ given) => {
      value = given;
    };
    Object.defineProperty(holder, key, { get, set });
  });
  return reads;
}

/**
 * The parts of a result that count, or its text if it has no `won`.
 * @param {any} result
 * @param {boolean[]} reads
 */
function plain(result, reads) {
  if (![true, false, 0, 1].includes(result?.won)) return describe(result);
  /** @type {Record<string, unknown>} */
  const kept = {};
  for (const key of Object.keys(result)) {
    if (Number.isSafeInteger(result[key])) kept[key] = result[key];
  }
  kept.won = Boolean(result.won);
  if (typeof result.ending === "string") kept.ending = result.ending;
  if (reads.length > 0) kept.reads = reads;
  return kept;
}

/**
 * Stops early at a fault, or once the request's budget is spent.
 * @param {RunSpec} runSpec
 * @param {string} text
 * @param {string} url
 */
export function runBatch(runSpec, text, url) {
  /** @type {{ spec: string, budgetMs: number, cells: Cell[] }} */
  const request = JSON.parse(text);
  const written = JSON.parse(request.spec);
  const deadline = performance.now() + request.budgetMs;
  const reply = { results: /** @type {unknown[]} */ ([]), ms: 0 };
  for (const cell of request.cells) {
    const turned = copy(written);
    for (const [path, value] of cell.set) {
      const [holder, key] = place(turned, path);
      holder[key] = value;
    }
    const actions = cell.actions?.split(" ").filter(Boolean) ?? written.script ?? null;
    for (const seed of cell.seeds) {
      const spec = copy(turned);
      spec.seed = seed;
      const ownActions = copy(actions);
      const reads = watch(spec, cell.watch);
      const began = performance.now();
      try {
        const result = runSpec(spec, ownActions);
        const ended = performance.now();
        reply.ms += ended - began;
        reply.results.push(plain(result, reads));
        if (ended > deadline) return JSON.stringify(reply);
      } catch (error) {
        return JSON.stringify({ ...reply, fault: fault("threw", error, url) });
      }
    }
  }
  return JSON.stringify(reply);
}
