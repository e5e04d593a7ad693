"""Where OpenShift Virtualization's pods run."""

from __future__ import annotations

from typing import Any, Callable

from ..._model.manifest import DesiredVariable, Manifest
from . import actions


def _export() -> Callable[[Any], Any]:
    from .checks.export import export

    return export


MANIFEST = Manifest(
    "placement",
    order=50,
    role="fix_placement",
    actions=actions.ALL,
    tasks=actions.tasks,
    export=_export,
    desired=[DesiredVariable("placement", "The desired placement of OpenShift Virtualization.")],
)
