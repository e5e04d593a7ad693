"""Groups of machines that the autoscaler cannot see or use."""

from __future__ import annotations

from typing import Any, Callable

from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.manifest import DesiredVariable, Manifest
from . import actions


def _by_machine_set(desired: Any) -> list[tuple[str, Json]]:
    if not isinstance(desired, list) or not all(isinstance(entry, dict) for entry in desired):
        raise NodecareError("nodecare_machine_autoscalers must be a list, with an entry for each set or selector.")
    return [(str(entry.get("machine_set") or entry.get("name") or entry.get("selector")), entry) for entry in desired]


def _export() -> Callable[[Any], Any]:
    from .checks.export import export

    return export


MANIFEST = Manifest(
    "autoscaling",
    order=40,
    role="fix_autoscaling",
    actions=actions.ALL,
    export=_export,
    desired=[
        DesiredVariable("cluster_autoscaler", "The desired ClusterAutoscaler."),
        DesiredVariable("machine_autoscalers", "The desired MachineAutoscalers.", _by_machine_set),
    ],
)
