import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. The make targets install it.`);
  return found;
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
