"""What a run costs before it does any work, and a real must-gather against merely unpacking it."""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from tests.lab.objects import node
from tests.lab.running import Playbook

from . import Row
from ._peers import timed, timed_playbook

ROUNDS = 7


def diagnosis_seconds(folder, dump):
    seconds, _megabytes, played = timed_playbook(Playbook("diagnose", folder, variables={"nodecare_must_gather": dump}))
    assert played.report["cluster"]["nodes"]
    return seconds


def in_turns(*timers):
    return map(statistics.median, zip(*([timer() for timer in timers] for _round in range(ROUNDS))))


def tiny_dump(folder):
    (dump := folder / "tiny.json").write_text(json.dumps(node("a")))
    ours, empty = in_turns(
        lambda: diagnosis_seconds(folder, dump),
        lambda: timed_playbook(Playbook([{"ansible.builtin.meta": "noop"}], folder))[0],
    )
    figure = f"{ours:.2f} s, {ours / empty:.2f}x an empty playbook ({empty:.2f} s)"
    return Row("a dump of one node", figure, "at most 1.5x", ours <= 1.5 * empty)


def real_must_gather(folder, archive):
    def unpacking_seconds():
        with tempfile.TemporaryDirectory() as place:
            return timed(lambda: subprocess.run(["tar", "xf", archive, "-C", place], check=True))[0]

    ours, tar = in_turns(lambda: diagnosis_seconds(folder, archive), unpacking_seconds)
    return Row(f"the must-gather {archive.name}", f"{ours:.2f} s, {ours / tar:.1f}x unpacking it ({tar:.2f} s)")


def measure():
    with tempfile.TemporaryDirectory() as folder:
        yield tiny_dump(Path(folder))
        if upstream := os.environ.get("NODECARE_UPSTREAM_DATA"):
            for archive in sorted(Path(upstream, "clusters/whole").glob("*.tar.*")):
                yield real_must_gather(Path(folder), archive)
        else:
            yield Row("real must-gathers", "not measured: NODECARE_UPSTREAM_DATA is not set")
