"""Any unhealthy node: what is visibly wrong with it or with what runs on it, and the cause where that is known."""

from __future__ import annotations

from ..._host.facts import Readers
from ..._model.manifest import Manifest
from . import actions


def _node_facts() -> Readers:
    from .model.facts import READERS

    return READERS


# The later repairs need nodes that are Ready, and pools that are not degraded.
MANIFEST = Manifest(
    "health", order=15, role="fix_health", actions=actions.ALL, tasks=actions.tasks, node_facts=_node_facts
)
