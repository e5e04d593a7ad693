"""Forecasting every node of a nearly full cluster, against diagnosing it. Both are whole playbooks, live."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.lab.lab import Lab
from tests.lab.running import Playbook

from . import Row
from ._full_cluster import SIZES, full_cluster, replica_sets
from ._peers import timed_playbook


def _median(lab, playbook):
    runs = [timed_playbook(Playbook(playbook, lab.folder, environment=lab.environment())) for _round in range(3)]
    seconds, _megabytes, played = sorted(runs, key=lambda run: run[0])[1]
    return seconds, played.report


def measure():
    for count, mix in itertools.product((50, 500), SIZES):
        nodes, pods = full_cluster(count, SIZES[mix])
        with Lab() as lab, ThreadPoolExecutor(8) as senders:
            lab.control_plane.stop_controllers()
            list(senders.map(lab.create, [*nodes, *replica_sets(pods), *pods]))
            (diagnosis, _report), (forecast, report) = (_median(lab, name) for name in ("diagnose", "forecast"))
        case, verdicts = f"{count} nodes, 94% full of {mix}", Counter(node["verdict"] for node in report["forecast"])
        figure = f"{forecast:.1f} s, {forecast / diagnosis:.1f}x diagnose"
        yield Row(case, figure, "at most 3x", forecast <= 3 * diagnosis)
        figure = ", ".join(f"{number} {verdict}" for verdict, number in sorted(verdicts.items()))
        yield Row(case, figure, "at most a tenth unknown", 10 * verdicts["unknown"] <= count)
