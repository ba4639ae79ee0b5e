import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. The make targets install it.`);
  return found;
}

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

const optionsFor = (names) => ({
  executablePath: process.env.CHROMIUM || findProgram(...names),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});

/** The browser that readers have. */
export const launchOptions = optionsFor(BROWSERS);

/** The headless shell builds no window for each test, which saves about half a second a time. */
export const quickLaunchOptions = optionsFor(["chromium-headless-shell", ...BROWSERS]);
