"""Checks of the pages that a node has: their number, their NUMA nodes, and how they compare with its pool's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...._domain.kubelet_config.memory_manager import STATIC
from ...._domain.leases.availability import cloud_pool
from ...._domain.observation import Cluster, check
from ...._domain.pools.phase import annotation
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import counted, listed
from ..model.capacity import allows_one_size_only, amount_kb
from ..model.evidence import asked_for, by_numa_node, chart, observed
from ..model.memory import shortage
from ..model.sizes import MIB, Pages, memory_text, pages_text, size_text, total_kb
from ..model.survey import Survey
from .findings import MISSING, UNEVEN, UNLIKE_POOL
from .inputs import FLEET
from .remedies import allocating, remedy, restarting

# Linux 6.12 itself hands out small numbers of 2M pages unevenly.
_LEAST_MISPLACED_KB = 64 * MIB
_SMALLEST_POOL_TO_COMPARE = 3


@check(MISSING, needs=[FLEET])
def missing_pages(cluster: Cluster) -> Iterator[Finding | Skipped]:
    for survey in cluster[FLEET].settled:
        node, missing = survey.node, survey.missing
        if not survey.has_capacity and any(survey.in_kernel(size) is None for size in survey.intent.meant):
            yield Skipped("Neither the Node's capacity nor the kernel's page counts are known.", node.subject)
        if not missing:
            continue
        unseen = any(survey.advertised.get(size, 0) != count for size, count in missing.items())
        changes = [allocating(survey, size) for size in sorted(missing, reverse=True)]
        # Where pages are placed on some NUMA nodes, the others keep theirs, so the total may be higher.
        exactly = {size: count for size, count in missing.items() if size not in survey.intent.placed}
        changes += [restarting(survey, exactly=exactly, at_least=missing)] if unseen else []
        steps = "Allocate them at run time" + (" and restart the kubelet." if unseen else ".")
        if survey.drifted or survey.intent.layout.faults:
            steps += " That will not survive a reboot until the kernel arguments are repaired."
        obstacle = _obstacle_to_allocating(survey)
        from_the_api = any(survey.in_kernel(size) is None for size in missing)
        inferred = survey.configuration and not survey.configuration.rendered and not survey.booted
        yield MISSING.about(
            node.subject,
            f"{node.name} has {pages_text({size: survey.present(size) for size in missing}, zeroes=True)} "
            f"instead of {pages_text(missing)}.",
            evidence=[*asked_for(survey), *observed(survey, missing), *_causes(survey)],
            remedy=Remedy(obstacle) if obstacle else remedy(cluster, survey, steps, changes),
            confidence="likely" if inferred or (from_the_api and not node.ready) else "confirmed",
            chart=chart(survey, missing),
        )


def _causes(survey: Survey) -> Iterator[str]:
    asked, memory = total_kb(survey.intent.meant), amount_kb(survey.node, "capacity", "memory")
    if 0 < memory < asked:
        yield f"That is {memory_text(asked)}, more than the node's {memory_text(memory)} of memory."
    elif not survey.booted:
        yield "The node's own files were not read, so the cause is unknown: its boot line, its memory or its kubelet."
    if not survey.booted:
        return
    for note in survey.booted.layout.faults:
        yield f"The kernel did not take {note.argument} as it is written: {note.reason}."
    if all(survey.booted.layout.pages.get(size, 0) >= count for size, count in survey.missing.items()):
        yield (
            "The boot line is right. Either memory was not enough, which dmesg shows under HugeTLB, or a Tuned "
            "profile, a file in sysctl.d or an agent lowered the count afterwards."
        )


def _obstacle_to_allocating(survey: Survey) -> str | None:
    if absent := [
        size_text(size) for size in survey.missing if survey.in_kernel(size) == 0 and size not in survey.sizes
    ]:
        return (
            f"This kernel offers no {listed(absent)} pages. An old one needs hugepagesz for that size on its boot "
            "line, and 1G pages need the pdpe1gb flag on the processor or the virtual machine."
        )
    after = {**{size: survey.present(size) for size in survey.sizes if survey.present(size)}, **survey.missing}
    if len(after) > 1 and allows_one_size_only(survey.node):
        return f"Before Kubernetes 1.19, a node cannot have {pages_text(after)}. Free the other size first, or reboot."
    memory = survey.facts.get("memory_kb") or amount_kb(survey.node, "capacity", "memory")
    if memory and (fault := shortage(memory, total_kb(after))):
        return f"Ask for fewer pages, or move the node to another pool: {fault}."
    more = sum(size * (count - survey.present(size)) for size, count in survey.missing.items())
    available = survey.facts.get("available_kb")
    if available is not None and more > available and survey.memory_manager_policy != STATIC:
        return (
            f"Drain or reboot the node: the pages need {memory_text(more)}, and {memory_text(available)} is available."
        )
    return None


@check(UNEVEN, needs=[FLEET])
def uneven_pages(cluster: Cluster) -> Iterator[Finding]:
    for survey in cluster[FLEET].settled:
        short = {size: nodes for size in survey.intent.meant if (nodes := _short_numa_nodes(survey, size))}
        # A boot line that differs is the cause, and its repair the fix.
        if not short or survey.pages_drifted:
            continue
        fix = Remedy("Move the pages with node_hugepages once they are free, or reboot the node.")
        if survey.memory_manager_policy == STATIC or all(_can_move(survey, size) for size in short):
            changes = [allocating(survey, size) for size in sorted(short, reverse=True)]
            fix = remedy(cluster, survey, "Move free pages between the NUMA nodes.", changes)
        places = listed(
            f"{size_text(size)} pages on NUMA node {listed(map(str, nodes))}" for size, nodes in short.items()
        )
        yield UNEVEN.about(
            survey.node.subject,
            f"{survey.node.name} has all its hugepages, but too few {places}.",
            evidence=[
                *asked_for(survey),
                *(f"For {size_text(size)}, that means {by_numa_node(survey.wanted_per_node(size))}." for size in short),
                *observed(survey, short),
            ],
            remedy=fix,
            chart=chart(survey, short),
        )


def _short_numa_nodes(survey: Survey, size: int) -> list[int]:
    present = survey.per_node(size)
    # A capture that lacks some NUMA node's counters does not add up.
    if size in survey.missing or len(present) < 2 or sum(present.values()) != survey.present(size):
        return []
    wanted = {node: count for node, count in survey.wanted_per_node(size).items() if node in present}
    lacking = {node: count - present[node] for node, count in wanted.items() if present[node] < count}
    if size in survey.intent.placed:
        return sorted(lacking)
    if sum(lacking.values()) < max(2, _LEAST_MISPLACED_KB // size):
        return []
    return sorted(node for node in lacking if 3 * present[node] < 2 * wanted[node])


def _can_move(survey: Survey, size: int) -> bool:
    """Only where the total stays as it is, so that the kubelet's figures stay right."""
    present, free, wanted = survey.per_node(size), survey.per_node(size, "free"), survey.wanted_per_node(size)
    keeps_total = sum({**present, **wanted}.values()) == survey.present(size)
    return keeps_total and all(present.get(node, 0) - free.get(node, 0) <= count for node, count in wanted.items())


@check(UNLIKE_POOL, needs=[FLEET])
def unlike_pool(cluster: Cluster) -> Iterator[Finding]:
    groups: dict[tuple[str, str], list[Survey]] = {}
    for survey in cluster[FLEET].settled:
        pool = survey.pool.name if survey.pool else cloud_pool(survey.node)
        if pool and survey.has_capacity:
            groups.setdefault((pool, annotation(survey.node, "currentConfig")), []).append(survey)
    for (pool, _config), members in groups.items():
        commonest, peers = Counter(frozenset(survey.advertised.items()) for survey in members).most_common(1)[0]
        if len(members) < _SMALLEST_POOL_TO_COMPARE or 2 * peers <= len(members):
            continue
        for survey in members:
            if survey.advertised != dict(commonest) and not _is_explained(survey, dict(commonest)):
                yield _outlier(survey, pool, dict(commonest), peers)


def _is_explained(survey: Survey, usual: Pages) -> bool:
    """By another finding, on this node or on the others."""
    others_fall_short = any(usual.get(size, 0) < count for size, count in survey.intent.meant.items())
    if others_fall_short and survey.intent is survey.configured:
        return True
    return bool(survey.missing or survey.stale or survey.unseen or survey.mixed or survey.pages_drifted)


def _outlier(survey: Survey, pool: str, usual: Pages, peers: int) -> Finding:
    has_fewer = any(survey.advertised.get(size, 0) < count for size, count in usual.items())
    return UNLIKE_POOL.about(
        survey.node.subject,
        f"{survey.node.name} has {pages_text(survey.advertised)}, and the rest of pool {pool} has {pages_text(usual)}.",
        evidence=[
            f"The status.capacity of {counted(peers, 'other node')} in the pool has {pages_text(usual)}.",
            *asked_for(survey),
            *observed(survey, {*usual, *survey.advertised}),
        ],
        remedy=Remedy("Compare its boot line, Tuned profile and sysctl.d with those of another node of the pool."),
        severity="warning" if has_fewer else "info",
        confidence="likely",
    )
