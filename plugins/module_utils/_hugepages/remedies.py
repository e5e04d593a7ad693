"""The steps that fix_hugepages can take on one node, and when it leaves a node alone."""

from __future__ import annotations

import shlex
from collections.abc import Iterable

from .._checks import Cluster
from .._data import Json
from .._findings import CONSENTS, Change, Remedy
from .._machine_config.phase import phase_of
from .._machine_config.pools import why_unavailable
from .capacity import as_capacity
from .command_line import texts
from .fleet_survey import is_stuck
from .inputs import FLEET
from .sizes import Pages, resource_name, size_text
from .survey import Survey


def remedy(cluster: Cluster, survey: Survey, summary: str, changes: Iterable[Change]) -> Remedy:
    node, steps = survey.node, tuple(changes)
    stalls_it = is_stuck(node, cluster.now) if phase_of(node).updating else why_unavailable(node)
    if survey.pool and survey.pool.name in cluster[FLEET].updating_pools and not stalls_it:
        return Remedy(f"Wait until pool {survey.pool.name} has finished its update, and diagnose again.")
    needs = ",".join(consent for consent in CONSENTS if any(consent in step.needs for step in steps))
    command = ["ansible-playbook", "nodecare.core.fix_hugepages", "-e", f"nodecare_nodes={node.name}"]
    return Remedy(summary, steps, shlex.join(command + (["-e", f"nodecare_allow={needs}"] if needs else [])))


def removing(survey: Survey, sizes: Iterable[int]) -> Change:
    arguments = {"node": survey.node.name, "resources": [resource_name(size) for size in sorted(sizes)]}
    return Change("remove_resources", arguments, node=survey.node.name)


def allocating(survey: Survey, size: int) -> Change:
    placed = survey.intent.placed.get(size)
    amount: Json = {"count": survey.intent.meant[size]}
    if placed:
        amount = {"per_node": [{"node": node, "count": count} for node, count in sorted(placed.items())]}
    return Change("allocate", {"size": size_text(size), **amount}, ("allocate_memory",), survey.node.name, on_node=True)


def restarting(
    survey: Survey, *, exactly: Pages | None = None, at_least: Pages | None = None, cures: bool = True
) -> Change:
    arguments = {"capacity": as_capacity(exactly or {}), "min_capacity": as_capacity(at_least or {})}
    return Change("restart_kubelet", arguments, ("restart_kubelet",), survey.node.name, on_node=True, cures=cures)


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
    arguments = {
        "arguments": texts(words),
        "min_capacity": as_capacity(configured.promised),
        "stale_afterwards": [resource_name(size) for size in sorted(hidden)],
    }
    return Change("reboot", arguments, ("reboot",), survey.node.name, on_node=True)
