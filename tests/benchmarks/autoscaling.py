"""That reading the autoscaler's log and status, and judging its groups, take time in proportion to their size."""

import io
import tempfile
import time
import timeit
from pathlib import Path

from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model.log import parse_log
from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model.status import parse_status

from tests.lab import machines, objects
from tests.lab.dumps import diagnose_dump, save_list
from tests.lab.standins.autoscaling import status_text, status_yaml

from . import Row

_ENTRY = "E0629 05:58:58.268468 1 a.go:62] Error while checking node group size ns/c: group size not found "


def _log(unit):
    return lambda count, folder: lambda text=unit * count: parse_log(io.StringIO(text))


def _status(write):
    def prepare(count, folder):
        text = write("2026-03-02 12:00:00 +0000 UTC", {f"set-{number}": {} for number in range(count)})
        return lambda: parse_status({"data": {"status": text}})

    return prepare


def _sets(count, folder):
    found = [machines.cluster_autoscaler(resourceLimits={"maxNodesTotal": 5000, "cores": {"min": 0, "max": 99999}})]
    requests = {"containers": [{"name": "main", "resources": {"requests": {"cpu": "50m", "memory": "64Mi"}}}]}
    for name in (f"set-{number}" for number in range(count)):
        found += [machines.machine_set(name, 5, annotations=machines.owned_by(name, 1, 8))]
        found += [machines.machine_autoscaler(name, name, 1, 8)]
        for number in range(5):
            found += [machines.machine(name, number), machines.node_of(name, number)]
            found += [objects.pod(f"{name}-{number}-{n}", f"{name}-{number}", spec=requests) for n in range(20)]
    save_list(folder, found)
    return lambda: diagnose_dump(folder, "autoscaling")


_CASES = (
    ("log entries on one line", _log(_ENTRY), 20_000),
    ("log lines that nearly match", _log("Node " * 200 + "\n"), 500),
    ("groups in a text status", _status(status_text), 5000),
    # A small document is parsed in one piece, at a third of the cost for each group. Both sizes must be past that.
    ("groups in a YAML status", _status(status_yaml), 5000),
    ("sets of 5 nodes and 100 pods, from a dump", _sets, 50),
)


def _seconds(prepare, count):
    with tempfile.TemporaryDirectory() as folder:
        work = prepare(count, Path(folder))
        # The small cases take milliseconds, so one pause would decide the ratio.
        return min(timeit.repeat(work, setup="gc.enable()", timer=time.process_time, number=1, repeat=3))


def measure():
    for case, prepare, count in _CASES:
        small, large = _seconds(prepare, count), _seconds(prepare, 10 * count)
        measured = f"{large:.2f} s, {large / small:.1f}x the time for a tenth"
        yield Row(f"{10 * count:,} {case}", measured, "at most 20x", large / small <= 20)
