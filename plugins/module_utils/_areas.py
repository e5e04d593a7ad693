"""The one place that knows every area. Ansible compiles each import anew, so a run loads only those that it needs."""

from __future__ import annotations

from collections.abc import Collection

from ._checks import Area

NAMES = ("drain", "hugepages", "startup", "autoscaling", "placement")


def load_areas(names: Collection[str] = NAMES) -> list[Area]:
    return [_load(name) for name in NAMES if name in names]


def finding_ids() -> list[str]:
    return [finding.id for area in load_areas() for finding in area.findings]


def _load(name: str) -> Area:
    # Spelt out, since Ansible packs only the imports that it can see.
    if name == "drain":
        from ._drain.area import AREA
    elif name == "hugepages":
        from ._hugepages.area import AREA
    elif name == "startup":
        from ._startup.area import AREA
    elif name == "autoscaling":
        from ._autoscaling.area import AREA
    else:
        from ._placement.area import AREA
    return AREA
