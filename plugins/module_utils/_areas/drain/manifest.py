"""Lost cordons, blocked drains and stalled pools."""

from __future__ import annotations

from ..._model.manifest import Manifest
from . import actions

# It comes first: the other repairs may evict pods, which must not land on a node that has lost its cordon.
MANIFEST = Manifest("drain", order=10, role="fix_drains", actions=actions.ALL, tasks=actions.tasks)
