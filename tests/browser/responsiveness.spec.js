import { report } from "../support/wasm.mjs";
import { expect, exposeMemory, labOn, ready, reportOf, slider, test, typeWhileBusy } from "./fixtures.js";

const seeds = (lab) => lab.locator('select[name="freshSeeds"]');

/** Sets a slider to each value in turn, a task apart. */
const drag = (input, values) =>
  input.evaluate(async (element, all) => {
    for (const value of all) {
      element.value = value;
      element.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((later) => setTimeout(later));
    }
  }, values);

for (const [where, block] of [
  ["in workers", () => {}],
  ["with workers blocked", () => (window.Worker = class { constructor() { throw new Error("blocked"); } })],
]) {
  test(`${where}, the page takes input during a million-seed run`, async ({ page, embed }) => {
    await page.addInitScript(block);
    const lab = await embed('<ash-lab lab="region"></ash-lab><ash-lab lab="feedback" loading="eager"></ash-lab>');
    const other = await ready(labOn(page, "feedback"));
    await seeds(lab).selectOption("1000000");
    const during = await typeWhileBusy(lab, other, 7);
    expect(during).toEqual([["busy", undefined], ["ready", 7]]);
    expect(await reportOf(lab)).toEqual(report("region", { freshSeeds: 1_000_000 }));
    const cores = await page.evaluate(() => Math.min(16, navigator.hardwareConcurrency));
    expect(page.workers()).toHaveLength(where === "in workers" ? cores : 0);
  });
}

test("a policy that forbids workers falls back to the main thread", async ({ embed, errors }) => {
  embed.host.headers["content-security-policy"] = "worker-src 'none'";
  const lab = await embed('<ash-lab lab="coupling" set="freshSeeds=50000"></ash-lab>');
  expect(await reportOf(lab)).toEqual(report("coupling", { freshSeeds: 50_000 }));
  expect(errors.splice(0).join()).toContain("worker-src");
});

test("fifty rapid changes end on the last one's result, and no stale one shows", async ({ page, embed }) => {
  const lab = await embed('<ash-lab lab="scan" set="freshSeeds=200000"></ash-lab>');
  await lab.evaluate((element) => {
    const knob = element.shadowRoot.querySelector('[name="params.playerHp"]');
    window.shown = [];
    element.addEventListener("change", ({ detail }) => window.shown.push([Number(knob.value), detail]));
  });
  await drag(slider(lab, "params.playerHp"), Array.from({ length: 50 }, (_, step) => 61 + step));
  await ready(lab);
  const shown = await page.evaluate(() => window.shown);
  expect(shown.at(-1)[0]).toBe(110);
  for (const [hp, seen] of shown) expect(seen).toEqual(report("scan", { freshSeeds: 200_000 }, { "params.playerHp": hp }));
});

test("a newer input cancels a long run", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  await seeds(lab).selectOption("1000000");
  await seeds(lab).selectOption("32");
  expect(await lab.evaluate((element) => [element.getAttribute("state"), element.report.seeds])).toEqual(["ready", 32]);
  await expect(lab.locator("progress.work")).toHaveCount(0);
});

test("wasm memory and the DOM are flat over 1,000 changes, and a planted leak shows", async ({ page, embed }) => {
  test.slow();
  // Gaps too small to fill count as used, and they come and go. A leak is 16 bytes a change or more.
  const NOISE_PER_CHANGE = 4;
  await exposeMemory(page);
  const lab = await embed('<ash-lab lab="region"></ash-lab>');
  const lap = Array.from({ length: 100 }, (_, step) => 21 + step);
  const sizes = async () => (await ready(lab)).evaluate((element) => [window.heapInUse(), element.shadowRoot.querySelectorAll("*").length]);
  const growth = async (laps) => {
    const before = await sizes();
    await drag(slider(lab, "params.playerHp"), Array(laps).fill(lap).flat());
    const after = await sizes();
    return { bytesPerChange: (after[0] - before[0]) / (laps * lap.length), nodes: after[1] - before[1] };
  };
  await growth(2);
  const { bytesPerChange, nodes } = await growth(10);
  expect(bytesPerChange).toBeLessThan(NOISE_PER_CHANGE);
  expect(nodes).toBe(0);

  await slider(lab, "params.playerHp").evaluate((input) => input.addEventListener("input", window.leak));
  expect((await growth(3)).bytesPerChange).toBeGreaterThan(NOISE_PER_CHANGE);
});
