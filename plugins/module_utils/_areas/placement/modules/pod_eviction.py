"""The pod_eviction module: moving pods one at a time, each once the one before has been replaced."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence

from ...._domain.scheduling.constraints import fits, is_object_name, why_none
from ...._kube.eviction import Answer, evict
from ...._kube.kinds import NODE, POD
from ...._kube.nodes import Node
from ...._kube.objects import controller_of, full_name, holds, is_terminating, namespace_of, uid_of
from ...._kube.pods import is_active, node_name_of, runs_a_vm, why_unschedulable
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.text import duration

_RETRY_SECONDS = 2
_REPLACING_KINDS = ("ReplicaSet", "StatefulSet", "ReplicationController")


def evict_pods(run: ClusterRun) -> None:
    names, namespace = list(dict.fromkeys(run.params["name"])), run.params["namespace"]
    if not names or not all(map(is_object_name, [namespace, *names])):
        raise NodecareError(f"{names} in {namespace!r} names no pod. Give the namespace, and each pod's name alone.")
    found = (run.client.get(POD, name, namespace) for name in names)
    pods = [pod for pod in found if pod and (not run.params["uid"] or uid_of(pod) in run.params["uid"])]
    nodes = [Node(raw) for raw in run.client.list(NODE)] if pods else []
    for pod in pods:
        if not is_terminating(pod):
            _vet(run, pod, nodes)
    run.result["evicted"] = []
    for pod in pods:
        if run.check_mode:
            _record(run, pod)
        else:
            _move(run, pod)


def _vet(run: ClusterRun, pod: Json, nodes: Sequence[Node]) -> None:
    owner = (controller_of(pod) or {}).get("kind")
    if runs_a_vm(pod):
        run.refuse(
            "runs-a-vm", f"Pod {full_name(pod)} runs a VM, which eviction may shut down. Migrate the VM instead."
        )
    elif owner is None:
        run.refuse(
            "no-controller", f"Pod {full_name(pod)} has no controller, so nothing would replace it. Move it by hand."
        )
    if owner in _REPLACING_KINDS and not any(not node.down and fits(pod["spec"], node) for node in nodes):
        run.refuse(
            "no-node-matches",
            f"No schedulable node could take a replacement for pod {full_name(pod)}. "
            f"{' '.join(why_none(pod['spec'], nodes))} Label or uncordon a node first.",
        )


def _record(run: ClusterRun, pod: Json) -> None:
    if not is_terminating(pod):
        run.record(f"Pod {full_name(pod)}", {"node": node_name_of(pod)}, {})
        run.result["evicted"].append(full_name(pod))


def _move(run: ClusterRun, pod: Json) -> None:
    timeout = run.params["timeout"]
    deadline = time.monotonic() + timeout
    with Watches(run.client) as watches:
        view = watches.add(POD, namespace_of(pod))
        serving = sum(holds(one, "Ready") for one in _siblings(pod, view.values()))
        while (eviction := evict(run.client, pod)).answer not in (Answer.ACCEPTED, Answer.GONE):
            if eviction.answer.final or time.monotonic() >= deadline:
                raise NodecareError(
                    f"Pod {full_name(pod)} was not evicted: {eviction.answer.value}. {eviction.message} Fix that, "
                    "then run again."
                )
            run.progress(f"{full_name(pod)}: {eviction.answer.value}")
            time.sleep(max(0, min(eviction.retry_after or _RETRY_SECONDS, _RETRY_SECONDS, deadline - time.monotonic())))
        _record(run, pod)

        def replaced() -> bool:
            gone = all(uid_of(one) != uid_of(pod) for one in view.values())
            return gone and sum(holds(one, "Ready") for one in _siblings(pod, view.values())) >= serving

        if run.params["wait"] and not watches.until(replaced, timeout):
            stuck = next(filter(None, map(why_unschedulable, _siblings(pod, view.values()))), None)
            raise NodecareError(
                f"Pod {full_name(pod)} was evicted, but after {duration(timeout)} it has not been replaced by a Ready "
                f"one{f': {stuck}' if stuck else '.'} No further pod was evicted. Look at its workload."
            )


def _siblings(pod: Json, pods: Iterable[Json]) -> list[Json]:
    """The active pods of its controller, where that is of a kind that keeps up their number."""
    owner = controller_of(pod) or {}
    if owner.get("kind") not in _REPLACING_KINDS:
        return []
    return [one for one in pods if is_active(one) and _family(controller_of(one) or {}) == _family(owner)]


def _family(owner: Json) -> tuple[str, str]:
    """During a rollout, a Deployment's next pod may come from its next ReplicaSet."""
    kind, name = owner.get("kind", ""), owner.get("name", "")
    return kind, name.rpartition("-")[0] or name if kind == "ReplicaSet" else name
