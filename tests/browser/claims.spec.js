// A sentence on the page claims only what was computed. crates/session/tests/session/claims.rs has more cases, without the page.
import { expect, test } from "./fixtures.js";

const file = (lab) => lab.locator('input[type="file"]');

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
