// Each limit that a knob can reach: a lab, then changes just inside the bound, changes just past it, and the refusal.
const cards = (count) => Array.from({ length: count }, (_, at) => ({ id: `c${at}`, cost: 1 }));
const repeat = (item, count) => Array(count).fill(item);
const bound = (lab, path, inside, past, code, shared = {}) => ({ lab, path, inside: { ...shared, [path]: inside }, past: { ...shared, [path]: past }, code });

export const LIMITS = [
  bound("scan", "params.playerHp", 1e6, 1e6 + 1, "outOfRange"),
  bound("scan", "cards", [{ id: "a", cost: 0, damage: 1e6 }], [{ id: "a", cost: 0, damage: 1e6 + 1 }], "outOfRange", { deck: ["a"] }),
  bound("scan", "cards", cards(200), cards(201), "wrongLength", { deck: ["c0"] }),
  bound("scan", "deck", repeat("jab", 200), repeat("jab", 201), "wrongLength"),
  bound("scan", "params.turnLimit", 1000, 1001, "outOfRange", { player: "greedy" }),
  bound("scan", "script", repeat("e", 20_000), repeat("e", 20_001), "wrongLength"),
  bound("feedback", "turns", 10_000, 10_001, "outOfRange"),
  bound("delay", "delay.delays", [100], [101], "outOfRange"),
  bound("delay", "delay.history", repeat(1, 128), repeat(1, 129), "wrongLength"),
  bound("scan", "boundary.to", 539, 540, "tooManyCells", { "boundary.full2dColTo": 501 }),
  bound("scan", "freshSeeds", 1e6, 1e6 + 1, "outOfRange"),
  // A job just inside this bound runs for minutes, so tests/native/work.rs finds its exact edge by planning alone.
  bound("scan", "freshSeeds", 74, 1e6, "tooMuchWork", { player: "careful", "params.turnLimit": 1000 }),
];

const text = (value) => (value[0]?.id ? JSON.stringify(value) : String(value));
export const overrides = (changes) => Object.entries(changes).map(([path, value]) => `${path}=${encodeURIComponent(text(value))}`).join("&");
