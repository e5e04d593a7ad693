"""The steps that fix_hugepages can take on one node, and when it leaves a node alone."""

from __future__ import annotations

from collections.abc import Iterable

from ...._domain.kubelet_config.memory_manager import STATIC, STATIC_ADVICE
from ...._domain.leases.availability import cloud_pool
from ...._domain.observation import Cluster
from ...._domain.pools.phase import annotation, phase_of
from ...._domain.pools.pools import POOLS, why_unavailable
from ...._kube.nodes import Node
from ...._model.actions import Change
from ...._model.findings import Remedy
from ...._model.secrets import REDACTED
from ..actions import Allocate, Reboot, RemoveResources, RestartKubelet
from ..model.capacity import as_capacity
from ..model.command_line import texts
from ..model.fleet_survey import is_stuck
from ..model.sizes import Pages, resource_name, size_text
from ..model.survey import Survey
from ..model.wanted_pages import Page, WantedPages
from .inputs import FLEET, profile_of

_MACHINE_ANNOTATIONS = ("cluster.x-k8s.io/machine", "machine.openshift.io/machine")


def remedy(cluster: Cluster, survey: Survey, summary: str, changes: Iterable[Change]) -> Remedy:
    node, steps = survey.node, tuple(changes)
    stalls_it = is_stuck(node, cluster.now) if phase_of(node).updating else why_unavailable(node)
    if survey.pool and survey.pool.name in cluster[FLEET].updating_pools and not stalls_it:
        return Remedy(f"Wait until pool {survey.pool.name} has finished its update, and diagnose again.")
    if not any(step.action in (Allocate.NAME, RestartKubelet.NAME) for step in steps):
        return Remedy(summary, steps)
    if survey.memory_manager_policy == STATIC:
        return _by_reboot(survey)
    unknown = " The memory manager's policy could not be read: if it is Static, drain and reboot instead."
    return Remedy(summary + (unknown if survey.memory_manager_policy is None else ""), steps)


def _by_reboot(survey: Survey) -> Remedy:
    why = "Its memory manager has the Static policy, so its kubelet would not survive a change of pages at run time."
    intent = survey.intent
    if any(count > intent.meant.get(size, 0) for size, count in survey.unseen.items()):
        return Remedy(f"{why} Put the extra pages into its boot configuration, or free them. {STATIC_ADVICE}")
    change = rebooting(survey)
    following = survey.next_boot or intent
    comes_back = survey.has_operator or (survey.facts.get("boot_tool") and following.promised == intent.promised)
    if not change and not survey.drifted and not intent.layout.faults and comes_back:
        change = Reboot([], as_capacity(intent.promised), [], reset_memory_manager=True).change(survey.node.name)
    if change:
        reset = "" if survey.has_operator else " Its memory manager's state file will be removed at each boot."
        return Remedy(f"{why} Drain and reboot it.{reset}", (change,))
    return Remedy(f"{why} {STATIC_ADVICE}")


def how_to_resize(cluster: Cluster, node: Node | None) -> str:
    """The module that sets this node's pages, to follow "with"."""
    if profile := profile_of(cluster, node):
        return f"performance_profile, in the PerformanceProfile {profile.name}"
    managed = annotation(node, "currentConfig") if node else cluster.optional(POOLS)
    return "pool_kernel_arguments" if managed else "node_kernel_arguments"


def replacement_note(node: Node) -> str:
    """A sentence to append, or nothing."""
    pool = cloud_pool(node)
    machine = next(filter(None, map(node.annotations.get, _MACHINE_ANNOTATIONS)), None)
    if not pool and not machine:
        return ""
    origin = f"is in the node pool {pool}" if pool else f"is the Machine {machine}"
    return f" It {origin}, and a machine that replaces it will not have the change: put that into its image too."


def removing(survey: Survey, sizes: Iterable[int]) -> Change:
    name = survey.node.name
    return RemoveResources(name, [resource_name(size) for size in sorted(sizes)]).change(name)


def allocating(survey: Survey, size: int) -> Change:
    if placed := survey.intent.placed.get(size):
        per_node = [{"node": node, "count": count} for node, count in sorted(placed.items())]
        return Allocate(size_text(size), per_node=per_node).change(survey.node.name)
    return Allocate(size_text(size), survey.intent.meant[size]).change(survey.node.name)


def restarting(
    survey: Survey, *, exactly: Pages | None = None, at_least: Pages | None = None, cures: bool = True
) -> Change:
    restart = RestartKubelet(as_capacity(exactly or {}), as_capacity(at_least or {}))
    return restart.change(survey.node.name, cures=cures)


def rebooting(survey: Survey) -> Change | None:
    """None where the node is as configured, or where the config is not safe to boot."""
    if not survey.has_operator:
        return _rebooting_as_meant(survey)
    configured = survey.configured
    if not survey.drifted or not configured or not (survey.configuration and survey.configuration.rendered):
        return None
    if survey.pages_drifted and configured.layout.faults:
        return None
    lost = {word.key for word in survey.lost_words}
    words = [
        word for word in configured.words if word.key in lost or (survey.pages_drifted and word.is_about_hugepages)
    ]
    if any(REDACTED in word.text for word in words):
        return None
    # An old kernel drops a size that the new line does not name, and its kubelet would leave that on the Node.
    hidden = configured.kernel.processor.sizes - configured.layout.sizes
    stale = [resource_name(size) for size in sorted(hidden)]
    return Reboot(texts(words), as_capacity(configured.promised), stale).change(survey.node.name)


def _rebooting_as_meant(survey: Survey) -> Change | None:
    """With no config to compare with, a line is repaired only where its meaning is certain: an old kernel drops pages
    that a current one allocates from it."""
    booted = survey.booted
    if not booted or booted.meant == booted.promised or not survey.facts.get("boot_tool"):
        return None
    default = booted.layout.default_size if booted.layout.default_set_by is not None else None
    groups = WantedPages(default, [Page(size, count) for size, count in booted.meant.items()]).groups()
    static = survey.memory_manager_policy == STATIC or None
    words = [word for group in groups for word in group]
    return Reboot(words, as_capacity(booted.meant), [], static).change(survey.node.name)
