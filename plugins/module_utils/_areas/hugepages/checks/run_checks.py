"""Checks of our own work: repairs that were cut off, and what could not be judged."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.cordons.foreign import who_cordoned
from ...._domain.observation import Cluster, check
from ...._domain.pools.configs import MACHINE_CONFIGS
from ...._domain.pools.phase import annotation, phase_of
from ...._domain.pools.pools import POOLS
from ...._model.errors import Unavailable
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import counted, listed
from ..actions import Uncordon
from ..model.survey import Survey
from .findings import REPAIR_UNFINISHED
from .inputs import FLEET, RUNS_AT_WORK, has_our_cordon
from .remedies import rebooting, remedy


@check(needs=[FLEET, POOLS, MACHINE_CONFIGS])
def configured_pages(cluster: Cluster) -> Iterator[Skipped]:
    for node in cluster[FLEET].in_transit:
        yield Skipped("It is between two configs, so its hugepages were not judged.", node.subject)
    try:
        cluster[POOLS], cluster[MACHINE_CONFIGS]
    except Unavailable as reason:
        yield Skipped.because(reason, "Nodes were not compared with a rendered MachineConfig.")
        return
    unknown = [
        survey.node.name
        for survey in cluster[FLEET].settled
        if (config := annotation(survey.node, "currentConfig"))
        and config not in cluster[MACHINE_CONFIGS]
        and cluster.in_scope(survey.node.name)
    ]
    if unknown:
        yield Skipped(f"The rendered config of {counted(len(unknown), 'node')} was not found ({listed(unknown, 3)}).")


@check(REPAIR_UNFINISHED, needs=[FLEET, RUNS_AT_WORK])
def unfinished_repairs(cluster: Cluster) -> Iterator[Finding]:
    for survey in (survey for survey in cluster[FLEET].settled if has_our_cordon(survey.node)):
        node = survey.node
        holder = (cluster.optional(RUNS_AT_WORK) or {}).get(node.name)
        evidence = [f"It was cordoned by {who_cordoned(node)}."]
        if holder:
            yield REPAIR_UNFINISHED.about(
                node.subject,
                f"Another run of fix_hugepages is repairing {node.name}.",
                evidence=[*evidence, f"{holder} is renewing the node's Lease."],
                remedy=Remedy("Let that run finish."),
                severity="info",
            )
        else:
            summary = f"{node.name} is still cordoned by a run of fix_hugepages that did not finish."
            yield REPAIR_UNFINISHED.about(node.subject, summary, evidence=evidence, remedy=_finishing(cluster, survey))


def _finishing(cluster: Cluster, survey: Survey) -> Remedy:
    node = survey.node
    if phase_of(node).updating:
        return Remedy("The Machine Config Operator lifts the cordon when it has updated the node.")
    if reboot := rebooting(survey):
        return remedy(cluster, survey, "Finish the repair with a reboot, and lift the cordon.", [reboot])
    if not node.ready and not survey.stale:
        return Remedy("Run fix_hugepages again once the node is Ready. If it stays down, look at its console.")
    return remedy(cluster, survey, "Lift the cordon.", [Uncordon(node.name).change(node.name)])
