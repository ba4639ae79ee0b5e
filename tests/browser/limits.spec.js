import { deflateSync } from "node:zlib";
import { LIMITS, overrides } from "../support/limits.mjs";
import { expect, ready, test, visitAfresh } from "./fixtures.js";

// crates/session/tests/session/page/limits.rs has every limit. These two are the longest address and the largest chart.
for (const { lab, path, inside, past } of LIMITS.filter((limit) => ["script", "boundary.to"].includes(limit.path))) {
  test(`the limit on ${path} holds in a link and in an attribute`, async ({ page, site, embed }) => {
    const ways = [
      (changes) => visitAfresh(page, `${site.url}frame.html#v=1&lab=${lab}&${overrides(changes)}`),
      (changes) => embed(`<ash-lab lab="${lab}" set="${overrides(changes)}"></ash-lab>`, { wait: false }),
    ];
    for (const open of ways) {
      await open(inside);
      await ready(page.locator("ash-lab"));
      await open(past);
      await expect(page.locator("ash-lab").getByRole("alert")).toContainText(/out of range|and needs from|the limit is|too much work/);
      await expect(page.locator("ash-lab .chart").first()).toBeVisible();
    }
  });
}

test("a link is read up to 1 MB once unpacked, and no further", async ({ page, site }) => {
  const open = async (size) => {
    const packed = deflateSync("x0=7".padEnd(size - "#v=1&lab=feedback&".length)).toString("base64url");
    await visitAfresh(page, `${site.url}frame.html#v=1&lab=feedback&z=${packed}`);
  };
  await open(1 << 20);
  await expect(page.locator('[type="text"][name="x0"]')).toHaveValue("7");
  for (const size of [(1 << 20) + 1, 200e6]) {
    await open(size);
    await expect(page.getByRole("alert")).toContainText("larger than 1048576 bytes");
  }
});
