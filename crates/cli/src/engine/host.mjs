// The process that runs a JavaScript engine for the command line. process.rs is the other end.
//
// The engine runs in a worker, so that this thread still sees the command end while the engine hangs.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

const REPLY_MARK = "\x1e";

/** @param {string} source */
const moduleUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const runnerUrl = moduleUrl(process.env.ASHLAB_RUNNER ?? "");
const url = pathToFileURL(process.argv[1]).href;

const WORKER = `
  import { parentPort, workerData } from "node:worker_threads";
  const { findRunSpec, runBatch } = await import(workerData.runnerUrl);
  const runSpec = findRunSpec(await import(workerData.url));
  parentPort.on("message", (request) => parentPort.postMessage(runBatch(runSpec, request, workerData.url)));
  parentPort.postMessage("");`;

/** The line break ends whatever the engine wrote straight to this stream. @param {string} text */
const reply = (text) => process.stdout.write(`\n${REPLY_MARK}${text}\n`);

/** A module's syntax error does not say where it is, but a check of the file does. @param {Error} error */
function withLine(error) {
  if (error?.name !== "SyntaxError") return error;
  const { stderr } = spawnSync(process.execPath, ["--check", process.argv[1]], { encoding: "utf8" });
  const line = /:(\d+)$/m.exec(stderr)?.[1];
  return line ? Object.assign(error, { stack: `${url}:${line}` }) : error;
}

const { loadFault } = await import(runnerUrl);
const worker = new Worker(new URL(moduleUrl(WORKER)), { workerData: { runnerUrl, url }, execArgv: [], stdout: true });
worker.stdout.pipe(process.stderr);
worker.on("message", reply);
worker.on("error", (error) => reply(loadFault(withLine(error), url)));
worker.on("exit", (code) => process.exit(code));

// The input closes however the command ends. This process then ends too, with any that the engine started.
createInterface({ input: process.stdin })
  .on("line", (line) => worker.postMessage(line.slice(line.indexOf(" ") + 1)))
  .on("close", () => process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL"));
