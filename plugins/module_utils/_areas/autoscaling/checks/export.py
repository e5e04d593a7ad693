"""The autoscalers, as desired state."""

from __future__ import annotations

from ...._domain.desired_state import Export, owner_of
from ...._domain.observation import Observer
from ...._kube.objects import subject_of
from ..model.autoscalers import Autoscaler
from ..model.groups import Group
from ..model.hive import hive_pool
from ..model.kinds import SETTINGS_SUBJECT
from ..model.settings import faults, nested, settings_parts
from .inputs import AUTOSCALERS, MACHINE_SETS, SETTINGS


def export(observer: Observer) -> Export:
    found, groups = Export(), {group.name: group for group in observer[MACHINE_SETS]}
    settings, autoscalers = observer[SETTINGS], observer[AUTOSCALERS]
    if settings is None:
        found.variables["cluster_autoscaler"] = {"state": "absent"}
    elif why := owner_of(settings) or next(faults(settings.get("spec") or {}), None):
        found.leave_out(SETTINGS_SUBJECT, why)
    else:
        found.variables["cluster_autoscaler"] = nested(settings_parts(settings))
    found.variables["machine_autoscalers"] = []
    for one in sorted(autoscalers, key=lambda one: one.target):
        if why := _why_left_out(one, groups.get(one.target)):
            found.leave_out(subject_of(one.raw), why)
        else:
            entry = {"machine_set": one.target, "min_replicas": one.bounds.least, "max_replicas": one.bounds.most}
            found.variables["machine_autoscalers"].append(entry)
    return found


def _why_left_out(one: Autoscaler, group: Group | None) -> str | None:
    if group is None or not one.claims:
        return "it scales no MachineSet"
    if pool := hive_pool(one.raw) or hive_pool(group.raw):
        return f"its bounds come from {pool}"
    if len(group.autoscalers) > 1:
        return f"{group.title} has several"
    return owner_of(one.raw, "spec") or one.bounds.fault
