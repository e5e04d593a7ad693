"""After the nodes are empty: which replacements have no node, and waiting for workloads and volumes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Callable

from ...._domain.disruption.awaited import Counts
from ...._domain.disruption.options import DrainOptions
from ...._domain.disruption.recovery import Recovery, availability, namespaces_to_read
from ...._domain.scheduling.volumes import Volumes, claims_of
from ...._domain.survey import Survey
from ...._kube.kinds import NODE_VOLUMES, POD, Kind
from ...._kube.objects import full_name, uid_of
from ...._kube.pods import is_active, node_name_of, why_unschedulable, workload_of
from ...._kube.run import ClusterRun
from ...._kube.watch import View, Watches
from ...._model.data import Json, dig
from ...._model.errors import Forbidden, NodecareError
from ...._model.findings import Subject
from ...._model.forecast import NodeForecast, PodForecast
from ...._model.text import listed
from ...._model.waiting import Waiter

_ATTACHMENT = Kind("VolumeAttachment", "volumeattachments", "storage.k8s.io")
_PROMPT_KINDS = ("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet")
_SCHEDULING_SECONDS = 10
_PROGRESS_EVERY_SECONDS = 10


def stranded_pods(run: ClusterRun, watches: Watches, forecast: Sequence[NodeForecast], survey: Survey) -> list[str]:
    """The evicted pods whose replacements the scheduler has rejected. In check mode, those that it would."""
    replaced = [
        pod for node in forecast for pod in node.pods if pod.prediction.outcome not in ("stays", "ends", "waits")
    ]
    if run.check_mode:
        return sorted(pod.full_name for pod in replaced if pod.prediction.outcome == "stranded")
    doubtful = {pod.workload for pod in replaced if pod.prediction.verdict != "safe"}
    waited_before = {uid_of(pod) for pod in survey.pods_on.get("", ())}
    unplaced = _turned_down(run.client.list(POD, fields="spec.nodeName="), waited_before)
    if doubtful := {pod.workload for pod in replaced if pod.workload in doubtful or pod.workload in unplaced}:
        views = [watches.add(POD, namespace) for namespace in namespaces_to_read(doubtful)]
        before = Counter(workload_of(pod) for pod in survey.pods if is_active(pod))
        expected = Counter(pod.workload for pod in replaced if pod.prediction.outcome == "stranded")

        def settled() -> bool:
            pods = [pod for pod in _all_of(views) if is_active(pod)]
            judged = Counter(workload_of(pod) for pod in pods if node_name_of(pod) or why_unschedulable(pod))
            complete = all(judged[one] >= before[one] for one in doubtful if one.kind in _PROMPT_KINDS)
            # One that was not expected may only have met the pod that it replaces, so it gets its next tries.
            return complete and not any(
                n > expected[one] for one, n in _turned_down(pods, waited_before).items() if one in doubtful
            )

        watches.until(settled, _SCHEDULING_SECONDS)
        unplaced = _turned_down(_all_of(views), waited_before)
        # Other controllers take their time: a Job waits at least 10 s before it tries again.
        unplaced.update({one: count - unplaced[one] for one, count in expected.items() if one.kind == "Job"})
    return sorted(_first_of_each(replaced, unplaced))


def _all_of(views: Iterable[View]) -> Iterator[Json]:
    return (pod for view in views for pod in view.values())


def _turned_down(pods: Iterable[Json], known: set[str]) -> Counter[Subject]:
    return Counter(
        workload_of(pod) for pod in pods if why_unschedulable(pod) and is_active(pod) and uid_of(pod) not in known
    )


def _first_of_each(pods: Sequence[PodForecast], counts: Counter[Subject]) -> Iterator[str]:
    """A Deployment's new pod replaces no old one in particular, so those that were expected to strand are named."""
    left = counts.copy()
    for pod in sorted(pods, key=lambda pod: (pod.prediction.outcome != "stranded", pod.name)):
        if left[pod.workload] > 0:
            left[pod.workload] -= 1
            yield pod.full_name


def moving_workloads(node: NodeForecast, survey: Survey | None) -> Counts:
    """How many Ready pods they have before the drain."""
    if survey is None:
        return {}
    stay = {pod.full_name for pod in node.with_outcome("stays", "waits", "lost")}
    return availability((pod for pod in survey.pods_on.get(node.name, ()) if full_name(pod) not in stay), survey.pods)


def wait_for_workloads(run: ClusterRun, watches: Watches, before: Counts, timeout: int) -> None:
    recovery = Recovery(run.client, watches, before)
    _wait(run, watches, recovery.shortfalls, timeout, "the workloads are not back", "See why those pods do not start.")


def wait_for_volumes(run: ClusterRun, watches: Watches, options: Mapping[str, DrainOptions]) -> None:
    """For all that no remaining pod uses, so that a second run also waits for those of the first one's pods."""
    try:
        attachments = watches.add(_ATTACHMENT)
    except Forbidden:
        attachments = {}
    nodes = [watches.add(NODE_VOLUMES, fields=f"metadata.name={name}") for name in options]
    staying = [
        pod for name in options for pod in run.client.list(POD, fields=f"spec.nodeName={name}") if any(claims_of(pod))
    ]
    volumes = Volumes(run.client)
    in_use = {(node_name_of(pod), volume) for pod in staying for volume in volumes.of(pod)}
    kept = {(name, volume.name) for name, volume in in_use}
    kept |= {(name, "kubernetes.io/csi/{}^{}".format(*volume.disk)) for name, volume in in_use if volume.disk}

    def still_attached() -> Iterator[str]:
        specs = (one.get("spec") or {} for one in attachments.values())
        by_attachment = {(spec.get("nodeName"), dig(spec, "source", "persistentVolumeName")) for spec in specs}
        by_node = {
            (name, entry.get("name"))
            for view in nodes
            for name, node in view.items()
            for entry in dig(node, "status", "volumesAttached", default=())
        }
        waiting = [
            {pair for pair in found - kept if pair[0] in options and pair[1]} for found in (by_attachment, by_node)
        ]
        return (f"{volume} is attached to {name}" for name, volume in sorted(waiting[0] or waiting[1]))

    timeout = max(own.timeout for own in options.values())
    _wait(run, watches, still_attached, timeout, "the volumes have not detached", "See the CSI driver's log.")


def _wait(
    run: ClusterRun, watches: Watches, outstanding: Callable[[], Iterable[str]], timeout: int, what: str, advice: str
) -> None:
    def pause(seconds: float) -> None:
        if not watches.until(lambda: not any(outstanding()), seconds):
            run.progress(f"waiting, as {listed(outstanding(), 3)}")

    if not Waiter(timeout, pause, _PROGRESS_EVERY_SECONDS).until(lambda: not any(outstanding())):
        raise NodecareError(
            f"The nodes are empty and stay cordoned, but after {timeout} s {what}: {listed(outstanding())}. {advice}"
        )
