"""How a finding about pods relates to the general ones of other areas, so that a pod is reported once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...._kube.objects import subject_of
from ...._kube.pods import vm_of
from ...._model.data import Json
from ...._model.findings import Finding, Link

VM_NOT_STARTING = "health-vm-not-starting"


def linked_to(finding: Finding, pods: Sequence[Json], general: Sequence[str], causes: Iterable[Link] = ()) -> Finding:
    subjects, vm = [subject_of(pod) for pod in pods], vm_of(pods[0])
    explained: list[Link] = [(finding_id, subject) for finding_id in general for subject in subjects]
    explained += [(VM_NOT_STARTING, vm), ("health-migration-failing", vm)] if vm else []
    return finding.linked(also_about=[*subjects, *filter(None, [vm])], follows_from=causes, explains=explained)
