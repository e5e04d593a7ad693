"""A change of an autoscaler, in words for whoever approves it."""

from __future__ import annotations

from ...._domain.desired_state import shown
from ...._model.data import Json
from ...._model.findings import Edit
from .autoscalers import Bounds
from .settings import settings_parts


def settings_edits(current: Json | None, spec: Json | None) -> list[Edit]:
    """`spec` is None for a removal."""
    old, new = settings_parts(current or {}), settings_parts({"spec": spec})
    existence = Edit("state", "absent" if current is None else "present", "absent" if spec is None else "present")
    return [existence, *(Edit(path, shown(old.get(path)), shown(new.get(path))) for path in {**old, **new})]


def bounds_edit(old: Bounds | None, new: Bounds | None) -> Edit:
    def described(bounds: Bounds | None) -> str:
        return "no autoscaler" if bounds is None else f"min {bounds.least}, max {bounds.most}"

    return Edit("bounds", described(old), described(new))
