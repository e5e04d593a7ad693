"""The hugepages_facts and numa_facts modules, whose root may also be a packed capture."""

from __future__ import annotations

import os

from ...._dump.files import READ_ERRORS, walk
from ...._dump.host_captures import HostCaptures
from ...._host.files import HostFiles, RootFiles
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import listed
from ..model.facts import HUGEPAGES_FACT, NUMA_FACT, read_hugepages, read_numa


def report_hugepages(run: Run) -> None:
    run.result["ansible_facts"] = {HUGEPAGES_FACT: read_hugepages(_open(run.params["root"]))}


def report_numa(run: Run) -> None:
    numa = read_numa(_open(run.params["root"]))
    run.result["ansible_facts"] = {NUMA_FACT: numa}
    for state in numa["stale_state"]:
        run.warn(
            f"The kubelet will fail at its next start, as {state['file']} no longer matches the machine: "
            f"{listed(state['differences'])}. Drain the node and remove that file first."
        )


def _open(root: str) -> HostFiles:
    if not os.path.isfile(root) and not os.path.isfile(os.path.join(root, "sysinfo.tgz")):
        return RootFiles(root)

    def broken(name: str, why: object) -> None:
        raise NodecareError(f"Cannot read {name}: {why}. Gather it again.")

    captures = HostCaptures()
    try:
        for file in walk(root, broken):
            if captures.wants(file.path):
                with file.open() as stream:
                    captures.add(file.path, stream)
    except READ_ERRORS as error:
        broken(root, error)
    hosts = captures.by_name()
    if len(hosts) != 1:
        held = f"the files of {listed(sorted(hosts))}" if hosts else "no node's proc and sys"
        raise NodecareError(f"{root} holds {held}. Give one node's sysinfo.tgz, sosreport or root folder.")
    return next(iter(hosts.values()))
