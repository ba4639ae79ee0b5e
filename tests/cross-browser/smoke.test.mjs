// Firefox and WebKit, over WebDriver, must give Chromium's reports: on the site and from the single file.
import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../support/chromium.mjs";
import { DIST, serve } from "../support/server.mjs";
import { EVERY_LAB } from "../support/wasm.mjs";
import { BROWSERS, launch } from "../support/webdriver.mjs";

const site = await serve();
after(site.close);
// Enough seeds to need workers.
const FRAGMENT = "#v=1&lab=scan&freshSeeds=200000";

/** Runs in the page: moves a slider, and gives every lab's report. */
async function reports() {
  document.querySelectorAll("details.fold").forEach((fold) => (fold.open = true));
  const labs = [...document.querySelectorAll("ash-lab[lab]")];
  const settled = async () => {
    while (labs.some((lab) => lab.getAttribute("state") !== "ready")) await new Promise((later) => setTimeout(later, 50));
  };
  await settled();
  const slider = document.querySelector('ash-lab[lab="region"]').shadowRoot.querySelector('[type="range"][name="params.playerHp"]');
  slider.value = "70";
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await settled();
  return JSON.stringify(labs.map((lab) => ({ report: lab.report, drawn: lab.shadowRoot.querySelector(".figures").clientHeight > 100 })));
}

site.files["/parts.html"] = `<!doctype html><html lang="en"><script type="module" src="${site.url}embed.js"></script><ash-scope lab="feedback"></ash-scope>
  <p>G = <ash-knob path="regimes.convergent"></ash-knob>, <ash-value path="regimes[2].gainPermille"></ash-value>, <ash-value path="turns"></ash-value></p>
  <div style="width: 400px"><ash-knob path="turns" slider></ash-knob><ash-chart></ash-chart></div>`;

/** Runs in the page: the middles of the number in the sentence, and of the slider. */
async function placesOfKnobs() {
  while (document.querySelectorAll('[state="ready"]').length < 6) await new Promise((later) => setTimeout(later, 50));
  const boxes = [...document.querySelectorAll("ash-knob")].map((knob) => [...knob.shadowRoot.querySelectorAll("input")].pop().getBoundingClientRect());
  return boxes.map((box) => ({ x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }));
}

/** Runs in the page. */
async function partsShown() {
  const inside = (tag, selector) => document.querySelector(tag).shadowRoot.querySelector(selector);
  const values = [...document.querySelectorAll("ash-value")].map((value) => value.textContent);
  return [...values, inside("[slider]", '[type="range"]').value, inside("ash-chart", ".chart").textContent.includes("G = 950")];
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
await page.goto(site.url + FRAGMENT);
const expected = JSON.parse(await page.evaluate(reports));
await browser.close();
assert.equal(expected.length, EVERY_LAB.length);

for (const kind of BROWSERS) {
  test(`${kind.name} gives Chromium's reports`, { timeout: 240_000 }, async (context) => {
    const { visit, run, act } = await launch(kind, context);
    for (const url of [site.url, pathToFileURL(join(DIST, "ashlab.html")).href]) {
      await visit(url + FRAGMENT);
      assert.deepEqual(JSON.parse(await run(reports)), expected, url);
    }

    await visit(`${site.origin}/parts.html`);
    const [knob, slider] = await run(placesOfKnobs);
    const drag = ({ x, y }, across) => [
      { type: "pointerMove", x, y },
      { type: "pointerDown", button: 0 },
      { type: "pointerMove", x: x + across, y },
      { type: "pointerUp", button: 0 },
    ];
    await act("pointer", [...drag(knob, 21), ...drag(slider, -200)]);
    assert.deepEqual(await run(partsShown), ["950", "0", "0", true]);
  });
}
