"""What a named desired state has made of MachineConfigs and PerformanceProfiles, and no longer describes."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.desired_state import has_left, unless_the_variable_is_missing
from ...._domain.observation import Cluster, check
from ...._domain.pools.configs import MACHINE_CONFIGS, RELEASE, ROLE_LABEL, kernel_arguments
from ...._domain.pools.pools import POOLS
from ...._kube.objects import labels_of, name_of, subject_of
from ...._kube.state_marks import set_by, was_created_by
from ...._model.actions import Change
from ...._model.data import Json
from ...._model.errors import NodecareError, NotInDump, NotServed
from ...._model.findings import Finding, Reach, Remedy, Skipped
from ...._model.text import counted, listed
from ..actions import EditProfile, WriteKernelArguments
from ..model.arguments import as_entries
from ..model.command_line import split
from ..model.desired import POOL_VARIABLE, PROFILE_VARIABLE, pool_entries, profile_entries
from ..model.edits import edits_of, profile_edits
from ..model.prediction import Prediction
from ..model.profile_edit import ProfileEdit, ProfileRequest
from ..model.profiles import PROFILES, Profile
from ..model.state_parts import as_option, config_parts, profile_parts
from ..model.wanted_arguments import read_request
from .findings import LEFT_STATE


@check(LEFT_STATE, needs=[MACHINE_CONFIGS, POOLS, RELEASE, PROFILES])
def left_the_state(cluster: Cluster) -> Iterator[Finding | Skipped]:
    if not cluster.settings.state_name:
        return
    try:
        yield from _entries_for_no_pool(cluster)
        configs = list(_of_configs(cluster))
        yield from unless_the_variable_is_missing(LEFT_STATE, cluster, "pool_kernel_arguments", "[]", configs)
        profiles = list(_of_profiles(cluster))
        yield from unless_the_variable_is_missing(LEFT_STATE, cluster, "performance_profiles", "[]", profiles)
    except _Unclear as doubt:
        yield Skipped(str(doubt))


class _Unclear(Exception):
    """An entry may mean something that seems to have left the state."""


def abandoned_configs(cluster: Cluster) -> list[Json]:
    """Those that the state has created. One that has since been given files keeps those, and stays."""
    state, described = cluster.settings.state_name, _pool_entries(cluster)
    configs = cluster[MACHINE_CONFIGS].values() if state else ()
    return [
        config
        for config in configs
        if was_created_by(str(state), config) and name_of(config) not in described and kernel_arguments(config)
    ]


def removal_of(name: str) -> Change:
    return WriteKernelArguments({"name": name, "state": "absent"}).change().pruning()


def _pool_entries(cluster: Cluster) -> dict[str, Json]:
    return dict(pool_entries(cluster.desired.get("pool_kernel_arguments") or []))


def _predicted(cluster: Cluster, entry: Json) -> Prediction:
    request, configs = read_request(entry), cluster[MACHINE_CONFIGS]
    return Prediction(request, cluster[POOLS], list(configs.values()), configs.get(request.name), cluster[RELEASE])


def _entries_for_no_pool(cluster: Cluster) -> Iterator[Skipped]:
    for entry in _pool_entries(cluster).values():
        if read_request(entry).present and not _predicted(cluster, entry).selecting:
            yield Skipped(f"An entry of {POOL_VARIABLE} is for {entry.get('pool')!r}, which is no pool.")


def _of_configs(cluster: Cluster) -> Iterator[Finding]:
    entries, abandoned = _pool_entries(cluster), abandoned_configs(cluster)
    for name, config in cluster[MACHINE_CONFIGS].items():
        originals = set_by(str(cluster.settings.state_name), config, config_parts)
        if config in abandoned:
            yield _about_a_config(cluster, config, "created it", {"name": name, "state": "absent"})
        elif originals and (undoing := _undoing(config, originals, entries.get(name))):
            yield _about_a_config(cluster, config, "had changed it", undoing)


def _undoing(config: Json, originals: Json, entry: Json | None) -> Json | None:
    """An entry that also has what is still described, so that the pool reboots once for both."""
    request = read_request(entry) if entry else None
    if request and not request.present:
        return None
    named = {"arguments": request.arguments is not None, "hugepages": request.names_hugepages} if request else {}
    restored = {part: value or [] for part, value in originals.items() if not named.get(part) and _is_words(value)}
    if not restored:
        return None
    undoing = dict(entry or {"name": name_of(config), "pool": labels_of(config).get(ROLE_LABEL)})
    if "arguments" in restored:
        undoing["arguments"] = restored["arguments"]
    if restored.get("hugepages"):
        plain = as_entries("arguments", undoing.get("arguments", config_parts(config).get("arguments", [])))
        has_pages_first = any(word.is_about_hugepages for word in split(kernel_arguments(config))[:1])
        undoing["arguments"] = restored["hugepages"] + plain if has_pages_first else plain + restored["hugepages"]
    elif "hugepages" in restored:
        undoing["hugepages"] = {"pages": []}
    return undoing


def _is_words(value: object) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(word, str) for word in value))


def _about_a_config(cluster: Cluster, config: Json, what: str, entry: Json) -> Finding:
    prediction = _predicted(cluster, entry)
    reach = Reach(pools=tuple(sorted(change.pool.name for change in prediction.changes)))
    step = "Put back what it had" if prediction.request.present else "Remove it"
    summary = f"{step}, which reboots {counted(len(prediction.reboots), 'node')}."
    remedy = Remedy(summary, (WriteKernelArguments(entry).change(),), reach=reach)
    remedy = remedy.editing(*edits_of(prediction), reboots=prediction.reboots)
    return has_left(LEFT_STATE, cluster, subject_of(config), what, remedy)


def _of_profiles(cluster: Cluster) -> Iterator[Finding]:
    try:
        profiles = cluster[PROFILES]
    except (NotServed, NotInDump):
        return
    entries = {}
    for _about, entry in profile_entries(cluster.desired.get("performance_profiles") or []):
        try:
            entries[ProfileRequest.of(entry).find(profiles, cluster[POOLS]).name] = entry
        except NodecareError as error:
            raise _Unclear(f"An entry of {PROFILE_VARIABLE} is for no profile. {error}") from None
    for profile in profiles:
        entry = entries.get(profile.name, {"name": profile.name})
        originals = set_by(str(cluster.settings.state_name), profile.raw, profile_parts)
        if restored := {part: value for part, value in originals.items() if part not in entry}:
            yield _about_a_profile(cluster, profile, entry, restored)


def _about_a_profile(cluster: Cluster, profile: Profile, entry: Json, restored: Json) -> Finding:
    undoing = dict(entry)
    if "hugepages" in restored:
        undoing["hugepages"] = as_option(Profile({"spec": {"hugepages": restored["hugepages"]}}).pages)
    if "additional_arguments" in restored:
        undoing["additional_arguments"] = restored["additional_arguments"] or []
    configs = list(cluster[MACHINE_CONFIGS].values())
    edit = ProfileEdit(ProfileRequest.of(undoing), profile, cluster[POOLS], configs, cluster[RELEASE])
    reach = Reach(pools=tuple(sorted(change.pool.name for change in edit.changes)))
    summary = f"Put back what it had, which reboots {counted(len(edit.reboots), 'node')}."
    remedy = Remedy(summary, (EditProfile(undoing).change(),), reach=reach)
    remedy = remedy.editing(*profile_edits(edit), reboots=edit.reboots)
    return has_left(LEFT_STATE, cluster, profile.subject, f"had set its {listed(restored)}", remedy)
