"""The node_restart module: restarting the kubelet or the machine without depending on the connection."""

from __future__ import annotations

from ..._domain.kubelet_config.cpu_manager import CPU_STATE, CpuManager
from ..._domain.kubelet_config.manager_files import ManagerFiles
from ..._domain.kubelet_config.memory_manager import MEMORY_STATE, RESET_RULE, STATIC_ADVICE, MemoryManager
from ..._host.files import RootFiles
from ..._host.programs import Programs
from ..._model.errors import NodecareError
from ..._model.run import Run
from ..._model.text import listed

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
    run.result["boot_id"] = files.read(BOOT_ID) or ""
    if run.params["only_in_boot"] not in (None, "", run.result["boot_id"]):
        return
    vet_managers(run, files, reboots=target == "machine")
    action = ["restart", "--", service] if target == "kubelet" else ["reboot"]
    if not run.check_mode:
        _hand_to_systemd(programs, action, delay)
    run.record(target, {"state": "running"}, {"state": "restarted"})


def vet_managers(run: Run, files: RootFiles, reboots: bool) -> None:
    """The kubelet does not start if the state file of its memory or CPU manager no longer fits the machine."""
    kubelet = ManagerFiles(files)
    memory = MemoryManager(files, kubelet)
    if not (reboots and kubelet.is_removed_at_boot(MEMORY_STATE)):
        removal = f'Have that file removed at each boot: write "r! {memory.path}" into /{RESET_RULE}.'
        if differences := memory.differences():
            run.refuse(
                "static-memory-manager",
                f"The kubelet would not start again: {listed(differences)} in its memory_manager_state. "
                f"{removal if reboots else STATIC_ADVICE}",
            )
        elif reboots and memory.may_not_survive_a_boot:
            run.refuse(
                "static-memory-manager",
                "The kubelet's memory manager has the Static policy, so it may not start after a reboot, which shifts "
                f"the totals in its memory_manager_state. {removal}",
            )
    if not (reboots and kubelet.is_removed_at_boot(CPU_STATE)) and (differences := CpuManager(kubelet).differences()):
        run.refuse(
            "cpu-manager-state",
            f"The kubelet would not start again: {listed(differences)} in its cpu_manager_state. "
            "Drain the node and remove that file first.",
        )


def _hand_to_systemd(programs: Programs, action: list[str], delay: int) -> None:
    """A debug pod's connection runs through the kubelet, and its processes end with the pod. systemd's own do not."""
    if programs.find("systemd-run"):
        programs.run("systemd-run", f"--on-active={delay}", "--timer-property=AccuracySec=100ms", "systemctl", *action)
    else:
        programs.run("systemctl", "--no-block", *action)
