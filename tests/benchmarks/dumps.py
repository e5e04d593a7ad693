"""Diagnosing a must-gather, against PyYAML's C loader merely parsing one copy of its pods. All times are CPU time."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump import fast_yaml

from tests.lab.running import CHECKOUT, run_module

from . import Row, faster
from ._must_gather import write_must_gather

SMALL, LARGE = 3_000, 30_000


def measure():
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary)
        write_must_gather(top / "tiny", 50)
        lists = write_must_gather(top / "small", SMALL)
        megabytes = sum(path.stat().st_size for path in (top / "small").rglob("*.yaml")) / 10**6
        subprocess.run(["tar", "czf", packed := top / "small.tar.gz", "-C", top, "small"], check=True)
        case, times, peer = f"{SMALL:,} pods, {megabytes:.0f} MB", {"a folder": [], "a .tar.gz": []}, 0
        # In turns, so that a change in the machine's load reaches both sides.
        for turn in range(3):
            times["a folder"].append(_diagnosed(top, top / "small", SMALL)[0])
            times["a .tar.gz"].append(_diagnosed(top, packed, SMALL)[0])
            peer += _time_pyyaml(lists[turn::3])
        medians = {form: sorted(runs)[1] for form, runs in times.items()}
        for form, seconds in medians.items():
            yield faster(f"{case}, as {form}", seconds, "PyYAML", peer, 10)
        seconds, _megabytes = _diagnosed(top, top / "small", SMALL, "without rapidyaml")
        yield Row(f"{case}, without rapidyaml", f"{seconds:.1f} s: {peer / seconds:.1f}x")

        lists = write_must_gather(top / "large", LARGE)
        _join(lists, top / "one-list.yaml")
        for form, path in (("a folder", top / "large"), ("one List", top / "one-list.yaml")):
            seconds, megabytes = _diagnosed(top, path, LARGE)
            case, growth = f"{LARGE:,} pods, as {form}", seconds / medians["a folder"]
            yield Row(case, f"{seconds:.1f} s, {growth:.1f}x the time for a tenth", "at most 12x", growth <= 12)
            yield Row(case, f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300)


def _time_pyyaml(paths):
    began = time.process_time()
    for path in paths:
        yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return time.process_time() - began


def _join(lists, path):
    with open(path, "w") as joined:
        joined.write("apiVersion: v1\nitems:\n")
        joined.writelines(one.read_text().partition("items:\n")[2].removesuffix("kind: PodList\n") for one in lists)
        joined.write("kind: List\n")


def _diagnosed(top, path, pods, *mode):
    """(seconds, megabytes), in a process of its own."""
    output = subprocess.check_output([sys.executable, "-m", __name__, top / "tiny", path, *mode], cwd=CHECKOUT)
    seconds, megabytes, result = json.loads(output)
    assert result["cluster"]["dump"]["objects"]["Pod"] == pods and not result["cluster"]["dump"]["overruled"]
    return seconds, megabytes


if __name__ == "__main__":
    if sys.argv[3:]:
        fast_yaml.HAS_RAPIDYAML = False
    run_module("diagnosis_info", must_gather=sys.argv[1])  # Loads the code.
    start = time.process_time()
    diagnosis = run_module("diagnosis_info", must_gather=sys.argv[2])
    print(
        json.dumps([time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, diagnosis])
    )
