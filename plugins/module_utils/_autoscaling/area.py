"""The autoscaling area's registry."""

from __future__ import annotations

from .._checks import Area

AREA = Area("autoscaling", checks=(), findings=(), inputs=())
