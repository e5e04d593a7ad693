"""What the modules read from a live cluster before they write."""

from __future__ import annotations

from ...._kube.kinds import NODE, VIRTUAL_MACHINE_INSTANCE
from ...._kube.lookup import list_if_served
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun
from ...._kube.source import Source
from ...._model.errors import Unavailable
from .installation import Installation, read_installation
from .objections import relabelled, running_vms
from .placement_options import read_labels


def read_vms(source: Source) -> dict[str, list[str]] | None:
    try:
        return running_vms(list_if_served(source, VIRTUAL_MACHINE_INSTANCE))
    except Unavailable:
        return None


def read_for_change(run: ClusterRun) -> Installation:
    planned = {
        entry["name"]: read_labels("planned_labels", entry["labels"]) for entry in run.params["planned_labels"] or ()
    }
    nodes = relabelled(map(Node, run.client.list(NODE)), planned if run.check_mode else {})
    return read_installation(run.client.list, nodes, run.params["namespace"])
