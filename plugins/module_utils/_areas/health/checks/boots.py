"""Whether a node has just booted. Much that is a fault at any other time is normal then."""

from __future__ import annotations

from ...._domain.ages import MINUTE, changed
from ...._domain.observation import Cluster
from ...._domain.outages import SETTLING, up_since
from ...._domain.troubles import MOMENT, node_events_of
from ...._kube.nodes import Node
from ...._model.data import dig
from .inputs import HOSTS

_NOTICED_WITHIN = 2 * MINUTE  # A fast reboot is over before its Node shows it.


def may_be_rebooting(cluster: Cluster, node: Node) -> bool:
    """Whether a reboot could be why it is not Ready. Only evidence rules that out."""
    since, host = changed(node.raw, "Ready") or 0, cluster[HOSTS].get(node.name)
    if host and (booted := host.fact.get("booted")):
        started = dig(host.unit("kubelet"), "started", default=0)
        first_report = since - booted < SETTLING and abs(since - started) < MINUTE
        return bool(since - booted < _NOTICED_WITHIN or first_report)
    events = node_events_of(cluster)
    told = events.about(node.raw, "NodeNotReady", after=since - MINUTE)
    return node.silent or not told or bool(events.about(node.raw, "Rebooted", "Starting", after=since - SETTLING))


def has_just_started(cluster: Cluster, node: Node) -> bool:
    """Without its host's word, a node that has only just become Ready may have booted."""
    host = cluster[HOSTS].get(node.name)
    return cluster[MOMENT].age((host.fact.get("booted") if host else None) or up_since(node)) < SETTLING
