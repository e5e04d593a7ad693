"""Static pods, which the kubelet runs from files on its node."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.causes.catalogue import recognise_in_a_pod
from ...._domain.causes.quoting import excerpt
from ...._domain.observation import Cluster, check
from ...._domain.pod_states import container_statuses, keeps_crashing, last_exit, manages_nodes
from ...._domain.troubles import MOMENT, TROUBLED
from ...._kube.objects import full_name, subject_of
from ...._kube.pods import is_mirror, node_name_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import counted
from .boots import has_just_started
from .common import being_down, kubectl, links
from .findings import DISK, NOT_STARTING, STATIC_POD
from .inputs import HOSTS

_RESTARTS = 3


@check(STATIC_POD, needs=[TROUBLED, HOSTS, MOMENT])
def crashing_static_pods(cluster: Cluster) -> Iterator[Finding]:
    troubled, nodes = cluster[TROUBLED], {node.name: node for node in cluster.nodes}
    for pod in filter(is_mirror, (*troubled.unready, *troubled.pending)):
        node, container = nodes.get(node_name_of(pod)), next(filter(_crashes, container_statuses(pod)), None)
        if not (node and container) or node.down or not cluster.in_scope(node.name) or has_just_started(cluster, node):
            continue
        if manages_nodes(pod) and keeps_crashing(pod):
            continue  # That is health-controller-failing.
        known = recognise_in_a_pod(last_exit(pod))
        yield STATIC_POD.about(
            subject_of(pod),
            f"The static pod {full_name(pod)} on {node.name} keeps crashing: {container.get('name')} exits with status "
            f"{dig(container, 'lastState', 'terminated', 'exitCode')}, after "
            f"{counted(container['restartCount'], 'restart')}{f', because {known.meaning}' if known else ''}.",
            evidence=[excerpt(last_exit(pod), known)],
            remedy=Remedy(
                known.advice if known else STATIC_POD.advice,
                command=kubectl("logs", pod, f"--container={container.get('name')}", "--tail=50"),
            ),
            cause=known,
        ).linked(
            follows_from=being_down([node]) + links([DISK], [node.subject]) + links([NOT_STARTING], [subject_of(pod)])
        )


def _crashes(container: Json) -> bool:
    backs_off = dig(container, "state", "waiting", "reason") == "CrashLoopBackOff"
    failed_again = backs_off or dig(container, "state", "terminated", "exitCode")
    failed_before = dig(container, "lastState", "terminated", "exitCode")
    return bool(failed_again and failed_before and (container.get("restartCount") or 0) >= _RESTARTS)
