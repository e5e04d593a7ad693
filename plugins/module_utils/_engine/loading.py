"""Loading the areas' checks. Ansible compiles each import again, so a run loads only those that it needs."""

from __future__ import annotations

import importlib
from collections.abc import Collection

from .._domain.observation import Area
from .registry import NAMES


def load_areas(names: Collection[str] = NAMES) -> list[Area]:
    return [
        importlib.import_module(f".._areas.{name}.checks.area", __package__).AREA for name in NAMES if name in names
    ]


def finding_ids() -> list[str]:
    return [finding.id for area in load_areas() for finding in area.findings]
