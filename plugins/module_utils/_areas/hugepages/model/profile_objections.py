"""The reasons not to edit a PerformanceProfile that the operator's webhook does not know."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...._domain.pools.pools import Pool
from ...._kube.kinds import Kind
from ...._kube.objects import condition, holds, name_of
from ...._kube.quantities import parse_quantity
from ...._model.data import Json, dig
from ...._model.errors import NodecareError, Objection
from ...._model.text import listed
from .command_line import hugepage_text, split
from .facts import NUMA_FACT
from .kernels import ANY_PROCESSOR, Kernel
from .layout import layout_of
from .memory import TOO_LITTLE_MEMORY
from .objections import outvoted, overridden, unfit_nodes
from .pool_sizing import NumaMemory, cpu_objections, resized
from .profile_edit import ProfileEdit
from .profiles import PAUSE_ANNOTATION, TUNED_ANNOTATION, Profile, hugepage_arguments
from .sizes import memory_text, pages_text, total_kb
from .sizing import PodsByNode, unfit_workloads

NODE_TOPOLOGY = Kind("NodeResourceTopology", "noderesourcetopologies", "topology.node.k8s.io", ("v1alpha2", "v1alpha1"))


def profile_objections(edit: ProfileEdit, numa: NumaMemory, pods: PodsByNode | None) -> Iterator[Objection]:
    profile = edit.profile
    if profile.paused:
        yield Objection(
            "profile-paused",
            f"The PerformanceProfile {profile.name} has the annotation {PAUSE_ANNOTATION}, so the operator would "
            "ignore this change. Have whoever paused it remove that.",
        )
    if reason := why_not_applied(profile, edit.pool):
        yield Objection("profile-not-applied", f"{reason} Fix that first.")
    if edit.changes_the_line and (reason := _why_no_arguments_follow(edit)):
        yield Objection("profile-not-applied", reason)
    yield from _set_elsewhere(edit)
    yield from _misread(edit)
    for change in edit.changes:
        for kernel in change.kernels:
            yield from overridden(edit.config_names[0], change, kernel, {}, f"the PerformanceProfile {profile.name}")
        yield from outvoted(edit.config_names[0], edit.new_words, change, {}, movable=False)
        yield from unfit_nodes(change, numa)
        if edit.pages is not profile.pages:
            yield from _unfit_numa_nodes(edit, change.pool, numa)
        yield from cpu_objections(change, edit.new_words, profile)
        if (nodes := resized(change, numa)) and pods is None:
            yield Objection(
                "workloads-do-not-fit",
                f"The pods of pool {change.pool.name} cannot be listed, so they may no longer fit. Allow that.",
            )
        yield from unfit_workloads(f"pool {change.pool.name}", nodes, pods or {})


def _why_no_arguments_follow(edit: ProfileEdit) -> str | None:
    writes_none = f"the tuning operator would not update {edit.config_names[0]}"
    if len(edit.changes) > 1:
        return (
            f"The pools {listed(change.pool.name for change in edit.changes)} all select the configs of the "
            f"PerformanceProfile {edit.profile.name}, so {writes_none}. "
            "Give its nodes a pool and a profile of their own."
        )
    if down := [node.name for node in edit.pool.nodes if node.down]:
        return (
            f"Each node must compute the new command line, so while {listed(down)} is not Ready, {writes_none}. "
            "Bring it back first."
        )
    return None


def why_not_applied(profile: Profile, pool: Pool) -> str | None:
    if failure := creation_failure(profile):
        return failure
    lines = {
        node.annotations[TUNED_ANNOTATION]: node.name for node in pool.nodes if TUNED_ANNOTATION in node.annotations
    }
    if len(lines) > 1:
        return (
            f"The nodes of pool {pool.name} do not agree on bootcmdline, so the operator writes no arguments. Compare "
            f"the annotation {TUNED_ANNOTATION} and the CPUs of {listed(lines.values())}."
        )
    return None


def creation_failure(profile: Profile) -> str | None:
    degraded = condition(profile.raw, "Degraded")
    if holds(profile.raw, "Degraded") and degraded.get("reason") == "ComponentCreationFailed":
        message = str(degraded.get("message") or "it gives no reason").rstrip(".")
        return f"The operator cannot create the configs of the PerformanceProfile {profile.name}: {message}."
    return None


def numa_from_facts(facts: Mapping[str, Any]) -> NumaMemory:
    """By Node name, the fact nodecare_numa or the facts that hold it."""
    try:
        nodes = {name: dig(fact, NUMA_FACT, default=fact)["nodes"] for name, fact in facts.items() if fact}
        return {name: {int(one["node"]): int(one["memory_kb"] or 0) for one in numa} for name, numa in nodes.items()}
    except (KeyError, TypeError, ValueError):
        raise NodecareError(f"numa_facts must map each Node's name to its fact {NUMA_FACT}, from numa_facts.") from None


def numa_from_topologies(topologies: list[Json]) -> NumaMemory:
    """The NUMA Resources Operator publishes one for each node."""
    known: dict[str, dict[int, int]] = {}
    for topology in topologies:
        for zone in topology.get("zones") or ():
            number = str(zone.get("name")).removeprefix("node-")
            memory: Json = next((one for one in zone.get("resources") or () if one.get("name") == "memory"), {})
            if number.isdecimal():
                known.setdefault(name_of(topology), {})[int(number)] = (
                    int(parse_quantity(memory.get("capacity")) or 0) // 1024
                )
    return known


def _set_elsewhere(edit: ProfileEdit) -> Iterator[Objection]:
    """A Tuned of the user's own can include the profile's, and replace its pages."""
    stored = split([*hugepage_arguments(edit.profile.pages), *edit.profile.additional_arguments])
    asked, given = (layout_of(words, Kernel(ANY_PROCESSOR)).pages for words in (stored, edit.generated_line))
    if edit.generated_line and asked != given and not edit.profile.paused:
        yield Objection(
            "profile-not-applied",
            f"{edit.config_names[0]} gives {pages_text(given)}, and the PerformanceProfile {edit.profile.name} "
            "asks for "
            f"{pages_text(asked)}. If it was edited just now, wait a minute. Otherwise a Tuned of your own sets the "
            "pages: see oc get tuneds -A, and remove them there first.",
        )


def _misread(edit: ProfileEdit) -> Iterator[Objection]:
    own, extra = split(hugepage_arguments(edit.pages)), split(edit.arguments)
    kernel = next((kernel for change in edit.changes for kernel in change.kernels), Kernel())
    alone, together = layout_of(own, kernel), layout_of([*own, *extra], kernel)
    if any(together.pages.get(size, 0) != alone.pages.get(size, 0) for size in alone.set_by):
        yield Objection(
            "count-overridden",
            f"The profile's additionalKernelArgs have {hugepage_text(extra)}, so the nodes would get "
            f"{pages_text(together.pages)} instead of {pages_text(alone.pages)}. Give additional_arguments "
            "without that.",
        )
    for note in together.faults[:1]:
        yield Objection(
            "argument-ignored",
            f"The kernel would not take {note.argument} as it is written: {note.reason}. Set pages only with "
            "hugepages, and give additional_arguments without them.",
        )


def _unfit_numa_nodes(edit: ProfileEdit, pool: Pool, numa: NumaMemory) -> Iterator[Objection]:
    placed = edit.pages.placed
    for name in (node.name for node in pool.nodes if numa.get(node.name)):
        memories = numa[name]
        if absent := sorted({node for counts in placed.values() for node in counts} - memories.keys()):
            yield Objection(
                "no-numa-node",
                f"{name} has no NUMA node {absent[0]}, so it would start without those pages. "
                f"The choices are {listed(map(str, sorted(memories)), 16)}.",
            )
            return
        for node, memory in memories.items():
            reserve = edit.profile.reserved_kb.get(node, 0)
            # Pages from the command line move on from a full NUMA node, but they do not leave the reserve free.
            shares = {size: count // len(memories) for size, count in edit.pages.spread.items()} if reserve else {}
            pages = {**shares, **{size: counts[node] for size, counts in placed.items() if node in counts}}
            needed = memory // 50 + reserve
            if memory and total_kb(pages) > memory - needed:
                yield Objection(
                    TOO_LITTLE_MEMORY,
                    f"NUMA node {node} of {name} has {memory_text(memory)} and must keep {memory_text(needed)}, so "
                    f"{pages_text(pages)} does not fit there. Ask for fewer pages on that NUMA node.",
                )
                return
