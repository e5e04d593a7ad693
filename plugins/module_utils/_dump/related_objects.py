"""Which kinds a must-gather has asked for. It writes no file for a kind of which the cluster has no object."""

from __future__ import annotations

from collections.abc import Iterable

from .._kube.kinds import Kind
from .._model.data import Json, dig

OPERATOR_LISTS = Kind(
    "ClusterOperator",
    "clusteroperators",
    "config.openshift.io",
    keep={"metadata": {"name": True}, "status": {"relatedObjects": True}},
    variant="related objects",
)


def gathered_in_full(operators: Iterable[Json]) -> set[tuple[str, str]]:
    """By group and plural. It gathers what each ClusterOperator lists, and an entry with no name means all."""
    lists = (dig(operator, "status", "relatedObjects") for operator in operators)
    entries = [entry for listed in lists if isinstance(listed, list) for entry in listed if isinstance(entry, dict)]
    return {(str(one.get("group") or ""), str(one.get("resource"))) for one in entries if not one.get("name")}
