"""The placement area's registry."""

from __future__ import annotations

from .._checks import Area

AREA = Area("placement", checks=(), findings=(), inputs=())
