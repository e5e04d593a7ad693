"""Pods that share a disk which only one node can attach. The scheduler does not keep them together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..._kube.objects import full_name, name_of
from ..._kube.pods import runs_a_vm, workload_of
from ..._model.data import Json
from ..._model.forecast import Outcome, Prediction
from ..scheduling.occupancy import Resident
from ..scheduling.trial import Trial

_HOSTNAME = "kubernetes.io/hostname"
_CURE = "Give those pods a required affinity to each other, or a volume that several nodes can attach."


def parted(trial: Trial, moving: Sequence[Resident]) -> Iterator[tuple[Json, Prediction]]:
    volumes, leaving = trial.occupancy.demands.volumes, {id(one.pod) for one in trial.leaving}
    replaced = {id(one.pod) for one in moving}
    for one in (one for one in moving if one.demand.disks and not runs_a_vm(one.pod)):
        for other in trial.occupancy.residents[one.node]:
            shared = [volume for volume in one.demand.volumes if volume.disk in other.demand.disks]
            if other.pod is one.pod or not (single := list(filter(volumes.attaches_to_one_node, shared))):
                continue
            claim = name_of(single[0].claim)
            shares = f"only one node can attach the claim {claim}, which it shares with {full_name(other.pod)}"
            if id(other.pod) not in leaving:
                yield one.pod, Prediction("stranded", f"{shares}, and that pod stays", _CURE)
            elif id(other.pod) in replaced and not _stay_together(trial, one, other):
                # The scheduler prefers to spread the pods of one workload.
                outcome: Outcome = "stranded" if workload_of(one.pod) == workload_of(other.pod) else "at_risk"
                yield one.pod, Prediction(outcome, f"{shares}, and nothing keeps the two together", _CURE)


def _stay_together(trial: Trial, one: Resident, other: Resident) -> bool:
    if len({*trial.candidates(one.demand), *trial.candidates(other.demand)}) == 1:
        return True
    pairs = ((one.demand, other.demand), (other.demand, one.demand))
    return any(term.key == _HOSTNAME and term.selects(second) for first, second in pairs for term in first.affinity)
