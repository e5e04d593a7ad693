"""Drift from nodecare_placement."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Callable

from ...._domain.observation import Cluster, check
from ...._kube.objects import subject_of
from ...._kube.ownership import gitops_owner
from ...._model.actions import Change
from ...._model.data import Json
from ...._model.errors import Objection, Unavailable
from ...._model.findings import Edit, Finding, Remedy, Subject
from ...._model.text import listed, suggestion
from ..actions import LabelNode, PlaceComponents, PlaceOperators
from ..model.catalog import SUBSCRIBED
from ..model.changes import config_differs, differs, git_owner_of, operator_templates
from ..model.desired import VARIABLE, Desired
from ..model.installation import Installation, NotInstalled
from ..model.kinds import HYPERCONVERGED, SIDES, SUBSCRIPTION
from ..model.objections import (
    objections_to_operators,
    objections_to_side,
    orphaning,
    relabelled,
    usable_nodes,
)
from ..model.relabelling import Relabelling, losing_handler, plan_labels
from ..model.terms import FIELDS, describe, lacking
from .findings import LABEL_DRIFT, PLACEMENT_DRIFT
from .inputs import COMPONENTS, DESIRED, INSTALLATION, POOLS, VMS


@check(LABEL_DRIFT, needs=[INSTALLATION, DESIRED, VMS, POOLS])
def label_drift(cluster: Cluster) -> Iterator[Finding]:
    desired, names = cluster[DESIRED], [node.name for node in cluster.nodes]
    for name in desired.infra_nodes:
        if name not in names:
            yield LABEL_DRIFT.about(
                Subject("Node", name),
                f"{VARIABLE} names the infra node {name}, which the cluster does not have.",
                evidence=[f"The nodes are {listed(names)}."],
                remedy=Remedy(f"Correct infra_nodes.{suggestion(name, names)}"),
            )
    installation = cluster.optional(INSTALLATION)
    for plan in _relabellings(cluster):
        labels = listed(f"{key}={value}" for key, value in plan.patch.items())
        effect = f"That moves it from pool {plan.old_pool} to {plan.new_pool}, which drains and reboots it."
        effect = effect if plan.changes_pool else "That does not change its pool, so it does not reboot."
        losing = losing_handler(installation, [plan]) if installation else []
        objections = [*plan.objections(), *orphaning(losing, cluster.optional(VMS))]
        remedy = Remedy(objections[0].reason) if objections else Remedy(f"Label it. {effect}", (_labelling(plan),))
        yield LABEL_DRIFT.about(
            plan.node.subject,
            f"{plan.node.name} should be an infra node, and lacks {labels}.",
            evidence=[f"Its roles are {listed(plan.node.roles) or 'none'}.", effect],
            remedy=with_label_edits(remedy, plan),
        )


@check(PLACEMENT_DRIFT, needs=[DESIRED, INSTALLATION, VMS, COMPONENTS, POOLS])
def hco_drift(cluster: Cluster) -> Iterator[Finding]:
    desired = cluster[DESIRED]
    if not set(SIDES) & set(desired.placements):
        return
    installation, desired = cluster[INSTALLATION], whole_placements(cluster)
    hco = installation.hco
    if hco is None:
        raise Unavailable(str(installation.gaps.get(HYPERCONVERGED) or NotInstalled(installation.namespace)))
    wanted = {side: desired.placements[side] for side in SIDES if side in desired.placements}
    wanted = {side: placement for side, placement in wanted.items() if differs(hco, side, placement)}
    if not wanted:
        return
    changes = [
        PlaceComponents({**options, "state": state, **desired.shared_options}).change()
        for state in ("present", "absent")
        if (options := {side: desired.options[side] for side in wanted if bool(wanted[side]) == (state == "present")})
    ]

    def objections(planned: Installation) -> list[Objection]:
        vms = cluster.optional(VMS) if cluster.live else cluster.optional(VMS) or {}
        return [one for side in wanted for one in objections_to_side(planned, side, wanted[side], vms)]

    owner = next(filter(None, (git_owner_of(hco, side) for side in wanted)), None)
    yield PLACEMENT_DRIFT.about(
        subject_of(hco),
        f"The {listed(wanted)} placement of the HyperConverged CR is not as desired.",
        evidence=[line for side in wanted for line in _evidence(cluster, side)],
        remedy=_remedy(cluster, list(wanted), changes, objections, owner).editing(
            *(placement_edit(cluster, side, wanted[side]) for side in wanted)
        ),
    )


@check(PLACEMENT_DRIFT, needs=[DESIRED, INSTALLATION, COMPONENTS, POOLS])
def subscription_drift(cluster: Cluster) -> Iterator[Finding]:
    desired = cluster[DESIRED]
    if SUBSCRIBED not in desired.placements:
        return
    installation, desired = cluster[INSTALLATION], whole_placements(cluster)
    wanted = desired.placements[SUBSCRIBED]
    subscription = installation.subscription
    if subscription is None:
        raise Unavailable(str(installation.gaps.get(SUBSCRIPTION) or f"{installation.namespace} has no Subscription."))
    if not config_differs(installation.asked(SUBSCRIBED), wanted):
        return
    options = {**desired.options[SUBSCRIBED], "state": "present" if wanted else "absent", **desired.shared_options}
    templates = operator_templates(installation, cluster[COMPONENTS], wanted)
    yield PLACEMENT_DRIFT.about(
        subject_of(subscription),
        "The operators' placement in the Subscription is not as desired.",
        evidence=_evidence(cluster, SUBSCRIBED),
        remedy=_remedy(
            cluster,
            [SUBSCRIBED],
            [PlaceOperators(options).change()],
            lambda planned: list(objections_to_operators(wanted, templates, planned.nodes)),
            next(filter(None, (gitops_owner(subscription, "spec", "config", field) for field in FIELDS)), None),
        ).editing(placement_edit(cluster, SUBSCRIBED, wanted)),
    )


def whole_placements(cluster: Cluster) -> Desired:
    return cluster[DESIRED].keeping_the_rest(cluster[INSTALLATION].asked)


def placement_edit(cluster: Cluster, follows: str, wanted: Json) -> Edit:
    placements = cluster[INSTALLATION].asked(follows), wanted
    texts = [listed(terms := lacking(one, {}), len(terms)) or "no placement" for one in placements]
    if texts[0] == texts[1]:  # They differ in a part that has no short form.
        texts = [json.dumps(one, sort_keys=True) for one in placements]
    return Edit(f"placement of {follows}", *texts)


def with_label_edits(remedy: Remedy, plan: Relabelling) -> Remedy:
    def described(value: str | None) -> str:
        return "not set" if value is None else f'"{value}"'

    edits = (
        Edit(f"label {key}", described(plan.node.labels.get(key)), described(new)) for key, new in plan.patch.items()
    )
    return remedy.editing(*edits, reboots=[plan.node.name] if plan.changes_pool else [])


def _remedy(
    cluster: Cluster,
    classes: Sequence[str],
    changes: Sequence[Change],
    objections: Callable[[Installation], list[Objection]],
    owner: str | None,
) -> Remedy:
    if found := objections(_once_labelled(cluster)):
        return Remedy(f"It would be refused ({found[0].refusal_id}). {found[0].reason}")
    if owner:
        return Remedy(f"Set it in Git, as {owner} would revert a change to the cluster.")
    # Where it is safe only with the labels, it must not be made without them.
    first = list(map(_labelling, _relabellings(cluster))) if objections(cluster[INSTALLATION]) else []
    moving = listed((one.name for one in cluster[COMPONENTS] if one.follows in classes), 5) or "nothing"
    return Remedy(
        f"{'Label the infra nodes, then set' if first else 'Set'} it. That restarts {moving}.", (*first, *changes)
    )


def _evidence(cluster: Cluster, follows: str) -> list[str]:
    wanted = whole_placements(cluster).placements[follows]
    nodes = listed(usable_nodes(wanted, _once_labelled(cluster).nodes)) or "no node"
    return [
        f"For {follows}, it has {describe(cluster[INSTALLATION].asked(follows))}, and should have {describe(wanted)}.",
        *([f"That is satisfied by {nodes}."] if wanted else []),
    ]


def _relabellings(cluster: Cluster) -> list[Relabelling]:
    desired = cluster[DESIRED]
    plans = (
        plan_labels(node, desired.infra_labels, cluster[POOLS])
        for node in cluster.nodes
        if node.name in desired.infra_nodes
    )
    return [plan for plan in plans if plan.patch]


def _once_labelled(cluster: Cluster) -> Installation:
    labels = {plan.node.name: plan.patch for plan in _relabellings(cluster) if not any(plan.objections())}
    return replace(cluster[INSTALLATION], nodes=relabelled(cluster.nodes, labels))


def _labelling(plan: Relabelling) -> Change:
    return LabelNode(plan.node.name, plan.patch, plan.changes_pool).change(plan.node.name)
