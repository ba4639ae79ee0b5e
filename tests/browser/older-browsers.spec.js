// The oldest browsers that the docs name: Chrome 105, Firefox 115 and Safari 16.4.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { BASE, DIST, ROOT } from "../support/server.mjs";
import { expect, test } from "./fixtures.js";

/** What one of them drops, with the rule or the declaration that holds it. */
const TOO_NEW = /:has\(|color-mix\(|light-dark\(|oklch\(|:nth-child\([^)]* of |subgrid|@scope|@starting-style|^\s*& /m;

test("no style sheet or selector uses what one of them lacks", () => {
  const files = ["www", "crates/web", "crates/classroom", "crates/workshop"].flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)));
  const sources = files.filter((name) => /\.(css|js|rs)$/.test(name));
  const code = (name) => readFileSync(join(ROOT, name), "utf8").replace(/\/\*.*?\*\/|^\s*\/\/.*?$/gms, "");
  expect(sources).toContain("crates/web/styles/frame.css");
  expect(sources.filter((name) => TOO_NEW.test(code(name)))).toEqual([]);
});

test("a floated lab has a width in a browser with no contain-intrinsic-size", async ({ site, embed }) => {
  const loader = readFileSync(join(DIST, "embed.js"), "utf8");
  expect(loader).toContain("contain-intrinsic-");
  site.files[`${BASE}embed.js`] = loader.replaceAll("contain-intrinsic-", "unknown-");
  const lab = await embed('<figure style="float: right"><ash-lab lab="feedback"></ash-lab></figure>');
  await expect(lab.locator(".chart svg").first()).toBeVisible();
  expect((await lab.boundingBox()).width).toBe(280);
});
