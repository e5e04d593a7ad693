"""The cluster_autoscaler module."""

from __future__ import annotations

from dataclasses import asdict

from ...._domain.scheduling.constraints import is_label_value
from ...._kube.lookup import list_if_possible
from ...._kube.objects import name_of
from ...._kube.rehearsal import rehearse
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged
from ...._model.text import listed
from ..model.groups import build_groups, scales_down
from ..model.kinds import CLUSTER_AUTOSCALER, DEFAULT, MACHINE, MACHINE_SET, NAMESPACE
from ..model.preflight import manifest
from ..model.settings import settings_parts, spec_patch


def set_cluster_autoscaler(run: ClusterRun) -> None:
    if run.params["state"] == "absent":
        run.remove(CLUSTER_AUTOSCALER, DEFAULT, vet=run.refuse_if_in_git)
        return

    def decide(current: Json | None) -> Json:
        spec, patch = dig(current, "spec", default={}), spec_patch(dict(run.params), current)
        whole = manifest(CLUSTER_AUTOSCALER, DEFAULT, merged(spec, patch))
        run.declare(whole)
        if current is None:
            rehearse(run, CLUSTER_AUTOSCALER, None, whole)
            return whole
        changed = {field: value for field, value in patch.items() if whole["spec"].get(field) != spec.get(field)}
        for field in changed:
            run.refuse_if_in_git(current, "spec", field)
        if changed:
            rehearse(run, CLUSTER_AUTOSCALER, current, {"spec": changed})
        return {"spec": changed} if changed else {}

    stored = run.update(CLUSTER_AUTOSCALER, DEFAULT, decide, create=lambda: decide(None), parts=settings_parts)
    sets, machines = (list_if_possible(run.client, kind, NAMESPACE) for kind in (MACHINE_SET, MACHINE))
    run.result["scale_down_enabled"] = scales_down(stored)
    run.result["exposure"] = [
        asdict(group.exposure(group.bounds, group.replicas or 0, scales_down(stored)))
        for group in build_groups(sets or (), machines)
        if group.bounds and not group.why_hidden
    ]
    _warn(run, stored)


def _warn(run: ClusterRun, stored: Json) -> None:
    tuning = run.params["scale_down"] or {}
    if any(value is not None for value in tuning.values()) and tuning["enabled"] is None and not scales_down(stored):
        run.warn("Scale-down is off, so its settings do nothing yet. Set scale_down.enabled to turn it on.")
    for gpu in dig(stored, "spec", "resourceLimits", "gpus", default=[]):
        if not is_label_value(gpu["type"]):
            run.warn(
                f"The GPU type {gpu['type']!r} is not a valid label value, so no cluster-api/accelerator matches it."
            )
    if ignored := [
        name_of(raw) for raw in list_if_possible(run.client, CLUSTER_AUTOSCALER) or () if name_of(raw) != DEFAULT
    ]:
        run.warn(f"The operator ignores the ClusterAutoscaler {listed(ignored)}: only default counts.")
