"""Evicted pods that no controller replaces, or may not."""

from __future__ import annotations

from ..._kube.objects import controller_of
from ..._kube.pods import runs_a_vm, workload_of
from ..._model.data import Json, dig
from ..._model.forecast import Prediction
from ..._model.text import listed
from ..disruption.operators import has_a_known_controller, is_a_single_run, serves_only_its_node
from ..disruption.verdicts import REFUSALS
from ..disruption.virtual_machines import Fate, served_pod_uid
from ..survey import Survey


def without_a_replacement(pod: Json, reason: str, survey: Survey, is_loss: bool) -> Prediction | None:
    """`reason` is what the drain says of its eviction."""
    if served_pod_uid(pod):
        return Prediction("ends", reason)
    if serves_only_its_node(pod):
        return Prediction("waits", "it serves only this node, and its operator brings it back")
    if runs_a_vm(pod):
        return None if is_loss else _of_a_vm(survey.machines.fate(pod), reason)
    if claims := survey.demands.volumes.deleted_claims(pod):
        return Prediction(
            "destroyed",
            f"its claim {listed(claims, 3)} has been deleted and lasts only while a pod uses it, so its data may go",
            "Set that volume's persistentVolumeReclaimPolicy to Retain and copy the data, before the pod stops.",
        )
    if is_a_single_run(pod):
        kind = workload_of(pod).kind
        return Prediction("destroyed", f"its {kind} fails when the pod goes", "Wait until it has finished.")
    if (controller_of(pod) or {}).get("kind") in (None, "DaemonSet") and not _serves_a_catalog(pod):
        return Prediction("lost", reason)
    return None


def doubt_of_its_controller(pod: Json) -> Prediction | None:
    if has_a_known_controller(pod) or _serves_a_catalog(pod):
        return None
    reason = f"it is not known whether its controller, a {workload_of(pod).kind}, replaces a pod"
    return Prediction("unknown", reason, "See what that operator's manual says about drains.")


def _of_a_vm(fate: Fate, reason: str) -> Prediction | None:
    if fate is Fate.STUCK:
        return Prediction("blocked", reason, REFUSALS["vm-cannot-migrate"])
    return None if fate is Fate.MIGRATES else Prediction("lost", reason)


def _serves_a_catalog(pod: Json) -> bool:
    """The Operator Lifecycle Manager replaces it, though its older releases do not call themselves its controller."""
    return any(owner.get("kind") == "CatalogSource" for owner in dig(pod, "metadata", "ownerReferences", default=()))
