"""Times the 61 x 29 plane at 32 seeds in CPython, copying the spec for each battle as the book does."""

import copy
import json
import platform
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "reference"))
import ashlib


def wins(spec: dict, enemy_hp: int, enemy_attack: int) -> int:
    count = 0
    for seed in range(1, 33):
        game = copy.deepcopy(spec)
        game["seed"] = seed
        game["params"].update(enemyHp=enemy_hp, enemyAttack=enemy_attack)
        count += ashlib.run_spec(game)["won"]
    return count


spec = ashlib.load_spec()
start = time.perf_counter()
plane = [[wins(spec, hp, attack) for attack in range(2, 31)] for hp in range(40, 101)]
ms = 1000 * (time.perf_counter() - start)
print(json.dumps({"ms": ms, "wins": plane, "version": platform.python_version()}))
