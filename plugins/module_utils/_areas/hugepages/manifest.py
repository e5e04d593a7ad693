"""Hugepages and kernel arguments."""

from __future__ import annotations

from typing import Any, Callable

from ..._host.facts import Readers
from ..._model.data import Json
from ..._model.manifest import DesiredVariable, Manifest
from . import actions


def _node_facts() -> Readers:
    from .model.facts import READERS

    return READERS


def _entries(reader: str) -> Callable[[Any], list[tuple[str, Json]]]:
    def read(value: Any) -> list[tuple[str, Json]]:
        from .model import desired

        return list(getattr(desired, reader)(value))

    return read


def _export() -> Callable[[Any], Any]:
    from .checks.export import export

    return export


MANIFEST = Manifest(
    "hugepages",
    order=20,
    role="fix_hugepages",
    actions=actions.ALL,
    tasks=actions.tasks,
    node_facts=_node_facts,
    export=_export,
    desired=[
        DesiredVariable(
            "pool_kernel_arguments",
            "The desired hugepages and kernel arguments of each pool.",
            _entries("pool_entries"),
        ),
        DesiredVariable(
            "performance_profiles",
            "The desired hugepages and additional arguments of each PerformanceProfile.",
            _entries("profile_entries"),
        ),
        DesiredVariable(
            "node_kernel_arguments",
            "The desired hugepages and kernel arguments of nodes that have no Machine Config Operator.",
            _entries("node_entries"),
        ),
    ],
)
