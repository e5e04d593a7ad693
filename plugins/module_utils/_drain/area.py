"""The drain area's registry."""

from __future__ import annotations

from .._checks import Area

AREA = Area("drain", checks=(), findings=(), inputs=())
