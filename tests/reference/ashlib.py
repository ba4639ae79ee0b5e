"""The battle rules (docs/reference/battle-model.md) in plain Python: the CPython speed baseline, and a second oracle."""
import json
import os
import re

HERE = os.path.dirname(os.path.abspath(__file__))
MASK = 0xFFFFFFFF
PLAY = re.compile(r"p([0-9]+)")


def load_spec(path=None):
    with open(path or os.path.join(HERE, "..", "..", "config", "play_spec.json"), encoding="utf-8") as f:
        return json.load(f)


class Mulberry32:
    def __init__(self, seed):
        self.state = seed & MASK

    def next(self):
        t = self.state = (self.state + 0x6D2B79F5) & MASK
        t = ((t ^ (t >> 15)) * (t | 1)) & MASK
        t ^= (t + (t ^ (t >> 7)) * (t | 61)) & MASK
        return t ^ (t >> 14)

    def shuffle(self, pile):
        for i in range(len(pile) - 1, 0, -1):
            j = (self.next() * (i + 1)) >> 32
            pile[i], pile[j] = pile[j], pile[i]


def run_spec(spec, actions=None):
    """Play `actions` (the spec's script when None) and return the final snapshot."""
    p = spec["params"]
    cards = {c["id"]: c for c in spec["cards"]}
    rng = Mulberry32(spec["seed"])
    draw, hand, discard = list(spec["deck"]), [], []

    def refill():
        while len(hand) < p["handSize"] and (draw or discard):
            if not draw:
                draw.extend(discard)
                discard.clear()
                rng.shuffle(draw)
            hand.append(draw.pop())

    player_hp, enemy_hp = p["playerHp"], p["enemyHp"]
    turn, energy, block, dealt, played = 1, p["energyMax"], 0, 0, 0
    rng.shuffle(draw)
    refill()

    for action in spec["script"] if actions is None else actions:
        if enemy_hp == 0 or player_hp == 0:
            break
        if action == "e":
            player_hp = max(0, player_hp - max(0, p["enemyAttack"] - block))
            block = 0
            if player_hp == 0 or turn >= p["turnLimit"]:
                break
            turn += 1
            energy = p["energyMax"]
            refill()
        elif m := PLAY.fullmatch(action):
            i = int(m[1])
            if i >= len(hand) or cards[hand[i]]["cost"] > energy:
                continue
            card = cards[hand[i]]
            discard.append(hand.pop(i))
            energy -= card["cost"]
            damage = min(card["damage"], enemy_hp)
            enemy_hp -= damage
            dealt += damage
            block += card["block"]
            played += 1

    return {"dealt": dealt, "played": played, "turn": turn,
            "playerHp": player_hp, "enemyHp": enemy_hp, "won": enemy_hp == 0}
