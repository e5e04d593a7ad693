"""The placements and node labels that a named desired state has set, and no longer describes."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.desired_state import has_left, unless_the_variable_is_missing
from ...._domain.observation import Cluster, check
from ...._kube.objects import labels_of, subject_of
from ...._kube.state_marks import Parts, set_by
from ...._model.actions import Change
from ...._model.data import Json, without_none
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import listed
from ..actions import LabelNode, PlaceComponents, PlaceOperators, UnlabelNode
from ..model.catalog import SUBSCRIBED
from ..model.desired import VARIABLE, as_options
from ..model.kinds import SIDES
from ..model.relabelling import plan_labels
from ..model.state_parts import hco_parts, subscription_parts
from ..model.terms import FIELDS
from .drift_checks import placement_edit, whole_placements, with_label_edits
from .findings import LEFT_STATE
from .inputs import DESIRED, INSTALLATION, POOLS


@check(LEFT_STATE, needs=[DESIRED, INSTALLATION, POOLS])
def left_the_state(cluster: Cluster) -> Iterator[Finding | Skipped]:
    if not (state := cluster.settings.state_name):
        return
    if unknown := set(cluster[DESIRED].infra_nodes) - {node.name for node in cluster.nodes}:
        yield Skipped(f"{VARIABLE} names {listed(sorted(unknown))}, which the cluster does not have.")
    found = list(_of_labels(cluster, state))
    if installation := cluster.optional(INSTALLATION):
        found += _of_an_object(cluster, state, installation.hco or {}, hco_parts)
        found += _of_an_object(cluster, state, installation.subscription or {}, subscription_parts)
    yield from unless_the_variable_is_missing(LEFT_STATE, cluster, "placement", "{}", found)
    yield from cluster.unread(INSTALLATION)


def _of_an_object(cluster: Cluster, state: str, obj: Json, parts: Parts) -> Iterator[Finding]:
    desired, originals = whole_placements(cluster), set_by(state, obj, parts)
    restored: dict[str, Json] = {}
    for follows in (*SIDES, SUBSCRIBED):
        left = [field for field in FIELDS if f"{follows}.{field}" in originals]
        if left := [field for field in left if not cluster[DESIRED].names(follows, field)]:
            rest = desired.placements.get(follows, cluster[INSTALLATION].asked(follows))
            restored[follows] = without_none({**rest, **{field: originals[f"{follows}.{field}"] for field in left}})
    if restored:
        changes = tuple(_placing(follows, placement, desired.shared_options) for follows, placement in restored.items())
        remedy = Remedy("Put back what it had, which restarts the components that follow it.", changes)
        remedy = remedy.editing(*(placement_edit(cluster, follows, one) for follows, one in restored.items()))
        yield has_left(LEFT_STATE, cluster, subject_of(obj), f"had set the placement of {listed(restored)}", remedy)


def _placing(follows: str, placement: Json, shared_options: Json) -> Change:
    common = {"state": "present" if placement else "absent", **shared_options}
    if follows == SUBSCRIBED:
        return PlaceOperators({**as_options(placement), **common}).change()
    return PlaceComponents({follows: as_options(placement), **common}).change()


def _of_labels(cluster: Cluster, state: str) -> Iterator[Finding]:
    desired = cluster[DESIRED]
    for node in cluster.nodes:
        named = desired.infra_labels if node.name in desired.infra_nodes else {}
        originals = {key: value for key, value in set_by(state, node.raw, labels_of).items() if key not in named}
        if not originals:
            continue
        plan = plan_labels(node, originals, cluster[POOLS])
        reset, removed = without_none(originals), {key: "" for key, value in originals.items() if value is None}
        actions = LabelNode(node.name, reset, plan.changes_pool), UnlabelNode(node.name, removed, plan.changes_pool)
        changes = tuple(action.change(node.name) for action in actions if action.labels)
        objection = next(plan.objections(), None)
        remedy = Remedy(objection.reason) if objection else Remedy("Put back the labels that it had.", changes)
        yield has_left(
            LEFT_STATE, cluster, node.subject, f"had set {listed(originals)}", with_label_edits(remedy, plan)
        )
