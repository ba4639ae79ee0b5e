// How long a class's homework takes to grade in Chromium, and how long the page stands still meanwhile.
import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../tests/support/chromium.mjs";
import { dropAndTime, homeworkCodes } from "../tests/support/hand-ins.mjs";
import { serve } from "../tests/support/server.mjs";

export const GRADING_HEAD = ["Grading", "Until the table shows", "Longest wait for a frame"];

/** @returns {Promise<string[][]>} */
export async function gradingRows() {
  const site = await serve();
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ locale: "en-US" });
  const codes = await homeworkCodes(page, site.url, 200);
  await page.goto(`${site.url}#class=homework&mode=grade`);
  await page.locator(".drop").waitFor();
  const { total, stall } = await page.evaluate(dropAndTime, codes);
  await browser.close();
  site.close();
  return [["200 files of the shipped homework, each with a campaign of its own", `${(total / 1000).toFixed(1)} s`, `${stall.toFixed(0)} ms`]];
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) console.log(await gradingRows());
