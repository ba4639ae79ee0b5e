// An engine is someone's code, and can be wrong in every way. The page must say how, keep the reader's values, and go on.
import { BASE } from "../support/server.mjs";
import { engineWorkers, test } from "./engine-fixtures.js";
import { act, box, expect, ready, reportOf } from "./fixtures.js";

const SLOW = { timeout: 120_000 };
const SEEDS = 64;
const ATTACK = "params.enemyAttack";

/** Each is sound until the enemy's attack is 20 or more. `misbehave` is on line 4. */
const ENGINES = {
  py: (misbehave) => `import os, random, sys
def run_spec(spec, actions):
    if spec["params"]["enemyAttack"] >= 20:
        ${misbehave}
    return {"won": True, "turn": spec["params"]["enemyAttack"], "dealt": 0, "played": 0, "playerHp": 0}`,
  mjs: (misbehave) => `
export function run_spec(spec, actions) {
  if (spec.params.enemyAttack >= 20) {
    ${misbehave};
  }
  return { won: true, turn: spec.params.enemyAttack, dealt: 0, played: 0, playerHp: 0 };
}`,
};

const FAULTS = [
  ["throws", { py: `raise ValueError("<b>no mana</b>")`, mjs: `throw new Error("<b>no mana</b>")` }, [/<b>no mana<\/b>/, /line 4/]],
  ["hangs", { py: "while True: pass", mjs: "for (;;)" }, [/gave no answer/]],
  ["returns no won", { py: `return {"turn": 1}`, mjs: "return { turn: 1 }" }, [/no `won`/]],
  ["gives two answers", { py: `return {"won": True, "turn": random.getrandbits(20), "dealt": 0, "played": 0, "playerHp": 0}`, mjs: "return { won: true, turn: Math.floor(Math.random() * 1e6), dealt: 0, played: 0, playerHp: 0 }" }, [/two answers/]],
  ["exits", { py: "sys.exit(3)" }, [/SystemExit: 3/]],
  ["ends its interpreter", { py: "os._exit(3)" }, [/exited/]],
];

async function open(book, page, language, source) {
  book.host.files[`/engine.${language}`] = source;
  book.host.files["/config.json"] = JSON.stringify({ seeds: { from: 701, count: SEEDS }, rows: ["enemyAttack"], step: 1, operatingPoint: { param: "enemyHp", value: 70 } });
  await book(`<ash-lab lab="coupling" engine="engine.${language}" config="config.json" knobs="${ATTACK}"></ash-lab>`);
  return page.locator("ash-lab");
}

for (const [what, ways, sentences] of FAULTS) {
  for (const [language, misbehave] of Object.entries(ways)) {
    test(`a .${language} engine that ${what} is reported with its seed and dials, and the lab goes on`, async ({ page, book, errors }) => {
      const lab = await open(book, page, language, ENGINES[language](misbehave));
      const first = await reportOf(lab);
      await box(lab, ATTACK).fill("25");
      await expect(lab).toHaveAttribute("state", "error", SLOW);
      for (const sentence of [...sentences, /engine\.(py|mjs)/, /seed 7\d\d/, /enemyAttack ?= ?2[456]/]) await expect(lab.locator(".error")).toHaveText(sentence);
      await expect(box(lab, ATTACK)).toHaveValue("25");
      expect(await lab.evaluate((element) => element.report)).toEqual(first);
      if (what === "hangs") expect((await engineWorkers(page))[0].isTerminated).toBe(true);

      await box(lab, ATTACK).fill("10");
      await expect.poll(async () => (await reportOf(lab)).base.turn, SLOW).toBe(10);
      await expect(lab.locator(".error")).toHaveCount(0);
      // Pyodide logs its own end.
      if (what === "ends its interpreter") errors.length = 0;
    });
  }
}

for (const [language, spoil] of Object.entries({ py: `spec["params"]["enemyAttack"] += 1`, mjs: `spec.params.enemyAttack += 1; postMessage("mine")` })) {
  test(`a .${language} engine that changes its argument gets a fresh one each time`, async ({ page, book }) => {
    const lab = await open(book, page, language, ENGINES[language](spoil).replace(">= 20", ">= 0"));
    expect((await reportOf(lab)).baseSums.turn).toBe(SEEDS * 7);
  });
}

const LOAD_FAULTS = [
  ["py", "a syntax error", "import os\ndef run_spec(:", /line 2.*SyntaxError/],
  ["py", "an import that the page lacks", "import numpy", /numpy/],
  ["py", "no run_spec", "def run(spec): pass", /run_spec/],
  ["mjs", "a syntax error", "\n\nexport function run_spec( {;", /line 3.*SyntaxError/],
  ["mjs", "no run_spec", "export const run = 1;", /run_spec/],
  ["mjs", "an endless import", "for (;;);", /never finished loading/],
  ["mjs", "no file", null, /engine\.mjs.*404/],
];

for (const [language, what, source, sentence] of LOAD_FAULTS) {
  test(`a .${language} engine with ${what} says so`, async ({ page, book, errors }) => {
    const lab = await open(book, page, language, source);
    await expect(lab.locator(".error")).toHaveText(sentence, SLOW);
    await expect(lab).toHaveAttribute("state", "error");
    if (source === null) errors.length = 0;
  });
}

test("a site without Python says how to add it, and Try again finds it", async ({ page, site, book, errors }) => {
  const file = `${BASE}pyodide/python_stdlib.zip`;
  site.files[file] = null;
  const lab = await open(book, page, "py", ENGINES.py("pass"));
  await expect(lab.locator(".error")).toContainText("ashlab init --python");
  delete site.files[file];
  errors.length = 0;
  await act(lab, "run").click();
  await ready(lab);
});

test("a page that forbids workers says so, and never runs the engine on its own thread", async ({ page, book, errors }) => {
  book.host.headers["content-security-policy"] = "worker-src 'none'";
  const lab = await open(book, page, "mjs", ENGINES.mjs(""));
  await expect(lab.locator(".error")).toContainText("worker");
  errors.length = 0;
});

test("a lab shows the fault of a knob that is folded away", async ({ page, book }) => {
  book.host.files["/engine.mjs"] = ENGINES.mjs(`if (spec.params.turnLimit === 3) throw new Error("no mana")`).replace(">= 20", ">= 0");
  await book(`<ash-lab lab="coupling" engine="engine.mjs"></ash-lab>`);
  const lab = await ready(page.locator("ash-lab"));
  await expect(box(lab, "params.turnLimit")).toBeHidden();
  await lab.evaluate((element) => element.set("params.turnLimit=3"));
  await expect(lab.locator(".error:visible")).toContainText("no mana");
});

test("in a sentence, the fault stands beside its knob, and the figures that it left behind are dimmed", async ({ page, book }) => {
  book.host.files["/engine.py"] = ENGINES.py(`raise ValueError("no mana")`);
  await book(`<ash-scope lab="coupling" engine="engine.py"></ash-scope>
    <p><ash-knob path="${ATTACK}">6</ash-knob> takes <ash-value path="base.turn">6</ash-value> turns.</p>`);
  await expect(page.locator("ash-knob")).toHaveAttribute("state", "idle");
  const knob = page.locator("ash-knob input");
  await knob.fill("25");
  await expect(page.locator("ash-knob #refusal")).toContainText("no mana", SLOW);
  await expect(knob).toHaveValue("25");
  await expect(page.locator("ash-scope .error")).toHaveCount(0);
  await expect(page.locator("ash-value > span")).toHaveCSS("opacity", /^0\.\d+$/);
  await knob.fill("10");
  await expect(page.locator("ash-value")).toHaveText("10");
});
