// How long the largest job that the work limit admits would take, for each player.
import { ashlab, json, spec } from "../tests/support/wasm.mjs";
import { DECKS, race } from "./engine.mjs";

const SEEDS = 1_000_000;
const SIDE = 200;
/** These players solve each cell's fight, which a large plane would be refused for alone. */
const SOLVERS = ["planner", "optimal"];
const SOLVED_SIDE = 20;
const SCRIPT = Array(1000).fill(["p0", "p1", "p2", "p0", "e"]).flat();

/** @param {() => unknown} call @returns {{ code: string, path: string, times: number, allowed: string[] }} */
function refusal(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("expected a refusal");
}

/** How many battles of a spec fit in the limit. A refusal says so, for a plane over a card that is not in the deck. @param {any} game */
function admittedBattles(game) {
  const spare = game.cards.find(({ id }) => !game.deck.includes(id)) ?? { id: "spare", cost: 0 };
  const cards = [...game.cards.filter((card) => card !== spare), spare];
  const side = SOLVERS.includes(game.player) ? SOLVED_SIDE : SIDE;
  const [row, col] = ["cost", "damage"].map((number) => ({ param: `cards.${spare.id}.${number}`, from: 1, to: side }));
  const { code, path, times } = refusal(() => ashlab.win_plane({ ...game, cards }, { row, col, seeds: { from: 1, count: SEEDS } }));
  if (code !== "tooMuchWork") return 0;
  return (side * side * (path === "seeds" ? SEEDS : 1)) / times;
}

/** A fight that is too large to solve ends its job at the first cell. @param {object} game */
function canBePlayed(game) {
  try {
    return Boolean(ashlab.run_spec(game));
  } catch (error) {
    if (error.code === "tooLargeToSolve") return false;
    throw error;
  }
}

/** @param {object} game */
function slowestSeconds(game) {
  const battles = admittedBattles(game);
  if (battles === 0 || !canBePlayed(game)) return 0;
  const count = Math.ceil(battles / 3000);
  const [ms] = race(() => ashlab.observe(game, { seeds: { from: 1, count } }));
  return ((ms / count) * battles) / 1000;
}

/** @returns {string[][]} a row for each player: its name, the time, and its ratio to the script's */
export function workRows() {
  const endless = json("tests/cases/decks/careful-200-kinds.json");
  // One kind makes room for the spare card.
  const lasting = { ...endless, deck: endless.deck.filter((id) => id !== endless.cards.at(-1).id), params: { ...endless.params, turnLimit: 50 } };
  const games = [spec({ "params.enemyHp": 75, "params.enemyAttack": 14 }), ...DECKS.map(([, file]) => json(file)), lasting];
  const players = refusal(() => ashlab.run_spec({ ...spec(), player: "?" })).allowed;
  const slowest = players.map((player) => Math.max(...games.map((game) => slowestSeconds({ script: SCRIPT, ...game, player }))));
  return players.map((player, at) => [`\`${player}\``, `${slowest[at].toFixed(0)} s`, (slowest[at] / slowest[0]).toFixed(1), "≤ 10"]);
}
