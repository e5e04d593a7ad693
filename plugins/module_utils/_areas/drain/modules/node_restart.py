"""The node_restart module: restarting the kubelet or the machine without depending on the connection."""

from __future__ import annotations

from ...._domain.kubelet_config.cpu_manager import CpuManager
from ...._domain.kubelet_config.manager_files import ManagerFiles
from ...._domain.kubelet_config.memory_manager import STATIC_ADVICE, MemoryManager
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import listed

BOOT_ID = "proc/sys/kernel/random/boot_id"


def restart(run: Run) -> None:
    files = RootFiles(run.params["root"])
    programs = Programs(files)
    target, service, delay = run.params["target"], run.params["service"], run.params["delay"]
    if delay < 1:
        raise NodecareError(f"delay is {delay}. Give at least 1 second, so that this task's reply gets out first.")
    programs.require("systemctl")
    if target == "kubelet" and "=not-found" in programs.run("systemctl", "show", "-p", "LoadState", "--", service):
        raise NodecareError(f"This node has no {service} service. Set service to the unit that runs its kubelet.")
    if target == "kubelet" and (differences := MemoryManager(files).differences()):
        run.refuse(
            "static-memory-manager",
            f"The kubelet would not start again: {listed(differences)} in its memory_manager_state. {STATIC_ADVICE}",
        )
    if target == "kubelet" and (differences := CpuManager(ManagerFiles(files)).differences()):
        run.refuse(
            "cpu-manager-state",
            f"The kubelet would not start again: {listed(differences)} in its cpu_manager_state. "
            "Drain the node and remove that file first.",
        )
    run.result["boot_id"] = files.read(BOOT_ID) or ""
    if run.params["only_in_boot"] not in (None, "", run.result["boot_id"]):
        return
    action = ["restart", "--", service] if target == "kubelet" else ["reboot"]
    if not run.check_mode:
        _hand_to_systemd(programs, action, delay)
    run.record(target, {"state": "running"}, {"state": "restarted"})


def _hand_to_systemd(programs: Programs, action: list[str], delay: int) -> None:
    """A debug pod's connection runs through the kubelet, and its processes end with the pod. systemd's own do not."""
    if programs.find("systemd-run"):
        programs.run("systemd-run", f"--on-active={delay}", "--timer-property=AccuracySec=100ms", "systemctl", *action)
    else:
        programs.run("systemctl", "--no-block", *action)
