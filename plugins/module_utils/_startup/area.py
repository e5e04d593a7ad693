"""The startup area's registry."""

from __future__ import annotations

from .._checks import Area

AREA = Area("startup", checks=(), findings=(), inputs=())
