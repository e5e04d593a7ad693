"""Checks of what a Node advertises against what its kernel has."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._kube.nodes import Node
from ...._kube.objects import condition, parse_time
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from ..model.capacity import allows_one_size_only
from ..model.evidence import asked_for, observed
from ..model.sizes import pages_text, quantity, resource_name
from ..model.survey import Survey
from .findings import KUBELET_UNAWARE, MIXED_SIZES, STALE_RESOURCE
from .inputs import FLEET
from .remedies import remedy, removing, restarting

_SILENCE_SECONDS = 900  # A kubelet posts its status every five minutes.


@check(STALE_RESOURCE, needs=[FLEET])
def stale_resources(cluster: Cluster) -> Iterator[Finding]:
    for survey in (survey for survey in cluster[FLEET].settled if survey.stale):
        node, stale = survey.node, survey.stale
        names = listed(resource_name(size) for size in sorted(stale))
        steps, changes = f"Remove {names} from the Node's status.", [removing(survey, stale)]
        if _kubelet_reports(cluster, node) and not allows_one_size_only(node) and stale.keys() <= survey.sizes.keys():
            steps = "Restart the kubelet, which still reports the count that it read when it started."
            changes = [restarting(survey, exactly=dict.fromkeys(stale, 0))]
        elif _is_locked_out(survey) and survey.unseen and not survey.mixed:
            changes.append(restarting(survey, exactly=survey.unseen, cures=False))
        amounts = listed(f"{quantity(size * count)} of {resource_name(size)}" for size, count in sorted(stale.items()))
        seen = all(survey.in_kernel(size) is not None for size in stale)
        yield STALE_RESOURCE.about(
            node.subject,
            f"The Node {node.name} advertises {amounts}, which its kernel {'does not' if seen else 'should not'} have.",
            evidence=[*observed(survey, stale), *asked_for(survey), *_consequences(survey)],
            remedy=remedy(cluster, survey, steps, changes),
            confidence="confirmed" if seen else "likely",
        )


def _kubelet_reports(cluster: Cluster, node: Node) -> bool:
    """Only a kubelet that still posts its status would put a removed resource back."""
    heartbeat = parse_time(condition(node.raw, "Ready").get("lastHeartbeatTime"))
    # A dump's time is that of its end, which may be long after the Node was read.
    return node.ready and heartbeat is not None and (not cluster.live or cluster.now - heartbeat < _SILENCE_SECONDS)


def _is_locked_out(survey: Survey) -> bool:
    return bool(survey.stale) and allows_one_size_only(survey.node)


def _consequences(survey: Survey) -> Iterator[str]:
    if survey.kernel.old_parser and survey.stale.keys() - survey.intent.layout.sizes:
        yield "With another default size, this kernel hides the size, so the kubelet never overwrites its count."
    if _is_locked_out(survey):
        yield (
            f"The kubelet is {survey.node.info('kubeletVersion')}. Before 1.19, its report of another size is rejected "
            "with 'may not have pre-allocated hugepages for multiple page sizes'."
        )


@check(KUBELET_UNAWARE, needs=[FLEET])
def unaware_kubelets(cluster: Cluster) -> Iterator[Finding]:
    for survey in cluster[FLEET].settled:
        if not survey.unseen or survey.mixed or _is_locked_out(survey):
            continue
        reported = {size: survey.advertised.get(size, 0) for size in survey.unseen}
        hides_configured = any(count < survey.intent.meant.get(size, 0) for size, count in reported.items())
        changes = [restarting(survey, exactly=survey.unseen)]
        yield KUBELET_UNAWARE.about(
            survey.node.subject,
            f"{survey.node.name} has {pages_text(survey.unseen, zeroes=True)}, but its kubelet reports "
            f"{pages_text(reported, zeroes=True)}.",
            evidence=[*observed(survey, survey.unseen), "The kubelet takes the counts in only when it starts."],
            remedy=remedy(cluster, survey, "Restart the kubelet. No reboot is needed.", changes),
            severity="error" if hides_configured else None,
        )


@check(MIXED_SIZES, needs=[FLEET])
def mixed_sizes(cluster: Cluster) -> Iterator[Finding]:
    for survey in (survey for survey in cluster[FLEET].settled if survey.mixed):
        yield MIXED_SIZES.about(
            survey.node.subject,
            f"{survey.node.name} has {pages_text(survey.mixed)}, and its Kubernetes accepts only one size.",
            evidence=[*observed(survey, survey.mixed), f"The kubelet is {survey.node.info('kubeletVersion')}."],
            remedy=Remedy("Set one size to 0 pages with node_hugepages and in its configuration, or upgrade to 1.19."),
        )
