"""Checks of PerformanceProfiles: against the inventory, and against the configs that come from them."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.pools.configs import MACHINE_CONFIGS, RELEASE, kernel_arguments
from ...._domain.pools.generators import PERFORMANCE_PROFILE
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._model.data import Json
from ...._model.errors import NodecareError, NotServed
from ...._model.findings import Finding, Reach, Remedy, Subject
from ...._model.options import as_switch
from ...._model.text import counted, listed
from ..actions import EditProfile
from ..model.command_line import hugepage_text, in_order, split
from ..model.desired import PROFILE_VARIABLE, profile_entries
from ..model.edits import described, profile_edits
from ..model.facts import NUMA_FACT
from ..model.intent import placed_by_units
from ..model.profile_edit import ProfileEdit, ProfileRequest
from ..model.profile_objections import creation_failure, numa_from_facts, profile_objections, why_not_applied
from ..model.profiles import PAUSE_ANNOTATION, PROFILES, Profile, is_held
from ..model.sizes import MIB
from .findings import PROFILE_DRIFT, PROFILE_NOT_APPLIED

_MEMORY_STEP_KB = 256 * MIB


@check(PROFILE_NOT_APPLIED, needs=[PROFILES, POOLS, MACHINE_CONFIGS])
def unapplied_profiles(cluster: Cluster) -> Iterator[Finding]:
    pools, configs = cluster.optional(POOLS) or {}, cluster.optional(MACHINE_CONFIGS) or {}
    for profile in cluster.optional(PROFILES) or ():
        if len(profile.pools(pools.values())) != 1 or profile.units_config not in configs:
            continue
        edit = ProfileEdit(ProfileRequest(None, None, None, None), profile, pools, list(configs.values()), None)
        paused = f"It has the annotation {PAUSE_ANNOTATION}." if profile.paused else None
        # Without one of these reasons, the operator is only a few seconds behind.
        if (reason := paused or why_not_applied(profile, edit.pool)) and not edit.is_generated(configs):
            yield PROFILE_NOT_APPLIED.about(
                profile.subject,
                f"The PerformanceProfile {profile.name} asks for {described(profile.pages)}, but the configs of pool "
                f"{edit.pool.name} do not follow it.",
                evidence=[reason, f"{edit.config_names[0]} has {hugepage_text(edit.generated_line)}."],
                remedy=Remedy(
                    "Have whoever paused it remove the annotation, which reboots the pool."
                    if paused
                    else "Correct the profile."
                    if creation_failure(profile)
                    else "Give the nodes that differ a pool and a profile of their own."
                ),
            ).linked(explains=[("health-config-failing", profile.subject)] if creation_failure(profile) else ())


@check(PROFILE_DRIFT, needs=[POOLS, MACHINE_CONFIGS, RELEASE, PODS_BY_NODE, PROFILES])
def profile_drift(cluster: Cluster) -> Iterator[Finding]:
    for _about, entry in profile_entries(cluster.desired.get("performance_profiles") or []):
        request, pools, configs = ProfileRequest.of(entry), cluster[POOLS], cluster[MACHINE_CONFIGS]
        profiles = _profiles(cluster)
        try:
            profile = request.find(profiles, pools)
        except NodecareError as error:
            subject = Subject(PERFORMANCE_PROFILE.kind, request.name or str(request.pool))
            remedy = Remedy("Correct the entry.", (EditProfile(entry).change(),))
            yield PROFILE_DRIFT.about(
                subject, str(error), evidence=[f"{PROFILE_VARIABLE} describes it."], remedy=remedy
            )
            continue
        edit = ProfileEdit(request, profile, pools, list(configs.values()), cluster[RELEASE])
        reached = [change.pool for change in edit.changes]
        facts = _numa_facts(cluster, edit)
        changes = (EditProfile({**entry, "numa_facts": facts} if facts else entry).change(),)
        reach = Reach(pools=tuple(sorted(pool.name for pool in reached)))
        wanted = (
            f"{PROFILE_VARIABLE} asks for {described(edit.pages)} and "
            f"{' '.join(edit.arguments) or 'no other arguments'}."
        )
        behind = [node.name for pool in reached for node in pool.outdated if _lacks_it(cluster, edit, node)]
        if edit.patch:
            objections = profile_objections(edit, numa_from_facts(facts), cluster.optional(PODS_BY_NODE) or {})
            yield PROFILE_DRIFT.about(
                profile.subject,
                f"The PerformanceProfile {profile.name} is not as the inventory describes it.",
                evidence=[
                    wanted,
                    f"It has {described(profile.pages)} and "
                    f"{' '.join(profile.additional_arguments) or 'no other arguments'}.",
                    f"This reboots {listed(edit.reboots) or 'no node'}.",
                    *(f"This would be refused ({refusal}): {why}" for refusal, why in objections),
                ],
                remedy=Remedy(
                    f"Edit it, which reboots {counted(len(edit.reboots), 'node')}.", changes, reach=reach
                ).editing(*profile_edits(edit), reboots=edit.reboots),
            )
        elif (held := [pool.name for pool in reached if is_held(pool)]) or (
            behind and as_switch(entry.get("wait", True))
        ):
            state = (
                f"An earlier run left pool {listed(held)} paused." if held else f"{listed(behind)} run an older config."
            )
            yield PROFILE_DRIFT.about(
                profile.subject,
                f"The PerformanceProfile {profile.name} has not yet reached all its nodes.",
                evidence=[wanted, state],
                remedy=Remedy("Resume watching the rollout, and check each updated node.", changes, reach=reach),
            )


def _profiles(cluster: Cluster) -> list[Profile]:
    try:
        return cluster[PROFILES]
    except NotServed:
        return []


def _numa_facts(cluster: Cluster, edit: ProfileEdit) -> Json:
    """One node of each kind, with its memory rounded: this enters the approval key, and a reboot shifts the totals."""
    kinds: dict[tuple[tuple[int, int], ...], str] = {}
    facts = {node.name: cluster.fact(node, NUMA_FACT) for change in edit.changes for node in change.pool.nodes}
    if edit.pages.pages:
        for name, memories in sorted(numa_from_facts(facts).items()):
            kinds.setdefault(tuple((node, kb - kb % _MEMORY_STEP_KB) for node, kb in memories.items()), name)
    return {name: {"nodes": [{"node": node, "memory_kb": kb} for node, kb in kind]} for kind, name in kinds.items()}


def _lacks_it(cluster: Cluster, edit: ProfileEdit, node: Node) -> bool:
    current = cluster[MACHINE_CONFIGS].get(annotation(node, "currentConfig"))
    if current is None:
        return False
    has_arguments = in_order(edit.generated_line, split(kernel_arguments(current)))
    return not has_arguments or (node in edit.pool.nodes and placed_by_units([current]) != edit.pages.placed)
