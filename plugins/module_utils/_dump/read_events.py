"""Which Events a collection keeps. The API server can only list them all, and most are about applications."""

from __future__ import annotations

from collections.abc import Iterable

from .._kube.objects import holds, is_terminating, name_of, namespace_of
from .._kube.pods import is_daemon, runs_a_vm
from .._model.data import Json, dig

_OF_NODES = (
    *("Node", "Machine", "MachineSet", "MachineDeployment", "MachinePool", "MachineAutoscaler", "NodeClaim"),
    *("DaemonSet", "VirtualMachineInstance", "VirtualMachineInstanceMigration"),
)
_REPORTERS = ("kubelet", "default-scheduler", "attachdetach-controller", "cluster-autoscaler")


class ReadEvents:
    def __init__(self, pods: Iterable[Json] | None) -> None:
        """`pods` is None where they could not be listed."""
        self._troubled = None if pods is None else {_key(pod) for pod in pods if _is_troubled(pod)}

    def holds(self, event: Json, asked_by_reason: bool) -> bool:
        about, reporter = event.get("involvedObject") or {}, dig(event, "source", "component")
        if asked_by_reason or about.get("kind") in _OF_NODES or reporter == "cluster-autoscaler":
            return True
        if about.get("kind") != "Pod":
            return False
        if self._troubled is None:
            return reporter in _REPORTERS
        return (about.get("namespace"), about.get("name")) in self._troubled


def _key(pod: Json) -> tuple[str, str]:
    return namespace_of(pod), name_of(pod)


def _is_troubled(pod: Json) -> bool:
    """An application that runs and fails its probes is out of scope, and its Events quote its own output."""
    if is_terminating(pod) or dig(pod, "status", "phase", default="Pending") in ("Pending", "Failed"):
        return True
    return not holds(pod, "Ready") and (is_daemon(pod) or runs_a_vm(pod))
