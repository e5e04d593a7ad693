"""The mount_pressure_facts module."""

from __future__ import annotations

from ...._host.files import RootFiles
from ...._model.errors import NodecareError
from ...._model.run import Run
from ..model.mount_facts import MOUNTS_FACT, read_mounts


def report_mounts(run: Run) -> None:
    if run.params["timeout"] <= 0:
        raise NodecareError(f"timeout is {run.params['timeout']:g}. Give a number of seconds above 0.")
    facts = read_mounts(RootFiles(run.params["root"]), run.params["timeout"])
    if not facts["complete"]:
        run.warn(f"Only {facts['total']:,} mounts were read in time. A table this slow usually holds a deep stack.")
    if facts["unreadable_lines"]:
        run.warn(f"{facts['unreadable_lines']:,} of the lines of {facts['source']} are not mounts, and were left out.")
    run.result["ansible_facts"] = {MOUNTS_FACT: facts}
