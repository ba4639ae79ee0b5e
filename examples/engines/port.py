"""ashlab's battle rules (docs/reference/battle-model.md) as a Python engine.

It plays a list of actions, with every optional rule. The players that choose their own cards are not ported.

    ashlab compare builtin examples/engines/port.py
"""

from __future__ import annotations

from typing import Any

MASK = 0xFFFFFFFF
MAX_PLAYS_PER_TURN = 250


class Mulberry32:
    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def next(self) -> int:
        self.state = (self.state + 0x6D2B79F5) & MASK
        t = self.state
        t = ((t ^ (t >> 15)) * (t | 1)) & MASK
        t ^= (t + (t ^ (t >> 7)) * (t | 61)) & MASK
        return t ^ (t >> 14)

    def shuffle(self, pile: list[str]) -> None:
        for i in range(len(pile) - 1, 0, -1):
            j = (self.next() * (i + 1)) >> 32
            pile[i], pile[j] = pile[j], pile[i]


class Battle:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.params = spec["params"]
        self.cards = {card["id"]: card for card in spec["cards"]}
        self.enemy = spec.get("enemy", {})
        self.discards_hand = spec.get("rules", {}).get("discardHand", False)
        self.rng = Mulberry32(spec["seed"])

        self.draw_pile: list[str] = list(spec["deck"])
        self.hand: list[str] = []
        self.discard_pile: list[str] = []
        self.player_hp = self.params["playerHp"]
        self.enemy_hp = self.params["enemyHp"]
        self.vulnerable = 0
        self.turn = 0
        self.played = 0
        self.ending: str | None = None
        self.check_health()

        self.rng.shuffle(self.draw_pile)
        self.start_turn()

    def check_health(self) -> None:
        if self.enemy_hp == 0:
            self.ending = "won"
        elif self.player_hp == 0:
            self.ending = "died"

    def start_turn(self) -> None:
        self.turn += 1
        self.energy = self.params["energyMax"]
        self.block = 0
        self.plays_left = MAX_PLAYS_PER_TURN
        self.draw(self.params["handSize"] - len(self.hand))

    def draw(self, count: int) -> None:
        for _ in range(count):
            if not self.draw_pile:
                if not self.discard_pile:
                    return
                self.draw_pile = self.discard_pile
                self.discard_pile = []
                self.rng.shuffle(self.draw_pile)
            self.hand.append(self.draw_pile.pop())

    def play(self, slot: int) -> None:
        if slot >= len(self.hand) or self.plays_left == 0:
            return
        card = self.cards[self.hand[slot]]
        if card["cost"] > self.energy:
            return
        del self.hand[slot]
        self.played += 1
        self.plays_left -= 1

        damage = card.get("damage", 0)
        if self.vulnerable > 0:
            damage += damage // 2
        self.enemy_hp = max(0, self.enemy_hp - damage)
        self.block += card.get("block", 0)
        self.vulnerable += card.get("vulnerable", 0)
        self.energy += card.get("energy", 0) - card["cost"]
        # The card is discarded last, so it cannot draw itself.
        self.draw(card.get("draw", 0))
        if not card.get("exhaust", False):
            self.discard_pile.append(card["id"])
        self.check_health()

    def enemy_attack(self) -> int:
        pattern = self.enemy.get("pattern") or [1000]
        permille = pattern[(self.turn - 1) % len(pattern)]
        return self.params["enemyAttack"] * permille // 1000 + self.enemy.get("growth", 0) * (self.turn - 1)

    def end_turn(self) -> None:
        unblocked = max(0, self.enemy_attack() - self.block)
        self.player_hp = max(0, self.player_hp - unblocked)
        self.vulnerable = max(0, self.vulnerable - 1)
        if self.discards_hand:
            self.discard_pile += self.hand
            self.hand = []
        if self.player_hp == 0:
            self.ending = "died"
        elif self.turn >= self.params["turnLimit"]:
            self.ending = "turnLimit"
        else:
            self.start_turn()


def run_spec(spec: dict[str, Any], actions: list[str] | None = None) -> dict[str, int | bool | str]:
    """Plays one battle. `pN` plays the card at place N of the hand, and `e` ends the turn."""
    battle = Battle(spec)
    for action in spec["script"] if actions is None else actions:
        if battle.ending:
            break
        if action == "e":
            battle.end_turn()
        else:
            battle.play(int(action[1:]))
    return {
        "won": battle.ending == "won",
        "ending": battle.ending or "outOfActions",
        "dealt": spec["params"]["enemyHp"] - battle.enemy_hp,
        "played": battle.played,
        "turn": battle.turn,
        "playerHp": battle.player_hp,
    }
