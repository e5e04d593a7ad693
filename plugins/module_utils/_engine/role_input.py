"""What the roles loop over. Every decision is made by now, so they only hand values to modules."""

from __future__ import annotations

from collections.abc import Mapping

from .._domain.campaigns.record import cordon_owner
from .._domain.disruption.options import DrainOptions
from .._model.data import Json
from .._model.diagnosis import Diagnosis
from .._model.plan import NodeWork, Plan, Steps
from .._model.settings import Purpose, Settings
from .._model.stages import Stage
from .consents import Consents
from .registry import MANIFESTS


def for_repairs(plan: Plan) -> Json:
    taken_out = sum(work.takes_node_out for work in plan.hosts.values())
    return {
        "changes": bool(plan.planned),
        "drains": _request(
            {
                one.node: DrainOptions.from_settings(one.settings, whole=True).as_params()
                for one in plan.hosts.values()
                if one.drains
            }
        ),
        "cluster": _stages(plan.cluster, taken_out),
        "affected": list(plan.hosts),
        "hosts": {host: _node_work(work, taken_out) for host, work in plan.hosts.items()},
    }


def for_maintenance(diagnosis: Diagnosis, settings: Settings) -> Json:
    consents = Consents(settings, diagnosis.scope)
    own = {name: consents.of_node(name) for name in diagnosis.scope.names}
    if settings.purpose is Purpose.RELEASE_NODES:
        request = _request({name: {"override": list(one.override)} for name, one in own.items()})
        return {**request, "campaign": cordon_owner(settings.campaign)} if settings.campaign else request
    return _request({name: DrainOptions.from_settings(one).as_params() for name, one in own.items()})


def _request(per_node: Mapping[str, Json]) -> Json:
    return {"nodes": list(per_node), "per_node": dict(per_node)}


def _node_work(work: NodeWork, taken_out: int) -> Json:
    return {
        "node": work.node,
        "own": work.settings.to_json(),
        "takes_node_out": work.takes_node_out,
        "stages": _stages(work.steps, taken_out),
    }


def _stages(steps: Steps, taken_out: int) -> list[Json]:
    stages = []
    for area, of_area in steps.items():
        tasks = MANIFESTS[area].tasks(Stage(list(of_area.values()), taken_out))
        stages.append({"role": MANIFESTS[area].role, "steps": {name: one for name, one in tasks.items() if one}})
    return stages
