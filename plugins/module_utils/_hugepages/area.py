"""The hugepages area's registry."""

from __future__ import annotations

from .._checks import Area

AREA = Area("hugepages", checks=(), findings=(), inputs=())
