// ashlab's battle rules (docs/reference/battle-model.md) as a JavaScript engine.
//
// It plays a list of actions, with every optional rule. The players that choose their own cards are not ported.
//
//     ashlab compare builtin examples/engines/port.mjs

/**
 * @typedef {{ id: string, cost: number, damage?: number, block?: number, draw?: number, energy?: number,
 *   vulnerable?: number, exhaust?: boolean }} Card
 * @typedef {object} Spec
 * @property {number} seed
 * @property {Record<"energyMax" | "handSize" | "playerHp" | "enemyHp" | "enemyAttack" | "turnLimit", number>} params
 * @property {Card[]} cards
 * @property {string[]} deck
 * @property {string[]} script
 * @property {{ discardHand?: boolean }} [rules]
 * @property {{ pattern?: number[], growth?: number }} [enemy]
 */

const MAX_PLAYS_PER_TURN = 250;

class Mulberry32 {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed >>> 0;
  }

  next() {
    this.state = (this.state + 0x6d2b79f5) >>> 0;
    let t = this.state;
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return (t ^ (t >>> 14)) >>> 0;
  }

  /** @param {Card[]} pile */
  shuffle(pile) {
    for (let i = pile.length - 1; i > 0; i--) {
      const j = Math.floor((this.next() * (i + 1)) / 2 ** 32);
      [pile[i], pile[j]] = [pile[j], pile[i]];
    }
  }
}

class Battle {
  /** @param {Spec} spec */
  constructor(spec) {
    const cards = Object.fromEntries(spec.cards.map((card) => [card.id, card]));
    this.params = spec.params;
    this.enemy = spec.enemy ?? {};
    this.discardsHand = spec.rules?.discardHand ?? false;
    this.rng = new Mulberry32(spec.seed);

    this.drawPile = spec.deck.map((id) => cards[id]);
    /** @type {Card[]} */
    this.hand = [];
    /** @type {Card[]} */
    this.discardPile = [];
    this.playerHp = this.params.playerHp;
    this.enemyHp = this.params.enemyHp;
    this.energy = 0;
    this.block = 0;
    this.vulnerable = 0;
    this.turn = 0;
    this.played = 0;
    this.playsLeft = 0;
    /** @type {"won" | "died" | "turnLimit" | undefined} */
    this.ending = undefined;
    this.checkHealth();

    this.rng.shuffle(this.drawPile);
    this.startTurn();
  }

  checkHealth() {
    if (this.enemyHp === 0) this.ending = "won";
    else if (this.playerHp === 0) this.ending = "died";
  }

  startTurn() {
    this.turn += 1;
    this.energy = this.params.energyMax;
    this.block = 0;
    this.playsLeft = MAX_PLAYS_PER_TURN;
    this.draw(this.params.handSize - this.hand.length);
  }

  /** @param {number} count */
  draw(count) {
    for (let drawn = 0; drawn < count; drawn++) {
      if (this.drawPile.length === 0) {
        this.drawPile = this.discardPile;
        this.discardPile = [];
        this.rng.shuffle(this.drawPile);
      }
      const card = this.drawPile.pop();
      if (!card) return;
      this.hand.push(card);
    }
  }

  /** @param {number} slot */
  play(slot) {
    const card = this.hand[slot];
    if (!card || card.cost > this.energy || this.playsLeft === 0) return;
    this.hand.splice(slot, 1);
    this.played += 1;
    this.playsLeft -= 1;

    let damage = card.damage ?? 0;
    if (this.vulnerable > 0) damage += Math.floor(damage / 2);
    this.enemyHp = Math.max(0, this.enemyHp - damage);
    this.block += card.block ?? 0;
    this.vulnerable += card.vulnerable ?? 0;
    this.energy += (card.energy ?? 0) - card.cost;
    // The card is discarded last, so it cannot draw itself.
    this.draw(card.draw ?? 0);
    if (!card.exhaust) this.discardPile.push(card);
    this.checkHealth();
  }

  enemyAttack() {
    const { pattern = [], growth = 0 } = this.enemy;
    const permille = pattern.length > 0 ? pattern[(this.turn - 1) % pattern.length] : 1000;
    return Math.floor((this.params.enemyAttack * permille) / 1000) + growth * (this.turn - 1);
  }

  endTurn() {
    const unblocked = Math.max(0, this.enemyAttack() - this.block);
    this.playerHp = Math.max(0, this.playerHp - unblocked);
    this.vulnerable = Math.max(0, this.vulnerable - 1);
    if (this.discardsHand) this.discardPile.push(...this.hand.splice(0));
    if (this.playerHp === 0) this.ending = "died";
    else if (this.turn >= this.params.turnLimit) this.ending = "turnLimit";
    else this.startTurn();
  }
}

/**
 * Plays one battle. `pN` plays the card at place N of the hand, and `e` ends the turn.
 * @param {Spec} spec @param {string[] | null} [actions]
 */
export function run_spec(spec, actions) {
  const battle = new Battle(spec);
  for (const action of actions ?? spec.script) {
    if (battle.ending) break;
    if (action === "e") battle.endTurn();
    else battle.play(Number(action.slice(1)));
  }
  return {
    won: battle.ending === "won",
    ending: battle.ending ?? "outOfActions",
    dealt: spec.params.enemyHp - battle.enemyHp,
    played: battle.played,
    turn: battle.turn,
    playerHp: battle.playerHp,
  };
}
