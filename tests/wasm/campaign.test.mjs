// `campaign` against its oracle, which is given the engine's single battles and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as oracle from "../reference/campaign.mjs";
import { ashlab, json, shaped, spec } from "../support/wasm.mjs";

const fight = (battle) => ashlab.run_spec(battle);

function randomCase(number) {
  let draws = 0;
  const below = (count) => oracle.fightSeed(number, ++draws) % count;
  const pick = (items) => items[below(items.length)];
  const sometimes = (most) => pick([0, below(most), below(most), below(most)]);
  const rarely = (value) => (below(12) ? 0 : value);
  const rich = number % 2 === 0;
  const cards = Array.from({ length: 1 + below(6) }, (_, at) => ({
    id: pick(["c", "a.b", "卡", "1"]) + at,
    ...{ cost: below(3), damage: below(16), block: sometimes(8) },
    ...(rich && { draw: below(2), vulnerable: below(2), exhaust: below(6) === 0, cost: 1 + below(2) }),
  }));
  const id = () => pick(cards).id;
  const params = { energyMax: 1 + below(4), handSize: 1 + below(6), playerHp: below(80), enemyHp: below(70), enemyAttack: below(14), turnLimit: 1 + below(12), rewardGold: below(40), punishHp: below(20) };
  const ware = () => pick([{ add: id() }, { remove: id() }, { raise: `cards.${id()}.${pick(["damage", "block", "vulnerable"])}`, by: below(9) - 3 }, { raise: pick(Object.keys(params)) }, { raise: pick(["playerHp", "enemyHp", "rewardGold"]), by: below(41) - 20 + rarely(900_000) }]);
  return {
    game: spec({ params, cards, deck: Array.from({ length: below(18) }, id), player: pick(["script", "random", "greedy", "greedy", "careful"]) }),
    rules: {
      ...{ fights: 1 + below(14), headStart: below(80) + rarely(5000), startGold: sometimes(150) + rarely(999_990_000) },
      ...{ loot: sometimes(2000), interest: sometimes(300) + rarely(990_000), enemyGrowth: sometimes(8), catchUp: sometimes(400), tax: sometimes(300), delay: sometimes(5) },
      shop: Array.from({ length: sometimes(6) }, () => ({ price: 1 + below(40), ...ware() })),
    },
    seeds: Array.from({ length: 1 + below(4) }, () => below(2 ** 32) - 2 ** 31),
  };
}

test("the known answers hold", () => {
  for (const { name, params, config, report } of json("tests/cases/campaign.json").cases) {
    const game = spec({ player: "greedy", params: { ...spec().params, ...params } });
    assert.deepEqual(shaped(ashlab.campaign(game, config), report), report, name);
  }
});

test("random rules and decks give the oracle's sums", () => {
  const seen = { mixed: 0, overtaken: 0, capped: 0, noGain: 0 };
  for (let number = 0; number < 400; number++) {
    const { game, rules, seeds } = randomCase(number);
    const expected = oracle.campaign(fight, game, rules, seeds);
    assert.deepEqual(shaped(ashlab.campaign(game, { ...rules, seeds }), expected), expected, `case ${number}`);

    const { sums } = ashlab.observe({ ...game, campaign: rules }, { seeds });
    assert.deepEqual([sums.worth, sums.fightsWon], [expected.worthSums.at(-1), expected.wins.reduce((sum, wins) => sum + wins)], `case ${number}, as a system`);
    seen.mixed += expected.wins.some((wins) => wins > 0) && expected.wins.some((wins) => wins < seeds.length);
    seen.overtaken += expected.gapSums.some((gap) => gap < 0);
    seen.capped += expected.worthSums.at(-1) === 1e9 * seeds.length;
    seen.noGain += expected.gainPermille === null;
  }
  assert.ok(Object.values(seen).every((count) => count >= 3), JSON.stringify(seen));
});

test("each cell of a map is the oracle's campaign at its values", () => {
  const { config, params } = json("tests/cases/campaign.json").cases[3];
  const game = spec({ player: "greedy", params: { ...spec().params, ...params } });
  const seeds = [1, 2, 3];
  const axes = { row: { param: "shop[0].price", from: 6, to: 12, step: 6 }, col: { param: "tax", from: 0, to: 200, step: 100 } };
  const gain = (price, tax) => oracle.campaign(fight, game, { ...config, tax, shop: config.shop.with(0, { ...config.shop[0], price }) }, seeds).gainPermille;
  assert.deepEqual(ashlab.campaign(game, { ...config, seeds, map: axes }).map.gains, [6, 12].map((price) => [0, 100, 200].map((tax) => gain(price, tax))));
});
