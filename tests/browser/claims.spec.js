// A sentence on the page claims only what was computed. crates/session/tests/session/claims.rs has more cases, without the page.
import { join } from "node:path";
import { ROOT } from "../support/server.mjs";
import { act, box, expect, ready, test } from "./fixtures.js";

const file = (lab) => lab.locator('input[type="file"]');

test("a deck of 20 kinds: the chart states its cut, the weakest is named, and a flip is claimed only once compared", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck"></ash-lab>');
  await file(lab).setInputFiles(join(ROOT, "tests/cases/imports/twenty-kinds.csv"));
  await expect(lab.locator(".toast")).toContainText("Imported");
  await box(lab, "params.enemyHp").fill("278");
  await expect((await ready(lab)).locator(".verdict")).toContainText("The weakest is");
  await expect(lab).toContainText("Cards were judged under this player alone");
  await expect(lab).not.toContainText("No conclusion flips");
  await expect(lab.locator(".figures")).toContainText("The best 6 and worst 6 of 20 cards");
  await act(lab, "recheck").click();
  await expect(lab.locator(".recheck")).toContainText(/(One more.*){20}/);
  await lab.evaluate((element) => element.set("compareCards=true"));
  await expect(await ready(lab)).toContainText("Flips with skill: one more");
});

test("a deck with an unread effect has no win rate until the reader plays without it", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck" set="params.enemyHp=110"></ash-lab>');
  const buffer = Buffer.from("name,copies,cost,damage,poison\nHit,6,1,6,0\nTap,3,1,4,\nVenom,2,1,0,5");
  await file(lab).setInputFiles({ name: "cards.csv", mimeType: "text/csv", buffer });
  await expect(lab.locator(".verdict")).toContainText("No win rate yet");
  await expect(lab.locator(".figure")).toHaveCount(0);
  await expect(lab.locator(".error")).toContainText("Venom (poison)");
  await lab.getByRole("button", { name: "Play without those effects" }).click();
  await expect(lab.locator(".verdict")).toContainText(/The weakest is Tap.*Incomplete, so not ranked: †Venom/);
  await expect(lab.locator(".figures")).toContainText("†Venom");
});

test("a pin compares cards by one measure, when the win rate reaches the top", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="deck" set="params.enemyHp=75"></ash-lab>');
  await act(lab, "pin").click();
  await box(lab, "params.enemyHp").fill("50");
  await expect((await ready(lab)).locator(".comparison")).toContainText("on the same 200 seeds");
  await expect(lab.locator(".comparison")).not.toContainText(/Guard|by win rate/);
});

test("a pin during a run waits for its comparison", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="scan"></ash-lab>');
  const during = await lab.evaluate((element) => {
    element.set("freshSeeds=20000&params.playerHp=70");
    element.shadowRoot.querySelector('[data-act="pin"]').click();
    return [element.getAttribute("state"), element.shadowRoot.textContent.includes("no random numbers")];
  });
  expect(during).toEqual(["busy", false]);
  await expect(lab.locator(".comparison")).toContainText("on the same 20000 seeds");
});

test("a battle played by hand is compared with a pin as one battle", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="battle" set="params.enemyHp=9"></ash-lab>');
  await act(lab, "pin").click();
  await lab.evaluate((element) => element.set("mode=hand&actions=p4,e"));
  await expect(lab.locator(".comparison")).toContainText("Result of this battle: won → still going");
  await expect(lab.locator(".comparison")).not.toContainText("noise");
});

test("the most sensitive knob comes with its measure", async ({ embed }) => {
  const lab = await embed('<ash-lab lab="coupling" set="operatingPoint.value=54&params.enemyAttack=22"></ash-lab>');
  await expect(lab.locator(".verdict")).toContainText(/Hand size, by the number of cells that it moves.*The win rate moves most with Energy/);
});

test("a challenge shows what it asks about, and sets a pin aside", async ({ embed }) => {
  for (const [id, place, shown] of [["scan", ".verdict", "with 78 cells"], ["coupling", ".stage", "Each knob -1"], ["delay", ".verdict", "turn 16"]]) {
    const lab = await embed(`<ash-lab lab="${id}" lessons></ash-lab>`);
    await act(lab, "pin").click();
    await act(lab, "lessons").click();
    await lab.locator('.lesson [data-index="1"]').click();
    await expect((await ready(lab)).locator(place)).toContainText(shown);
    await expect(lab.locator(".figures")).not.toContainText("Pinned");
  }
});
