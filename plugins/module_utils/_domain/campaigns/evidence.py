"""What shows that a node is out of service, that it is back, and that the rest of the control plane is well."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Callable

from ..._kube.kinds import DAEMON_SET
from ..._kube.nodes import Node
from ..._kube.objects import full_name, is_finished, is_terminating, name_of, namespace_of, parse_time, uid_of
from ..._kube.pods import is_daemon, is_mirror, workload_of
from ..._kube.quantities import parse_quantity
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..disruption.guards import member_names, member_pods, unready_members
from ..disruption.returning import can_return
from ..disruption.verdicts import why_it_stays
from ..disruption.workloads import is_serving
from ..scheduling.constraints import label_obstacles
from .record import Baseline, CampaignRecord


@dataclass(frozen=True)
class Sighting:
    """A Node and its pods, as they were just read."""

    node: Node
    pods: Sequence[Json] = ()

    @classmethod
    def of_a_missing_node(cls, name: str) -> Sighting:
        return cls(Node({"metadata": {"name": name}}))

    @property
    def exists(self) -> bool:
        return bool(uid_of(self.node.raw))

    @property
    def last_start(self) -> float:
        return max((start for pod in self.pods for start in _starts(pod)), default=0.0)

    def tenants(self, counts_the_terminating: bool) -> list[str]:
        """The pods that a drain would have to evict, or wait for."""
        running = (pod for pod in self.pods if not (why_it_stays(pod) or is_finished(pod) or can_return(pod)))
        return [full_name(pod) for pod in running if counts_the_terminating or not is_terminating(pod)]

    def baseline(self, peers: Sequence[Sighting]) -> Baseline:
        offered = dig(self.node.raw, "status", "allocatable", default={})
        serving = [pod for pod in self.pods if is_serving(pod)]
        return Baseline(
            {name: amount for name, amount in offered.items() if _is_special(name) and parse_quantity(amount)},
            sorted(daemon_set_of(pod) for pod in serving if is_daemon(pod)),
            sorted(full_name(pod) for pod in serving if is_mirror(pod)),
            sorted(full_name(pod) for peer in peers for pod in member_pods(peer.node, peer.pods)),
            waiting={},
        )


def _is_special(resource: str) -> bool:
    return "/" in resource or resource.startswith("hugepages-")


def daemon_set_of(pod: Json) -> str:
    return f"{namespace_of(pod)}/{workload_of(pod).name}"


def _starts(pod: Json) -> list[float]:
    containers = dig(pod, "status", "containerStatuses", default=())
    return [start for one in containers if (start := parse_time(dig(one, "state", "running", "startedAt")))]


def not_up(node: Node, old_boots: Collection[str]) -> Iterator[str]:
    if old_boots and node.info("bootID") in (*old_boots, ""):
        yield "has not reported a new boot"
    if not node.ready:
        yield "is not Ready"


def short_of(node: Node, part: str, wanted: Mapping[str, object], exactly: bool = False) -> Iterator[str]:
    """`part` is capacity or allocatable."""
    for resource, text in wanted.items():
        present = dig(node.raw, "status", part, resource, default="0")
        excess = (parse_quantity(present) or 0) - (parse_quantity(text) or 0)
        if excess < 0 or (excess > 0 and exactly):
            where = " allocatable" if part == "allocatable" else ""
            yield f"has {present} of {resource}{where} instead of {text}"


def serving_since_the_work(seen: Sighting, record: CampaignRecord) -> list[Json]:
    """After a reboot, a pod keeps the status of the boot before until its kubelet gets to it."""
    has_rebooted = record.old_boots or (record.boot and record.boot != seen.node.info("bootID"))
    since = record.last_start if has_rebooted else 0
    return [pod for pod in seen.pods if is_serving(pod) and all(start > since for start in _starts(pod))]


def belongs_on(source: Source, daemon_set: str, node: Node) -> bool:
    """It may have been deleted, or the work may have given the node other labels."""
    namespace, _slash, name = daemon_set.rpartition("/")
    template = dig(source.get(DAEMON_SET, name, namespace), "spec", "template", "spec")
    return template is not None and not any(label_obstacles(template, node))


def missing_daemons(wanted: Collection[str], serving: Sequence[Json], belongs: Callable[[str], bool]) -> Iterator[str]:
    present = {daemon_set_of(pod) for pod in serving if is_daemon(pod)}
    for name in sorted(set(wanted) - present):
        if belongs(name):
            yield f"has no Ready pod of the DaemonSet {name}"


def missing_static_pods(seen: Sighting, wanted: Collection[str], serving: Sequence[Json]) -> Iterator[str]:
    members = map(full_name, member_pods(seen.node, seen.pods))
    for name in sorted({*wanted, *members} - set(map(full_name, serving))):
        yield f"has no Ready static pod {name}"


def sick_members(seen: Sighting, peers: Sequence[Sighting], known: Collection[str]) -> Iterator[str]:
    """`known` has the member pods that the peers had before the work."""
    own = {name_of(pod).removesuffix(seen.node.name) for pod in member_pods(seen.node, seen.pods)}
    for peer in peers:
        name, present = peer.node.name, member_pods(peer.node, peer.pods)
        if not peer.node.ready:
            yield f"the control-plane node {name} is not Ready"
        yield from (f"{pod} is not Ready" for pod in unready_members(peer.node, peer.pods))
        # A member whose manifest has gone has no pod that could be unready.
        had = {pod.partition("/")[2] for pod in known if pod.partition("/")[2] in member_names(name)}
        alike = {prefix + name for prefix in own} if peer.node.roles == seen.node.roles else set()
        yield from (f"{name} has no pod {pod}" for pod in sorted((had | alike) - set(map(name_of, present))))
