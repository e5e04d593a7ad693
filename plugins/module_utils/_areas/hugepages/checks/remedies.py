"""The steps that fix_hugepages can take on one node, and when it leaves a node alone."""

from __future__ import annotations

from collections.abc import Iterable

from ...._domain.observation import Cluster
from ...._domain.pools.phase import phase_of
from ...._domain.pools.pools import why_unavailable
from ...._model.actions import Change
from ...._model.findings import Remedy
from ..actions import Allocate, Reboot, RemoveResources, RestartKubelet
from ..model.capacity import as_capacity
from ..model.command_line import texts
from ..model.fleet_survey import is_stuck
from ..model.sizes import Pages, resource_name, size_text
from ..model.survey import Survey
from .inputs import FLEET


def remedy(cluster: Cluster, survey: Survey, summary: str, changes: Iterable[Change]) -> Remedy:
    node, steps = survey.node, tuple(changes)
    stalls_it = is_stuck(node, cluster.now) if phase_of(node).updating else why_unavailable(node)
    if survey.pool and survey.pool.name in cluster[FLEET].updating_pools and not stalls_it:
        return Remedy(f"Wait until pool {survey.pool.name} has finished its update, and diagnose again.")
    return Remedy(summary, steps)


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
    """None where the node is as configured, or where the config is no safe thing to boot it into."""
    configured = survey.configured
    if not survey.drifted or not configured or not (survey.configuration and survey.configuration.rendered):
        return None
    if survey.pages_drifted and configured.layout.faults:
        return None
    lost = {word.key for word in survey.lost_words}
    words = [
        word for word in configured.words if word.key in lost or (survey.pages_drifted and word.is_about_hugepages)
    ]
    # An old kernel drops a size that the new line does not name, and its kubelet would leave that on the Node.
    hidden = configured.kernel.processor.sizes - configured.layout.sizes
    stale = [resource_name(size) for size in sorted(hidden)]
    return Reboot(texts(words), as_capacity(configured.promised), stale).change(survey.node.name)
