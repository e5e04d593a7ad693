"""Which of a run's writes to kill it at: a few, chosen by the seed, or all with NODECARE_KILL_POINTS=all."""

import os
import random

SEED = int(os.environ.get("NODECARE_FAULT_SEED", "1"))
_WANTED = os.environ.get("NODECARE_KILL_POINTS", "2")


def kill_points(name, writes):
    points = range(1, max(writes, 1) + 1)
    if _WANTED == "all":
        return list(points)
    return sorted(random.Random(f"{SEED} {name}").sample(points, min(int(_WANTED), len(points))))
