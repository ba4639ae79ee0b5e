// In Node the functions are ready on import.
import { readFileSync } from "node:fs";
import { initSync } from "./ashlab.js";

initSync({ module: readFileSync(new URL("./ashlab_bg.wasm", import.meta.url)) });

export * from "./ashlab.js";
export { default } from "./ashlab.js";
