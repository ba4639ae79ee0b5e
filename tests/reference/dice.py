"""Ten dice problems, each as a formula and as icepool solves it.

    pip install icepool==2.1.3
    python3 tests/reference/dice.py > tests/cases/dice.json

With the argument `duel`, it solves only the duel, and prints the odds and the processor seconds taken.
"""

import json
import sys
import time

import icepool
from icepool import Die, d

DUEL = """turns 30
stock a = 60
stock b = 60
let left = b - roll(1, 8)
next b = max(0, left)
next a = if(left > 0, max(0, a - roll(1, 8)), a)
win when b == 0
lose when a == 0"""


def duel():
    """The first fighter's health at the end, and the second's."""

    def strike(a, b, hit):
        return (a, max(0, b - hit)) if a > 0 and b > 0 else (a, b)

    def answer(a, b, hit):
        return (max(0, a - hit), b) if a > 0 and b > 0 else (a, b)

    states = Die([(60, 60)])
    for _ in range(30):
        states = states.map(strike, d(8), star=True).map(answer, d(8), star=True)
    return states


def pity():
    def pull(pulls, done):
        if done:
            return pulls, done
        odds = min(1000, 6 + 60 * max(0, pulls + 1 - 73))
        return Die({(pulls + 1, True): odds, (pulls + 1, False): 1000 - odds})

    return Die([(0, False)]).map(pull, star=True, repeat=90).marginals[0]


def risk():
    def losses(attack, defence):
        return sum(a <= b for a, b in zip(attack[::-1], defence[::-1]))

    return icepool.map(losses, d(6).pool(3).expand(), d(6).pool(2).expand())


def once(lines):
    return "turns 1\nstock x = 0\n" + lines


def lets(names, die):
    return "".join(f"let {name} = {die}\n" for name in names)


# Each gives the distribution of the last value of the formula's first stock.
PROBLEMS = [
    ("Twenty d6", once("next x = " + " + ".join(["roll(1, 6)"] * 20)), lambda: 20 @ d(6)),
    (
        "Four d6, the lowest dropped",
        once(lets("abcd", "roll(1, 6)") + "next x = a + b + c + d - min(a, b, c, d)"),
        lambda: d(6).highest(4, 3),
    ),
    (
        "An attack with advantage, and double dice on a 20",
        once(
            "let hit = max(roll(1, 20), roll(1, 20))\n"
            "next x = if(hit + 5 >= 15, roll(1, 8) + 3 + if(hit == 20, roll(1, 8), 0), 0)"
        ),
        lambda: d(20).highest(2, 1).map(lambda hit: 2 @ d(8) + 3 if hit == 20 else d(8) + 3 if hit >= 10 else 0),
    ),
    (
        "An exploding d6, rolled at most ten times",
        "turns 10\nstock x = 0\nlet die = roll(1, 6)\nnext x = x + die\nwin when die < 6",
        lambda: d(6).explode(depth=9),
    ),
    (
        "Successes among twelve d10, where a 1 cancels one",
        "turns 12\nstock x = 0\nlet die = roll(1, 10)\nnext x = x + (die >= 8) - (die == 1)",
        lambda: 12 @ d(10).map(lambda die: (die >= 8) - (die == 1)),
    ),
    (
        "The attacker's losses in Risk, three dice against two",
        once(
            lets("abcef", "roll(1, 6)") + "let second = a + b + c - max(a, b, c) - min(a, b, c)\n"
            "next x = (max(a, b, c) <= max(e, f)) + (second <= min(e, f))"
        ),
        risk,
    ),
    (
        "A fireball of 8d6, halved on a save of 11 in 20",
        once("next x = floor((" + " + ".join(["roll(1, 6)"] * 8) + ") * if(chance(11, 20), 0.5, 1))"),
        lambda: icepool.map(lambda damage, save: damage // 2 if save <= 11 else damage, 8 @ d(6), d(20)),
    ),
    (
        "A d6 of drops from a weighted table",
        (
            "turns 6\nstock x = 0\nstock left = roll(1, 6)\nlist drops = 0, 10, 250\n"
            "next x = x + drops[pick(70, 25, 5)]\nnext left = left - 1\nwin when left == 0"
        ),
        lambda: d(6) @ Die({0: 70, 10: 25, 250: 5}),
    ),
    (
        "Pulls until a pity counter pays",
        "turns 90\nstock x = 0\nnext x = turn\nwin when chance(6 + 60 * max(0, turn - 73))",
        pity,
    ),
    ("The first fighter's health after a duel", DUEL, lambda: duel().marginals[0]),
]


def main():
    if sys.argv[1:] == ["duel"]:
        start = time.process_time()
        wins = float(duel().marginals[1].probability(0))
        seconds = time.process_time() - start
        print(json.dumps({"wins": wins, "seconds": seconds, "formula": DUEL, "version": icepool.__version__}))
        return
    cases = []
    for name, formula, solve in PROBLEMS:
        die = solve()
        odds = [[int(value), float(die.probability(value))] for value in die if die[value]]
        cases.append(json.dumps({"name": name, "formula": formula, "odds": odds}))
    print("[\n" + ",\n".join(cases) + "\n]")


if __name__ == "__main__":
    main()
