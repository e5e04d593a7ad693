"""The run_host module: the last checks on a host, before anything is done to it."""

from __future__ import annotations

from ..._domain.campaigns.identity import ExpectedMachine
from ..._host.files import RootFiles
from ..._model.run import Run
from ..._model.text import duration, listed
from ..._model.waiting import Waiter
from .node_restart import BOOT_ID, vet_managers

_LOOK_EVERY_SECONDS = 0.5


def vet_host(run: Run) -> None:
    files = RootFiles(run.params["root"])
    run.result["boot_id"] = boot_id = files.read(BOOT_ID) or ""
    if run.params["machine"]:
        machine = ExpectedMachine(**run.params["machine"])
        if why := machine.why_not(boot_id, files.read("etc/machine-id") or ""):
            run.refuse(
                "wrong-machine",
                f"This host is not the machine of the Node {machine.node}: {why}. Correct its address in the "
                "inventory. If it has only just rebooted, run again when its kubelet has reported.",
            )
    if run.params["reboots"]:
        vet_managers(run, files, reboots=True)
    if run.params["earlier_work"] and not run.overrides("task-may-run"):
        _outwait(run, f"NODECARE_WORK={run.params['earlier_work']}")


def _outwait(run: Run, mark: str) -> None:
    Waiter(run.params["timeout"], every=_LOOK_EVERY_SECONDS).until(lambda: not _processes_with(mark))
    if running := _processes_with(mark):
        run.refuse(
            "task-may-run",
            f"After {duration(run.params['timeout'])}, a task of an earlier run still runs here: {listed(running)}. "
            "Let it end, or end it.",
        )


def _processes_with(mark: str) -> list[str]:
    """Only root can read another user's environment. But Ansible sets it on a shell's command line, which all can."""
    files = RootFiles("/")
    return [
        f"process {pid} ({files.read(f'proc/{pid}/comm')})"
        for pid in filter(str.isdecimal, files.names_in("proc"))
        if any(mark in (files.read(f"proc/{pid}/{part}") or "") for part in ("cmdline", "environ"))
    ]
