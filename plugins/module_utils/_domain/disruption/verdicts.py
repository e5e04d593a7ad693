"""What a drain will do with each pod, decided before any is touched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..._kube.kinds import DAEMON_SET, DEBUG_POD_LABEL, DENY
from ..._kube.objects import (
    condition,
    controller_of,
    is_finished,
    is_terminating,
    labels_of,
    namespace_of,
)
from ..._kube.pods import is_daemon, is_mirror, node_name_of, runs_a_vm
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from .budgets import Budget
from .holds import SeveralBudgets
from .options import DrainOptions
from .owner_consents import DENIED, Harm, owners_answer
from .virtual_machines import Fate, VirtualMachines, served_pod_uid
from .workloads import Workloads

# The way out of each refusal about pods.
REFUSALS = {
    "unmanaged-pod": "Set force to lose such pods.",
    "emptydir-data": "Set delete_emptydir_data to lose that data.",
    "vm-would-stop": "Migrate the VM yourself, or consent with stop_vms.",
    "vm-cannot-migrate": "Stop the VM, or change its evictionStrategy.",
    "several-budgets": "Narrow the budgets' selectors.",
    DENIED: "Ask the workload's owner.",
}
_HARMS: dict[str, Harm] = {"unmanaged-pod": "force", "emptydir-data": "delete_emptydir_data"}


@dataclass(frozen=True)
class PodAction:
    action: str  # evict, wait, keep or refuse
    reason: str
    refusal: str | None = None
    unselected: bool = False  # It stays only because of the pod selectors.


def why_it_stays(pod: Json) -> str | None:
    if is_daemon(pod):
        return "it belongs to a DaemonSet"
    if is_mirror(pod):
        return "it mirrors a static pod"
    return "it is nodecare's connection to the node" if DEBUG_POD_LABEL in labels_of(pod) else None


class Judge:
    def __init__(
        self, source: Source, options: Mapping[str, DrainOptions], workloads: Workloads, machines: VirtualMachines
    ) -> None:
        """`options` are by node."""
        self._source, self._options, self._workloads = source, options, workloads
        self._machines = machines
        self._daemon_sets: dict[tuple[str, str], bool] = {}

    def verdict(self, pod: Json, budgets: Sequence[Budget]) -> PodAction:
        options = self._options[node_name_of(pod)]
        if not selects(options.selector, labels_of(pod)):
            return PodAction(
                "keep", "pod_selectors leave it out", unselected=not (why_it_stays(pod) or is_finished(pod))
            )
        orphaned = self._lost_its_daemon_set(pod)
        if not orphaned and (reason := why_it_stays(pod)):
            return PodAction("keep", reason)
        if is_terminating(pod):
            return PodAction("wait", "it is already terminating")
        if is_finished(pod):
            return PodAction("evict", "it has finished")
        if served_pod_uid(pod):
            return PodAction("evict", "it attaches a VM's hot-plugged disk, and goes after that VM")
        concerns = self._concerns(pod, budgets, orphaned)
        for refusal, reason in concerns.items():
            answer = self.owners_answer(pod, _HARMS[refusal]) if refusal in _HARMS else None
            if answer is False and not options.lifts(DENIED):
                return PodAction("refuse", f"{reason}, which its annotation {DENY} forbids", DENIED)
            if not (answer or options.lifts(refusal)):
                return PodAction("refuse", reason, refusal)
        return PodAction("evict", "; ".join(concerns.values()) or self._ordinary_reason(pod, budgets))

    def owners_answer(self, pod: Json, harm: Harm) -> bool | None:
        """Only a drain of ours asks."""
        is_ours = self._options[node_name_of(pod)].scenario == "drain"
        return owners_answer(self._workloads, pod, harm) if is_ours else None

    def _concerns(self, pod: Json, budgets: Sequence[Budget], orphaned: bool) -> dict[str, str]:
        concerns = {}
        if orphaned or not controller_of(pod):
            concerns["unmanaged-pod"] = "its DaemonSet is gone" if orphaned else "no controller would replace it"
        if runs_a_vm(pod):
            # Every VM's pod has emptyDir volumes, which hold nothing that outlives the VM.
            fate = self._machines.fate(pod)
            if fate is Fate.STUCK:
                why = condition(self._machines.instance_in(pod) or {}, "LiveMigratable").get("reason")
                concerns["vm-cannot-migrate"] = f"{fate.value}: {why}" if why else fate.value
            elif fate is not Fate.MIGRATES:
                concerns["vm-would-stop"] = fate.value
            return concerns
        if any("emptyDir" in volume for volume in dig(pod, "spec", "volumes", default=[])):
            concerns["emptydir-data"] = "its emptyDir data would be lost"
        if len(budgets) > 1:
            concerns["several-budgets"] = SeveralBudgets(tuple(budgets)).reason()
        return concerns

    def _ordinary_reason(self, pod: Json, budgets: Sequence[Budget]) -> str:
        if runs_a_vm(pod):
            return Fate.MIGRATES.value
        replaced = f"its {(controller_of(pod) or {}).get('kind')} replaces it"
        return f"{replaced}, within {budgets[0].describe()}" if budgets else replaced

    def _lost_its_daemon_set(self, pod: Json) -> bool:
        owner = controller_of(pod) or {}
        if (owner.get("apiVersion"), owner.get("kind")) != ("apps/v1", "DaemonSet"):
            return False
        key = namespace_of(pod), owner["name"]
        if key not in self._daemon_sets:
            try:
                self._daemon_sets[key] = self._source.get(DAEMON_SET, owner["name"], namespace_of(pod)) is not None
            except Unavailable:
                self._daemon_sets[key] = True
        return not self._daemon_sets[key]
