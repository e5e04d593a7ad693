"""Pods that start slowly: volume backlogs and mounts."""

from __future__ import annotations

from ..._host.facts import Readers
from ..._model.manifest import Manifest
from . import actions


def _node_facts() -> Readers:
    from .model.facts import READERS

    return READERS


MANIFEST = Manifest(
    "startup", order=30, role="fix_startup", actions=actions.ALL, tasks=actions.tasks, node_facts=_node_facts
)
