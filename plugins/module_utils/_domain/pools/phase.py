"""Where a node stands in a Machine Config Operator update, read from its annotations."""

from __future__ import annotations

from enum import Enum

from ..._kube.nodes import Node

PREFIX = "machineconfiguration.openshift.io/"


class Phase(Enum):
    UNMANAGED = "not managed by the Machine Config Operator"
    IDLE = "up to date"
    PICKED = "picked for an update"
    DRAINING = "being drained"
    DRAINED = "drained and not yet released"
    RELEASING = "being released"
    BUSY = "in a step of the update that nodecare does not know"

    @property
    def needs_cordon(self) -> bool:
        return self in (Phase.DRAINING, Phase.DRAINED)

    @property
    def updating(self) -> bool:
        return self not in (Phase.UNMANAGED, Phase.IDLE)


def annotation(node: Node, name: str) -> str:
    """One of the operator's annotations, such as currentConfig, state or reason."""
    return str(node.annotations.get(PREFIX + name) or "")


def is_degraded(node: Node) -> bool:
    return annotation(node, "state") in ("Degraded", "Unreconcilable")


def phase_of(node: Node) -> Phase:
    requested = annotation(node, "desiredDrain")
    # Whole strings: drain-A after drain-B is a new request.
    answered = requested == annotation(node, "lastAppliedDrain")
    verb = requested.partition("-")[0]
    if verb == "drain" and annotation(node, "controlPlaneTopology") != "SingleReplica":
        return Phase.DRAINED if answered else Phase.DRAINING
    if verb == "uncordon" and not answered:
        return Phase.RELEASING
    if verb not in ("", "uncordon"):
        return Phase.BUSY
    if not annotation(node, "currentConfig"):
        return Phase.UNMANAGED
    new_config = annotation(node, "desiredConfig") not in ("", annotation(node, "currentConfig"))
    behind = new_config or annotation(node, "desiredImage") != annotation(node, "currentImage")
    return Phase.PICKED if behind or annotation(node, "state") == "Working" else Phase.IDLE


def has_failed_update(node: Node) -> bool:
    """Degraded on the way to another config, and not by drift from its own."""
    return is_degraded(node) and annotation(node, "desiredConfig") != annotation(node, "currentConfig")
