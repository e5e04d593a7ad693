"""The node_wait module: waiting until a Node is back as it should be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..._domain.campaigns.evidence import belongs_on, missing_daemons, not_up, short_of
from ..._domain.disruption.workloads import is_serving
from ..._domain.pools.phase import is_degraded
from ..._kube.kinds import NODE, POD
from ..._kube.nodes import Node, no_such_node
from ..._kube.quantities import parse_quantity
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.text import duration, listed
from ..._model.waiting import Waiter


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
        waiter = Waiter(timeout, watches.wait, every=timeout)
        for _look in waiter:
            node = Node(view.get(name, {}))
            run.result.update(boot_id=node.info("bootID"), capacity=dig(node.raw, "status", "capacity", default={}))
            outstanding = listed(
                [
                    *not_up(node, old_boots),
                    *short_of(node, "capacity", exactly, exactly=True),
                    *short_of(node, "capacity", at_least),
                    *short_of(node, "allocatable", allocatable),
                    *(["is still degraded"] if run.params["not_degraded"] and is_degraded(node) else []),
                ]
                or _without_daemons(run, node, daemon_sets, pods.values())
            )
            # In check mode, the restart that it would wait for has not happened.
            if not outstanding or run.check_mode:
                return
            if waiter.is_news(outstanding):
                run.progress(f"{name} {outstanding}")
    raise NodecareError(
        f"After {duration(timeout)}, {name} {outstanding}. See its kubelet's log: journalctl -u kubelet"
    )


def _wanted_capacity(given: Json) -> Json:
    for resource, text in given.items():
        if parse_quantity(text) is None:
            raise NodecareError(f"The capacity {text!r} for {resource} is not a quantity. Write it like 40Gi or 8.")
    return given


def _without_daemons(run: ClusterRun, node: Node, wanted: set[str], pods: Iterable[Json]) -> Iterator[str]:
    return missing_daemons(wanted, list(filter(is_serving, pods)), lambda name: belongs_on(run.client, name, node))
