"""The node_wait module: waiting until a Node is back as it should be."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from ...._domain.disruption.workloads import is_serving, workload_of
from ...._domain.scheduling.constraints import label_obstacles
from ...._kube.kinds import DAEMON_SET, NODE, POD
from ...._kube.nodes import Node, no_such_node
from ...._kube.objects import namespace_of
from ...._kube.pods import is_daemon
from ...._kube.quantities import parse_quantity
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.text import duration, listed

Amounts = dict[str, tuple[object, Decimal]]  # By resource: as it was given, and its value.


def wait_for_node(run: ClusterRun) -> None:
    name, timeout = run.params["name"], run.params["timeout"]
    exactly, at_least, allocatable = (
        _wanted_capacity(run.params[option] or {}) for option in ("capacity", "min_capacity", "min_allocatable")
    )
    old_boots = {run.params["previous_boot_id"], *run.params["previous_boot_ids"]} - {None, ""}
    if run.client.get(NODE, name) is None:
        raise no_such_node(name, (Node(raw).name for raw in run.client.list(NODE)))
    with Watches(run.client) as watches:
        view = watches.add(NODE, fields=f"metadata.name={name}")
        daemon_sets = set(run.params["daemon_sets"])
        pods = watches.add(POD, fields=f"spec.nodeName={name}") if daemon_sets else {}
        reported, deadline = "", time.monotonic() + timeout
        while True:
            node = Node(view.get(name, {}))
            run.result.update(boot_id=node.info("bootID"), capacity=dig(node.raw, "status", "capacity", default={}))
            outstanding = listed(
                [
                    *_unready(node, old_boots),
                    *_short_of(node, "capacity", exactly, at_least),
                    *_short_of(node, "allocatable", {}, allocatable),
                ]
                or _without_daemons(run, node, daemon_sets, pods.values())
            )
            # In check mode, the restart that it would wait for has not happened.
            if not outstanding or run.check_mode:
                return
            if time.monotonic() >= deadline:
                raise NodecareError(
                    f"After {duration(timeout)}, {name} {outstanding}. See its kubelet's log: journalctl -u kubelet"
                )
            if outstanding != reported:
                run.progress(f"{name} {(reported := outstanding)}")
            watches.wait(deadline - time.monotonic())


def _wanted_capacity(given: Json) -> Amounts:
    wanted = {}
    for resource, text in given.items():
        amount = parse_quantity(text)
        if amount is None:
            raise NodecareError(f"The capacity {text!r} for {resource} is not a quantity. Write it like 40Gi or 8.")
        wanted[resource] = text, amount
    return wanted


def _unready(node: Node, old_boots: Collection[str]) -> Iterator[str]:
    if old_boots and node.info("bootID") in (*old_boots, ""):
        yield "has not reported a new boot"
    if not node.ready:
        yield "is not Ready"


def _short_of(node: Node, part: str, exactly: Amounts, at_least: Amounts) -> Iterator[str]:
    for resource, (text, amount) in {**at_least, **exactly}.items():
        present = dig(node.raw, "status", part, resource, default="0")
        excess = (parse_quantity(present) or 0) - amount
        if excess < 0 or (excess > 0 and resource in exactly):
            yield f"has {present} of {resource}{' allocatable' * (part == 'allocatable')} instead of {text}"


def _without_daemons(run: ClusterRun, node: Node, wanted: set[str], pods: Iterable[Json]) -> Iterator[str]:
    present = {f"{namespace_of(pod)}/{workload_of(pod).name}": pod for pod in pods if is_daemon(pod)}
    for name in sorted(wanted):
        if name not in present:
            namespace, _slash, short = name.rpartition("/")
            template = dig(run.client.get(DAEMON_SET, short, namespace), "spec", "template", "spec")
            # It may have been deleted, or the work may have given the node other labels.
            if template is None or any(label_obstacles(template, node)):
                continue
        if not is_serving(present.get(name, {})):
            yield f"has no Ready pod of the DaemonSet {name}"
