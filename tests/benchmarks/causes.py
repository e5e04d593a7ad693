"""Matching lines with 1,000 causes, against trying 166 patterns in turn."""

import re
import time

from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.catalogue import CAUSES, recognise
from ansible_collections.nodecare.core.plugins.module_utils._model.cause import Cause

from tests.generate.causes import entries

from . import faster

_ORDINARY = 'I0105 08:00:{0:02}.{0:06} 2210 reconciler.go:{0}] "Volume detached for volume" pod="team-{0}/app-{0}"'


def _cpu_seconds(match, lines):
    started = time.process_time()
    for line in lines:
        match(line)
    return time.process_time() - started


def measure():
    known = [line for entry in entries() for line in entry.get("matches", ())]
    lines = [*known, *(_ORDINARY.format(number) for number in range(10 * len(known)))]
    in_turn = [re.compile(cause.regex.pattern) for cause in list(CAUSES)[:166]]
    theirs = _cpu_seconds(lambda line: next((one for one in in_turn if one.search(line)), None), lines)
    extra = [
        Cause.of({"id": f"site-{n}", "pattern": rf"widget{n} \S+ has failed", "meaning": "it fails", "advice": "Fix."})
        for n in range(1000 - len(list(CAUSES)))
    ]
    with CAUSES.extended(extra):
        ours = _cpu_seconds(recognise, lines)
    yield faster(f"{len(lines):,} lines, 1,000 causes", ours, "166 patterns in turn", theirs, 1)
