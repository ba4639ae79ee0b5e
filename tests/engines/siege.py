"""An engine that shares no rule and no key with ashlab's own. Run by itself, it is a brute-force loop over a plane."""

import csv  # noqa: F401
import json
import os  # noqa: F401
import random
import sys
import xml.etree.ElementTree  # noqa: F401


def run_spec(spec, actions):
    assert actions is None
    rng = random.Random(spec["seed"])
    castle = spec["castle"]
    arrows = 0
    # The order of the keys matters, and the spec is changed on the way.
    for name, wave in spec["waves"].items():
        raiders = wave["raiders"]
        for _ in range(spec["turns"]):
            shots = sum(rng.random() < spec["aim"] for _ in range(spec["params"]["archers"]))
            arrows += min(shots, raiders)
            raiders = max(0, raiders - shots)
            castle["walls"][0] -= raiders
        if castle["walls"][0] <= 0:
            return {"won": False, "wall": castle["walls"][0], "arrows": arrows, "fellTo": name, "share": 0.5}
    return {"won": True, "wall": castle["walls"][0], "arrows": arrows, "share": 0.5}


def measure(text, seeds, archers, wall):
    results = []
    for seed in seeds:
        spec = json.loads(text)
        spec["seed"] = seed
        spec["params"]["archers"] = archers
        spec["castle"]["walls"][0] = wall
        results.append(run_spec(spec, None))
    return {
        "winPermille": 1000 * sum(result["won"] for result in results) // len(results),
        "arrows": sum(result["arrows"] for result in results),
        "wall": sum(result["wall"] for result in results),
    }


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        text = file.read()
    seeds = range(1, 21)
    print(json.dumps([[measure(text, seeds, archers, wall) for wall in range(20, 61)] for archers in range(3, 9)]))
