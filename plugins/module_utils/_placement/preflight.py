"""What the modules read from a live cluster before they write."""

from __future__ import annotations

from .._data import Json
from .._errors import NotServed, Unavailable
from .._kube.client import ApiError
from .._kube.kinds import NODE, VIRTUAL_MACHINE_INSTANCE, Kind
from .._kube.nodes import Node
from .._kube.run import ClusterRun
from .._kube.source import Source
from .installation import Installation, read_installation
from .objections import relabelled, running_vms
from .request import read_labels


def optional_list(source: Source, kind: Kind, namespace: str | None = None) -> list[Json] | None:
    try:
        return source.list(kind, namespace)
    except (Unavailable, ApiError):
        return None


def read_vms(source: Source) -> dict[str, list[str]] | None:
    try:
        return running_vms(source.list(VIRTUAL_MACHINE_INSTANCE))
    except NotServed:
        return {}
    except Unavailable:
        return None


def read_for_change(run: ClusterRun) -> Installation:
    planned = {
        entry["name"]: read_labels("planned_labels", entry["labels"]) for entry in run.params["planned_labels"] or ()
    }
    nodes = relabelled(map(Node, run.client.list(NODE)), planned if run.check_mode else {})
    return read_installation(run.client.list, nodes, run.params["namespace"])
