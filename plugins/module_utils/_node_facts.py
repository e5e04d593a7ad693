"""The node_facts module. It runs on nodes, so it takes the areas' readers without their checks."""

from __future__ import annotations

from ._host.facts import gather
from ._host.files import RootFiles
from ._hugepages import facts as hugepages
from ._run import Run
from ._startup import facts as startup

_READERS = {"hugepages": hugepages.READERS, "startup": startup.READERS}


def report_facts(run: Run) -> None:
    readers = (_READERS.get(area, {}) for area in run.params["areas"] or _READERS)
    run.result["ansible_facts"] = gather(RootFiles(run.params["root"]), readers)
