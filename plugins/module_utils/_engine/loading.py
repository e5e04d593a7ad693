"""Loading the areas' checks. Ansible compiles each import again, so a run loads only those that it needs."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Collection
from functools import cache

from .._domain.observation import Area, Check
from .._model.findings import SEVERITIES, FindingType
from .._model.garbage import no_garbage_collection
from .registry import NAMES


def load_areas(names: Collection[str] = NAMES) -> list[Area]:
    with no_garbage_collection():
        return [_load_area(name) for name in NAMES if name in names]


def check_modules(area: str) -> list[str]:
    package = importlib.import_module(f".._areas.{area}.checks", __package__)
    return sorted(found.name for found in pkgutil.iter_modules(package.__path__))


@cache
def _load_area(name: str) -> Area:
    modules = [importlib.import_module(f".._areas.{name}.checks.{one}", __package__) for one in check_modules(name)]
    values = [value for module in modules for value in vars(module).values()]
    checks = {value.judge: value for value in values if isinstance(value, Check)}
    types = {value.id: value for value in values if isinstance(value, FindingType)}
    worst_first = sorted(types.values(), key=lambda one: (SEVERITIES.index(one.severity), one.id))
    return Area(name, list(checks.values()), worst_first)


def finding_ids() -> list[str]:
    return [finding.id for area in load_areas() for finding in area.findings]
