// Saving, copying a link and the offline file, with real clicks and keys in Firefox and WebKit.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch } from "../support/cli.mjs";
import { DIST, serve } from "../support/server.mjs";
import { BROWSERS, launch } from "../support/webdriver.mjs";

const site = await serve();
const folder = scratch();
after(() => {
  site.close();
  rmSync(folder, { recursive: true });
});

const SLOW = { timeout: 400_000 };
const JAB = 'input[type="text"][name="cards.jab.damage"]';
const FORMULA = 'textarea[name="formula"]';
const LONG_FORMULA = `turns 3\nstock x = 1 "存量"\nnext x = 2 * x\n${"# 注释 & more\n".repeat(40)}`;
site.files["/paste.html"] = "<!doctype html><textarea></textarea>";

const valueOf = async (browser, selector) => browser.run((field) => field.value, await browser.find(selector));
const stored = (browser, text) => browser.until((wanted) => Object.values(localStorage).some((value) => value.includes(wanted)), text);

/** Opens the playground with no link, and unfolds one lab. */
async function openLab(browser, url, id) {
  await browser.visit(url);
  await browser.until((own) => {
    const lab = document.querySelector(`ash-lab[lab="${own}"]`);
    lab.closest("details")?.setAttribute("open", "");
    lab.scrollIntoView({ behavior: "instant" });
    return lab.getAttribute("state") === "ready";
  }, id);
}

async function pasted(browser) {
  await browser.visit(`${site.origin}/paste.html`);
  await browser.click("textarea");
  await browser.shortcut("v");
  return browser.until(() => document.querySelector("textarea").value);
}

/** The bytes of the file that a click hands to the browser's downloads. WebDriver cannot reach those. */
async function download(browser, selector, text) {
  await browser.run(() => {
    const makeUrl = URL.createObjectURL;
    const blobs = new Map();
    URL.createObjectURL = (blob) => {
      const url = makeUrl(blob);
      blobs.set(url, blob);
      return url;
    };
    HTMLAnchorElement.prototype.click = function () {
      const reader = new FileReader();
      reader.onload = () => (window.downloaded = reader.result.split(",")[1]);
      reader.readAsDataURL(blobs.get(this.href));
    };
    delete window.downloaded;
  });
  await browser.click(selector, text);
  return Buffer.from(await browser.until(() => window.downloaded), "base64");
}

for (const kind of BROWSERS) {
  test(`${kind.name} keeps an edited deck and formula for the next visit, on the site and in the single file`, SLOW, async (context) => {
    const browser = await launch(kind, context);
    for (const [url, damage] of [[site.url, "731"], [pathToFileURL(join(DIST, "ashlab.html")).href, "842"]]) {
      await openLab(browser, url, "deck");
      await browser.type(JAB, damage);
      await stored(browser, damage);
      await openLab(browser, url, "deck");
      assert.equal(await valueOf(browser, JAB), damage);

      const formula = `turns 3\nstock x = ${damage}\nnext x = x`;
      await openLab(browser, url, "formula");
      await browser.type(FORMULA, formula);
      await stored(browser, JSON.stringify(formula));
      await openLab(browser, url, "formula");
      assert.equal(await valueOf(browser, FORMULA), formula);
    }
  });

  test(`${kind.name} copies a packed link that opens whole, and makes a PNG`, SLOW, async (context) => {
    const browser = await launch(kind, context);
    site.files["/formula.html"] = `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="${site.url}embed.js"></script>
      <ash-lab lab="formula"><script type="text/plain">${LONG_FORMULA}</script></ash-lab>`;
    await openLab(browser, `${site.origin}/formula.html`, "formula");
    const png = await download(browser, '[data-act="png"]');
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 1784]);

    await browser.click('[data-act="link"]');
    await browser.find(".toast", "Copied.");
    const link = await pasted(browser);
    assert.ok(link.startsWith(`${site.url}index.html#v=1&lab=formula&z=`), link);
    await openLab(browser, link, "formula");
    assert.equal(await valueOf(browser, FORMULA), LONG_FORMULA.trimEnd());
  });

  test(`${kind.name} makes an offline homework, keeps its answers, copies the hand-in and keeps the grade`, SLOW, async (context) => {
    const browser = await launch(kind, context);
    const press = (label) => browser.click("button", label);
    await browser.visit(`${site.url}#class=homework&mode=share`);
    await browser.find("button", "Download HTML");
    const path = join(folder, `${kind.name} 作业.html`);
    writeFileSync(path, await download(browser, "button", "Download HTML"));
    const file = pathToFileURL(path).href;

    const signIn = async (label) => {
      await browser.visit(file);
      await press("Answer");
      await browser.type('input[name="name"]', "Ann");
      await press(label);
    };
    await signIn("Start");
    await press("twice as high");
    await press("Next");
    await browser.type('input[name="answer"]', "60");

    await signIn("Continue");
    await browser.click(".dots button:last-child");
    await press("Hand in");
    await browser.find(".lead", "You have answered 2 of 5.");
    await press("Copy the code");
    await browser.find(".message-bar", "Copied.");

    const grade = async () => {
      await browser.visit(file);
      await press("Grade");
    };
    const firstRow = async () => browser.run((row) => [...row.cells].slice(0, 2).map((cell) => cell.textContent), await browser.find(".marks tbody tr"));
    await grade();
    await browser.click("[data-codes]");
    await browser.shortcut("v");
    assert.deepEqual(await firstRow(), ["Ann", "2"]);
    await grade();
    assert.deepEqual(await firstRow(), ["Ann", "2"]);
  });
}
