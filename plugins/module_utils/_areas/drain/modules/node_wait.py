"""The node_wait module: waiting until a Node is back as it should be."""

from __future__ import annotations

import time
from collections.abc import Iterator
from decimal import Decimal

from ...._domain.pools.phase import annotation, is_degraded
from ...._kube.kinds import NODE
from ...._kube.nodes import Node, no_such_node
from ...._kube.quantities import parse_quantity
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.text import duration, listed

Amounts = dict[str, tuple[object, Decimal]]  # By resource: as it was given, and its value.


def wait_for_node(run: ClusterRun) -> None:
    name, timeout = run.params["name"], run.params["timeout"]
    exactly, at_least = (_wanted_capacity(run.params[option] or {}) for option in ("capacity", "min_capacity"))
    if run.client.get(NODE, name) is None:
        raise no_such_node(name, (Node(raw).name for raw in run.client.list(NODE)))
    with Watches(run.client) as watches:
        view = watches.add(NODE, fields=f"metadata.name={name}")
        reported, deadline = "", time.monotonic() + timeout
        while True:
            node = Node(view.get(name, {}))
            run.result.update(boot_id=node.info("bootID"), capacity=dig(node.raw, "status", "capacity", default={}))
            degraded = [f"is Degraded ({annotation(node, 'reason')[:300]})"] * (
                run.params["not_degraded"] and is_degraded(node)
            )
            outstanding = listed([*_outstanding(node, run.params["previous_boot_id"], exactly, at_least), *degraded])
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
            raise NodecareError(f"The capacity {text!r} for {resource} is no quantity. Write it like 40Gi or 8.")
        wanted[resource] = text, amount
    return wanted


def _outstanding(node: Node, old_boot: str | None, exactly: Amounts, at_least: Amounts) -> Iterator[str]:
    if old_boot and node.info("bootID") in (old_boot, ""):
        yield "has not reported a new boot"
    if not node.ready:
        yield "is not Ready"
    for resource, (text, amount) in {**at_least, **exactly}.items():
        present = dig(node.raw, "status", "capacity", resource, default="0")
        excess = (parse_quantity(present) or 0) - amount
        if excess < 0 or (excess > 0 and resource in exactly):
            yield f"has {present} of {resource} instead of {text}"
