"""Forecasts against `kubectl drain`. NODECARE_FORECAST_SEEDS, such as 300-599, chooses other clusters."""

import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.lab.blind_drains import VERDICTS, lab_for_drains, trial

from . import Row

_LABS = 6  # Each mostly waits.


def _trials(seeds):
    with lab_for_drains() as lab:
        trials = []
        for seed in seeds:
            trials.append(one := trial(lab, seed))
            if one.is_wrongly_safe or one.is_a_false_refusal or one.is_misnamed:
                print(one, file=sys.stderr, flush=True)
        return trials


def measure():
    first, last = map(int, os.environ.get("NODECARE_FORECAST_SEEDS", "0-299").split("-"))
    with ProcessPoolExecutor(_LABS) as labs:
        shares = labs.map(_trials, [range(first + number, last + 1, _LABS) for number in range(_LABS)])
        trials = [one for share in shares for one in share]
    case = f"{len(trials)} clusters"
    for verdict in VERDICTS:
        truths = Counter(one.truth for one in trials if one.verdict == verdict)
        yield Row(f"forecast {verdict}", ", ".join(f"{count} {truth}" for truth, count in sorted(truths.items())))
    wrong, refusals = sum(one.is_wrongly_safe for one in trials), [one for one in trials if one.refuses]
    false = sum(one.is_a_false_refusal for one in refusals)
    decided = (len(refusals) + sum(one.verdict == "safe" for one in trials)) / len(trials)
    yield Row(case, f"{wrong} wrongly safe", "none", not wrong)
    yield Row(case, f"{false} of {len(refusals)} refusals false", "under 2%", false < 0.02 * len(refusals))
    yield Row(case, f"{sum(one.is_misnamed for one in trials)} refusals mix up outage and blocked")
    yield Row(case, f"{decided:.0%} decided", "at least 85%", decided >= 0.85)
