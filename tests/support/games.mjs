// Small random games, the same on every run.
import { spec } from "./wasm.mjs";

export function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  };
}

/** It may use every optional rule. A card that draws costs energy, so none can loop. */
export function anyGame(seed) {
  const from = dice(seed);
  const cards = Array.from({ length: from(2, 4) }, (_, at) => {
    const draw = from(0, 2) === 0 ? from(1, 2) : 0;
    const exhaust = from(0, 4) === 0;
    const effects = { draw, exhaust, energy: exhaust ? from(0, 2) : 0, vulnerable: from(0, 3) === 0 ? from(1, 2) : 0 };
    return { id: `c${at}`, cost: from(draw ? 1 : 0, 2), damage: 3 * from(0, 3), block: from(0, 1) * from(1, 6), ...effects };
  });
  const params = { energyMax: from(1, 3), handSize: from(1, 4), playerHp: from(8, 20), enemyHp: from(10, 35), enemyAttack: from(3, 9), turnLimit: from(2, 5) };
  return spec({
    cards,
    deck: Array.from({ length: from(3, 7) }, () => `c${from(0, cards.length - 1)}`),
    script: Array.from({ length: from(4, 16) }, () => ["p0", "p0", "p1", "p2", "e", "e"][from(0, 5)]),
    params: { ...spec().params, ...params },
    rules: { discardHand: from(0, 1) === 1 },
    enemy: { pattern: Array.from({ length: from(0, 2) }, () => from(0, 2000)), growth: from(0, 1) },
  });
}

/** Strikes, blocks, a heavy hit and sometimes one more kind, where it pays to choose between them. */
export function gameWithBlocks(seed) {
  const from = dice(seed);
  const kinds = [
    [{ cost: 1, damage: from(4, 8) }, from(2, 4)],
    [{ cost: Math.min(1, from(0, 3)), block: from(3, 8) }, from(2, 3)],
    [{ cost: 2, damage: from(8, 16), block: from(0, 1) * from(0, 6), vulnerable: from(0, 1) * from(0, 2) }, from(1, 2)],
    [{ cost: 1, damage: from(0, 5), block: from(0, 4) }, from(0, 2)],
  ];
  const params = { energyMax: from(2, 3), handSize: from(3, 5), playerHp: from(20, 45), enemyAttack: from(7, 14), turnLimit: from(8, 14) };
  return spec({
    cards: kinds.map(([card], at) => ({ id: `c${at}`, ...card })),
    deck: kinds.flatMap(([, copies], at) => Array(copies).fill(`c${at}`)),
    params: { ...spec().params, ...params },
    rules: { discardHand: from(0, 1) === 1 },
    enemy: { pattern: from(0, 1) ? [from(0, 1000), from(1000, 2000)] : [], growth: from(0, 1) * from(0, 2) },
  });
}
