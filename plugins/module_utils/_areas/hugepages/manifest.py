"""Hugepages and kernel arguments."""

from __future__ import annotations

from typing import Any

from ..._host.facts import Readers
from ..._model.data import Json
from ..._model.manifest import DesiredVariable, Manifest
from . import actions


def _node_facts() -> Readers:
    from .model.facts import READERS

    return READERS


def _by_machine_config(desired: Any) -> list[tuple[str, Json]]:
    from .model.desired import desired_entries
    from .model.wanted_arguments import read_request

    return [(read_request(entry).name, entry) for entry in desired_entries(desired)]


MANIFEST = Manifest(
    "hugepages",
    order=20,
    role="fix_hugepages",
    actions=actions.ALL,
    tasks=actions.tasks,
    node_facts=_node_facts,
    desired=[
        DesiredVariable(
            "pool_kernel_arguments", "The desired hugepages and kernel arguments of each pool.", _by_machine_config
        )
    ],
)
