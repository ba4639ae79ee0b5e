// Firefox and WebKit over WebDriver, since Playwright drives only its own builds of them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { findProgram } from "./chromium.mjs";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const CONTROL = "\uE009";
const ENTER = "\uE007";
const PATIENCE_MS = 90_000;

export const BROWSERS = [
  { name: "Firefox", command: ["geckodriver"], capabilities: { "moz:firefoxOptions": { binary: findProgram("firefox-esr", "firefox"), args: ["-headless"] } } },
  { name: "WebKit", command: ["xvfb-run", "-a", "-s", "-screen 0 1400x1100x24", "WebKitWebDriver"], capabilities: {} },
];

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Runs in the page: the first shown element that matches, in any shadow root. With `text`, one that has that text. */
function findShown(selector, text) {
  const search = (root) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap((element) => (element.shadowRoot ? search(element.shadowRoot) : [])),
  ];
  return search(document).find((element) => element.checkVisibility() && (!text || element.textContent.includes(text)));
}

/** Starts a browser with a fresh profile, which lasts until the test ends. */
export async function launch({ name, command, capabilities }, context) {
  const port = await freePort();
  const driver = spawn(command[0], [...command.slice(1), `--port=${port}`], { stdio: "ignore", detached: true });
  context.after(() => process.kill(-driver.pid));
  const request = async (path, body) => {
    const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, post)).json();
    assert.equal(value?.error, undefined, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  while (!(await request("/status").catch(() => false))) await pause(200, null, { signal: context.signal });
  const session = await request("/session", { capabilities: { alwaysMatch: { ...capabilities, timeouts: { script: PATIENCE_MS } } } });
  context.diagnostic(`${name} ${session.capabilities.browserVersion}`);
  const call = (path, body) => request(`/session/${session.sessionId}${path}`, body);

  /** Runs a function in the page. */
  const run = (script, ...args) => call("/execute/sync", { script: `return (${script})(...arguments)`, args });

  /** Runs it until it gives something. */
  async function until(script, ...args) {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await pause(200, null, { signal: context.signal })) {
      const value = await run(script, ...args);
      if (value) return value;
    }
    assert.fail(`${name} gave nothing for ${JSON.stringify(args)} in ${script}`);
  }

  const find = (selector, text = "") => until(findShown, selector, text);
  const act = (type, actions) => call("/actions", { actions: [{ type, id: type, actions }] });
  const keys = (text) => [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
  const shortcut = (key) => act("key", [{ type: "keyDown", value: CONTROL }, ...keys(key), { type: "keyUp", value: CONTROL }]);

  /** A real click, on an element that has stopped moving. */
  async function click(selector, text) {
    const element = await find(selector, text);
    await until(async (target) => {
      const before = target.getBoundingClientRect().top;
      target.scrollIntoView({ block: "center", behavior: "instant" });
      await new Promise((later) => setTimeout(later, 300));
      return target.getBoundingClientRect().top === before;
    }, element);
    const origin = { [ELEMENT]: element[ELEMENT] };
    await act("pointer", [{ type: "pointerMove", origin, x: 0, y: 0 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
  }

  return {
    run,
    until,
    find,
    act,
    click,
    shortcut,
    /** Loads the page anew. Going straight to a URL that differs only in its fragment would not. */
    async visit(url) {
      await call("/url", { url: "about:blank" });
      await call("/url", { url });
    },
    /** Replaces a field's text with real keys. */
    async type(selector, text) {
      await click(selector);
      await shortcut("a");
      await act("key", keys(text.replaceAll("\n", ENTER)));
    },
  };
}
