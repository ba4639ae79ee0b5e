// What was stored with version 1 must open whole. Fixtures are only ever added to.
import { readFileSync } from "node:fs";
import { json } from "../support/wasm.mjs";
import { act, box, expect, labOn, reportOf, test, visitAfresh } from "./fixtures.js";

test("links", async ({ page, site }) => {
  for (const { link, reports } of json("tests/compat/v1/links.json")) {
    await visitAfresh(page, site.url + link);
    for (const [id, report] of Object.entries(reports)) {
      expect(await reportOf(link.startsWith("frame") ? page.locator("ash-lab") : labOn(page, id)), link).toMatchObject(report);
    }
  }
});

test("embed code", async ({ embed }) => {
  for (const { html, report } of json("tests/compat/v1/embeds.json")) expect(await reportOf(await embed(html)), html).toMatchObject(report);
});

test("saved decks", async ({ page, site }) => {
  await page.addInitScript((shelf) => localStorage.setItem("ashlab.decks", shelf), readFileSync("tests/compat/v1/shelf.json", "utf8"));
  await page.goto(site.url);
  await labOn(page, "deck").getByText("Seeds, script and order").click();
  await box(labOn(page, "deck"), "seeds").fill("1..40");
  expect(await reportOf(labOn(page, "deck"))).toMatchObject(json("tests/compat/v1/downloads/deck.json").report);
  await expect(act(labOn(page, "deck"), "open-saved")).toHaveCount(2);
});
