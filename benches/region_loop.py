"""Plays every battle of the 15.2 region report in one plain loop.

It copies the whole spec for each battle, as the book's scripts do, or with `--shallow` only the parts that change.
"""

import copy
import json
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "examples" / "engines"))
from port import run_spec

spec = json.loads((ROOT / "config" / "play_spec.json").read_text(encoding="utf-8"))
config = json.loads((ROOT / "config" / "gd_play_15_2_region.json").read_text(encoding="utf-8"))
is_shallow = "--shallow" in sys.argv
row = config["grid"]["row"]
col = config["grid"]["col"]

endings = dict.fromkeys(["died", "outOfActions", "turnLimit", "won"], 0)
for row_value in range(row["from"], row["to"] + 1, row["step"]):
    # The report refines each row's edges to one unit.
    for col_value in range(col["from"], col["to"] + 1):
        for strategy in config["strategies"]:
            actions = ([f"p{strategy['handIndex']}"] * config["slotsPerTurn"] + ["e"]) * config["turns"]
            for seed in config["seedPool"]:
                game = {**spec, "params": dict(spec["params"])} if is_shallow else copy.deepcopy(spec)
                game["seed"] = seed
                game["params"].update({row["param"]: row_value, col["param"]: col_value})
                endings[run_spec(game, actions)["ending"]] += 1
print(json.dumps(endings))
