"""Three fights from Slay the Spire as an engine: the Ironclad's starter deck against one monster, at ascension 0.

The rules are those of gamerpuppy/sts_lightspeed (MIT, commit 7476a81). Nothing was checked against the game itself.
No card or move in these fights gives weak, frail, dexterity or artifact, so those rules are left out.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

MAX_HAND = 10


@dataclass
class Fighter:
    hp: int
    strength: int = 0
    block: int = 0
    vulnerable: int = 0

    def attack(self, target: Fighter, base: int) -> None:
        damage = max(0, base + self.strength)
        if target.vulnerable > 0:
            damage = damage * 3 // 2
        blocked = min(damage, target.block)
        target.block -= blocked
        target.hp = max(0, target.hp - (damage - blocked))


class Monster(Fighter):
    HP_RANGE: tuple[int, int]

    def __init__(self, params: dict[str, int], rng: Random) -> None:
        super().__init__(hp=max(1, rng.randint(*self.HP_RANGE) + params["enemyExtraHp"]), strength=params["enemyStrength"])
        self.rng = rng
        self.moves: list[str] = []

    def take_turn(self, fight: Fight) -> None:
        self.block = 0
        move = self.choose_move()
        self.moves.append(move)
        self.act(move, fight)

    def pick(self, **weights: float) -> str:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def choose_move(self) -> str:
        raise NotImplementedError

    def act(self, move: str, fight: Fight) -> None:
        raise NotImplementedError

    def on_skill_played(self) -> None:
        pass


class Cultist(Monster):
    HP_RANGE = (48, 54)

    def choose_move(self) -> str:
        return "dark_strike" if self.moves else "incantation"

    def act(self, move: str, fight: Fight) -> None:
        if move == "dark_strike":
            self.attack(fight.player, 6)
            # Ritual, which skips the round in which it was gained.
            self.strength += 3


class JawWorm(Monster):
    HP_RANGE = (40, 44)

    def choose_move(self) -> str:
        if not self.moves:
            return "chomp"
        if self.moves[-1] == "chomp":
            return self.pick(thrash=0.409375, bellow=0.590625)
        if self.moves[-1] == "bellow":
            return self.pick(chomp=0.4372, thrash=0.5628)
        if self.moves[-2:] == ["thrash", "thrash"]:
            return self.pick(chomp=0.3571, bellow=0.6429)
        return self.pick(chomp=0.25, thrash=0.30, bellow=0.45)

    def act(self, move: str, fight: Fight) -> None:
        if move == "chomp":
            self.attack(fight.player, 11)
        elif move == "thrash":
            self.attack(fight.player, 7)
            self.block += 5
        else:
            self.strength += 3
            self.block += 6


class GremlinNob(Monster):
    HP_RANGE = (82, 86)

    def choose_move(self) -> str:
        if not self.moves:
            return "bellow"
        if self.moves[-2:] == ["rush", "rush"]:
            return "skull_bash"
        return self.pick(skull_bash=0.33, rush=0.67)

    def act(self, move: str, fight: Fight) -> None:
        if move == "rush":
            self.attack(fight.player, 14)
        elif move == "skull_bash":
            self.attack(fight.player, 6)
            fight.make_player_vulnerable(2)

    def on_skill_played(self) -> None:
        if self.moves:
            self.strength += 2


MONSTERS = {"cultist": Cultist, "jawWorm": JawWorm, "gremlinNob": GremlinNob}


@dataclass(frozen=True)
class Card:
    cost: int
    is_skill: bool = False
    damage: int = 0
    block: int = 0
    vulnerable: int = 0


def starter_deck(params: dict[str, int]) -> list[Card]:
    strike = Card(cost=1, damage=params["strikeDamage"])
    defend = Card(cost=1, is_skill=True, block=params["defendBlock"])
    bash = Card(cost=2, damage=params["bashDamage"], vulnerable=params["bashVulnerable"])
    return [strike] * params["strikes"] + [defend] * params["defends"] + [bash]


class Fight:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.params = spec["params"]
        # The monster has its own generator, so that a change to the deck leaves its health and moves as they were.
        self.rng = Random(2 * spec["seed"])
        self.monster = MONSTERS[spec["monster"]](self.params, Random(2 * spec["seed"] + 1))
        self.player = Fighter(hp=self.params["playerHp"])
        self.is_newly_vulnerable = False
        self.draw_pile: list[Card] = []
        self.hand: list[Card] = []
        self.discard_pile = starter_deck(self.params)
        self.energy = 0
        self.turn = 0
        self.played = 0

    def make_player_vulnerable(self, turns: int) -> None:
        self.is_newly_vulnerable = self.player.vulnerable == 0
        self.player.vulnerable += turns

    def start_turn(self) -> None:
        self.turn += 1
        self.player.block = 0
        self.energy = self.params["energy"]
        while len(self.hand) < min(self.params["draw"], MAX_HAND) and (self.draw_pile or self.discard_pile):
            if not self.draw_pile:
                self.draw_pile = self.discard_pile
                self.discard_pile = []
                self.rng.shuffle(self.draw_pile)
            self.hand.append(self.draw_pile.pop())

    def play_hand(self) -> None:
        """Plays the affordable card with the most printed damage, until none is affordable."""
        for card in sorted(self.hand, key=lambda card: -card.damage):
            if card.cost <= self.energy and self.monster.hp > 0:
                self.play(card)
        self.discard_pile += self.hand
        self.hand = []

    def play(self, card: Card) -> None:
        self.energy -= card.cost
        self.played += 1
        if card.is_skill:
            self.player.block += max(0, card.block)
            self.monster.on_skill_played()
        else:
            self.player.attack(self.monster, card.damage)
            self.monster.vulnerable += card.vulnerable

    def end_round(self) -> None:
        self.monster.vulnerable = max(0, self.monster.vulnerable - 1)
        if not self.is_newly_vulnerable:
            self.player.vulnerable = max(0, self.player.vulnerable - 1)
        self.is_newly_vulnerable = False


def run_spec(spec: dict[str, Any], actions: list[str] | None = None) -> dict[str, int | bool]:
    """Plays one fight. The player chooses its own cards, so `actions` is not read."""
    params = spec["params"]
    fight = Fight(spec)
    while fight.player.hp > 0 and fight.turn < params["turnLimit"]:
        fight.start_turn()
        fight.play_hand()
        if fight.monster.hp == 0:
            break
        fight.monster.take_turn(fight)
        fight.end_round()

    won = fight.monster.hp == 0
    healed = params["relicHeal"] if won else 0
    return {
        "won": won,
        "turn": fight.turn,
        "played": fight.played,
        "hpLost": params["playerHp"] - fight.player.hp,
        "playerHp": min(params["playerHp"], fight.player.hp + healed),
    }
