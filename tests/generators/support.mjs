// What the tests of this folder share. They use the packages in packages/, as an author would.
import { chromium, expect } from "@playwright/test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { launchOptions } from "../support/chromium.mjs";
import { scratch } from "../support/cli.mjs";
import { ROOT } from "../support/server.mjs";

/** Where `scripts/tools.sh generators` has put its packages. */
export const TOOLS = join(process.env.ASHLAB_CACHE ?? "", "generators");

export const browser = await chromium.launch(launchOptions);
after(() => browser.close());

export const packed = (extension) => join(ROOT, "packages", readdirSync(join(ROOT, "packages")).find((name) => name.endsWith(extension)));

export function emptyFolder() {
  const folder = scratch();
  process.on("exit", () => process.env.KEEP || rmSync(folder, { recursive: true }));
  return folder;
}

export const run = (cwd, [program, ...args], env = {}) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, LC_ALL: "C.UTF-8", ...env } });

/** Installs the wheel into a new Python environment, and gives the folder of its commands. */
export function installWheel() {
  const folder = emptyFolder();
  run(folder, ["python3", "-m", "venv", "python"]);
  const bin = join(folder, "python/bin");
  run(folder, [join(bin, "pip"), "install", "--no-index", packed(".whl")], { PATH: bin });
  return bin;
}

const expectSoon = expect.configure({ timeout: 60_000 });

/** Opens examples/chapter, moves two knobs, and sees every kind of part follow. */
export async function expectLiveChapter(url) {
  const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 3600 } });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && !message.location().url.endsWith("favicon.ico") && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(url);
  const claim = page.locator("ash-claim").first();
  const rows = page.locator("ash-block tbody tr");
  await expectSoon(page.locator("ash-block ash-knob")).toHaveCount(4);
  await expectSoon(page.locator('[state="busy"], [state="error"]')).toHaveCount(0);
  await expectSoon(rows).toHaveCount(2);
  await expectSoon(claim).not.toHaveAttribute("broken");

  await page.locator('ash-block input[name="regimes.convergent"]').fill("1000");
  await expectSoon(page.locator("ash-block pre").nth(1)).toContainText("convergent  gain=1000‰ xEnd= 292");
  await expectSoon(rows).toHaveCount(3);
  await expectSoon(page.locator("ash-value[expr]")).toHaveText(["586", "100%"]);
  await expectSoon(claim).toHaveAttribute("broken");
  await page.locator('input[name="params.rewardGold"]').fill("0");
  await expectSoon(page.locator('ash-value[path="series[1].xEnd"]')).toHaveText("25");
  assert.deepEqual(errors, []);
  return page;
}
