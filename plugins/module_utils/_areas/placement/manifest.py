"""Where OpenShift Virtualization's pods run."""

from __future__ import annotations

from ..._model.manifest import DesiredVariable, Manifest
from . import actions

MANIFEST = Manifest(
    "placement",
    order=50,
    role="fix_placement",
    actions=actions.ALL,
    tasks=actions.tasks,
    desired=[DesiredVariable("placement", "The desired placement of OpenShift Virtualization.")],
)
