"""What a named desired state has made of the autoscalers, and no longer describes."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.desired_state import has_left, unless_the_variable_is_missing
from ...._domain.observation import Cluster, check
from ...._kube.objects import is_terminating, subject_of
from ...._kube.records import is_count, list_of
from ...._kube.state_marks import set_by, was_created_by
from ...._model.data import Json, merged
from ...._model.findings import Finding, Skipped
from ...._model.text import listed
from ..actions import SetClusterAutoscaler, SetMachineAutoscaler
from ..model.autoscalers import Autoscaler, Bounds, bounds_parts
from ..model.desired import VARIABLE, desired_entries, desired_settings, entries_by_group, unmatched_entries
from ..model.edits import bounds_edit, settings_edits
from ..model.kinds import SETTINGS_SUBJECT
from ..model.settings import nested, settings_parts, spec_patch
from .findings import LEFT_STATE
from .inputs import AUTOSCALERS, MACHINE_SETS, SETTINGS
from .remedies import automatic, unless_hive_keeps

_SCALES_DOWN = "scale_down.enabled"


@check(LEFT_STATE, needs=[SETTINGS, MACHINE_SETS, AUTOSCALERS])
def left_the_state(cluster: Cluster) -> Iterator[Finding | Skipped]:
    if not (state := cluster.settings.state_name):
        return
    found = list(_of_the_settings(cluster, state))
    yield from unless_the_variable_is_missing(LEFT_STATE, cluster, "cluster_autoscaler", "{} or {state: absent}", found)
    entries, groups = desired_entries(cluster.desired.get("machine_autoscalers")), cluster[MACHINE_SETS]
    if unmatched_entries(entries, groups):
        yield Skipped(f"An entry of {VARIABLE} matches no MachineSet.")
    described = {group.name for group in entries_by_group(entries, groups)} | {one["machine_set"] for one in entries}
    others = [one for one in cluster[AUTOSCALERS] if one.target not in described and not is_terminating(one.raw)]
    found = [finding for one in others for finding in _of_bounds(cluster, state, one)]
    yield from unless_the_variable_is_missing(LEFT_STATE, cluster, "machine_autoscalers", "[]", found)


def _of_the_settings(cluster: Cluster, state: str) -> Iterator[Finding]:
    current, wanted = cluster[SETTINGS], desired_settings(cluster.desired.get("cluster_autoscaler") or {})
    if current is None or wanted["state"] == "absent":
        return
    # The patch also has the fields that the schema requires beside the named ones.
    named = {*settings_parts({"spec": spec_patch({**wanted, "unset": None}, current)})}
    unset = wanted.get("unset") or ()
    originals: Json = {
        path: value
        for path, value in set_by(state, current, settings_parts).items()
        if path not in named and not any(f"{path}.".startswith(f"{one}.") for one in unset)
    }
    is_ours = was_created_by(state, current)
    if is_ours and _SCALES_DOWN in originals:
        # We create one with scale-down off. Without the field it would be on.
        originals[_SCALES_DOWN] = False
    originals = {path: value for path, value in originals.items() if value != settings_parts(current).get(path)}
    if not originals and not (is_ours and cluster.desired.get("cluster_autoscaler") is None):
        return
    undoing = nested({path: value for path, value in originals.items() if value is not None})
    undoing["unset"] = sorted(path for path, value in originals.items() if value is None)
    after = merged(current.get("spec"), spec_patch(undoing, current))
    change = SetClusterAutoscaler(undoing).change()
    remedy = automatic("Put back what it had", "The other settings stay.", change, current, "spec")
    what = f"had set its {listed(originals)}" if originals else "created it"
    yield has_left(LEFT_STATE, cluster, SETTINGS_SUBJECT, what, remedy.editing(*settings_edits(current, after)))


def _of_bounds(cluster: Cluster, state: str, one: Autoscaler) -> Iterator[Finding]:
    original = set_by(state, one.raw, bounds_parts).get("bounds")
    if was_created_by(state, one.raw):
        what, step, bounds = "created it", f"Delete {one.name}", None
        change = SetMachineAutoscaler(one.name, state="absent").change()
    elif list_of(is_count)(original) and original and len(original) == 2:
        what, step, bounds = "had set its bounds", "Put its earlier bounds back", Bounds(*original)
        change = SetMachineAutoscaler(one.name, one.target, *bounds).change()
    else:
        return
    remedy = unless_hive_keeps(automatic(step, "That sets no replica count.", change, one.raw, "spec"), one.raw)
    yield has_left(LEFT_STATE, cluster, subject_of(one.raw), what, remedy.editing(bounds_edit(one.bounds, bounds)))
