"""The hco_placement module."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...._kube.objects import name_of
from ...._kube.rehearsal import rehearse, require_kept
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged, replacing_patch
from ...._model.text import counted, listed
from ..model.catalog import UNCLASSIFIED, read_additions
from ..model.changes import differs, moves
from ..model.installation import Installation, NotInstalled
from ..model.kinds import HCO_PATHS, HYPERCONVERGED, INFRA, SIDES, WORKLOADS, asked_of, hco_path, nested
from ..model.objections import objections_to_side, usable_nodes
from ..model.placement_options import read_placement, require_something
from ..model.preflight import read_for_change, read_vms
from ..model.rollout import wait_for_placement
from ..model.state_parts import hco_parts
from ..model.terms import placement_in, terms_only
from ..model.trace import Component, trace


def set_hco_placement(run: ClusterRun) -> None:
    wanted, additions = _wanted(run.params), read_additions("components", run.params["components"])
    installation = read_for_change(run)
    if installation.hco is None:
        raise installation.gaps.get(HYPERCONVERGED) or NotInstalled(installation.namespace)
    former = {side: _in_force(installation, side) for side in wanted}
    changed: list[str] = []

    def decide(current: Json) -> Json:
        changed[:] = [side for side in wanted if differs(current, side, wanted[side])]
        patch: Json = {}
        for side in changed:
            replacement = replacing_patch(asked_of(current, side), wanted[side]) if wanted[side] else None
            patch = _joined(patch, nested(hco_path(current, side), replacement))
        if wanted:
            run.declare(_manifest(merged(current, patch)))
        if patch:
            _vet(run, replace(installation, hco=current), {side: wanted[side] for side in changed})
            rehearse(run, HYPERCONVERGED, current, patch)
        return patch

    before = trace(installation, additions)
    run.result["components"] = [component.to_json() for component in before]
    stored = run.update(
        HYPERCONVERGED, name_of(installation.hco), decide, namespace=installation.namespace, parts=hco_parts
    )
    for side in changed:
        require_kept(HYPERCONVERGED, nested(hco_path(stored, side), wanted[side]), stored, "The rest was stored.")
    after = trace(replace(installation, hco=stored), additions, former)
    run.result.update(
        components=[component.to_json() for component in after],
        moves=moves(installation, [one for one in after if one.follows in wanted]),
        namespace=installation.namespace,
    )
    _warn(run, installation, after, wanted)
    if run.params["wait"] and not run.check_mode:
        # With no side given, there is nothing to wait for on a side that has no placement.
        sides = list(wanted) or [side for side in SIDES if installation.asked(side)]
        wait_for_placement(run, installation.namespace, sides, additions, former)


def _wanted(params: Mapping[str, Any]) -> dict[str, Json]:
    named = {side: read_placement(f"{side}.", params[side]) for side in SIDES if params[side] is not None}
    if params["state"] == "absent":
        return {side: {} for side in named or SIDES}
    for side, placement in named.items():
        require_something(side, terms_only(placement), "set state to absent")
    return named


def _in_force(installation: Installation, side: str) -> list[Json]:
    """The operands count too, for a run that was cut off after its write."""
    handed = (dig(raw, *one.paths[side], default={}) for one, raw in installation.operands.items() if side in one.paths)
    return [installation.asked(side), *map(placement_in, handed)]


def _vet(run: ClusterRun, installation: Installation, wanted: Mapping[str, Json]) -> None:
    hco = installation.hco or {}
    vms = read_vms(run.client) if WORKLOADS in wanted else {}
    for side, placement in wanted.items():
        for objection in objections_to_side(installation, side, placement, vms):
            run.refuse(*objection)
        for paths in HCO_PATHS.values():
            run.refuse_if_in_git(hco, *paths[side])


def _warn(
    run: ClusterRun, installation: Installation, components: Sequence[Component], wanted: Mapping[str, Json]
) -> None:
    nodes = usable_nodes(wanted[INFRA], installation.nodes) if wanted.get(INFRA) else []
    crowded = [
        one
        for one in components
        if one.follows == INFRA and not one.workload.is_daemon and one.workload.replicas > len(nodes)
    ]
    if nodes and crowded:
        run.warn(
            f"Only {counted(len(nodes), 'node')} ({listed(nodes)}) can take the infra placement, too few to spread "
            f"the replicas of {listed(one.name for one in crowded)}."
        )
    if patched := [one.name for one in components if one.patched_by and one.follows in wanted]:
        run.warn(f"A jsonpatch annotation on the HyperConverged CR overrides the placement of {listed(patched)}.")
    if wanted and (unknown := [one.name for one in components if one.follows == UNCLASSIFIED]):
        run.warn(f"It is not known what {listed(unknown)} should follow. Say so with the components option.")
    if wanted and not any(one.follows in SIDES for one in components):
        run.warn(f"No component in {installation.namespace} follows the placement yet, so none could confirm it.")


def _manifest(hco: Json) -> Json:
    spec: Json = {}
    for side in SIDES:
        if placement := asked_of(hco, side):
            spec = _joined(spec, nested(hco_path(hco, side), placement))
    metadata = {key: hco["metadata"][key] for key in ("name", "namespace")}
    return {"apiVersion": hco["apiVersion"], "kind": hco["kind"], "metadata": metadata, "spec": spec.get("spec", {})}


def _joined(one: Json, other: Json) -> Json:
    """Two patches as one. Unlike in a merge, nulls are kept."""
    return {**one, **{key: _joined(one[key], value) if key in one else value for key, value in other.items()}}
