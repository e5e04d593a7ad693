"""Keeping all runs together within each pool's limit of unavailable nodes."""

from __future__ import annotations

import contextlib
import random
import re
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Callable

from ..._kube.kinds import NODE
from ..._kube.lookup import list_if_served
from ..._kube.nodes import Node, no_such_node
from ..._kube.run import ClusterRun
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.text import listed
from ..pools.pools import MACHINE_CONFIG_POOL
from .availability import Availability
from .lease import RENEW_SECONDS, SECONDS, Leases, new_holder

REFUSAL = "max-unavailable"
LIMIT_OPTIONS: Json = {
    "max_unavailable": {"type": "str"},
    "room_timeout": {"type": "int", "default": 30},
    "holder": {"type": "str"},
}


def checked_limit(name: str, value: object) -> str:
    text = str(value).strip()
    if not re.fullmatch(r"[1-9]\d{0,8}%?", text):
        raise NodecareError(f"{name} is {text!r}. Give a number from 1 up, or a share such as 10%.")
    return text


def in_batches(
    run: ClusterRun,
    nodes: list[Node],
    work: Callable[[list[Node]], None],
    needs_lease: Callable[[Node], bool] = lambda node: True,
) -> None:
    """Hands `work` as many nodes at a time as there is room for. It is taken to leave them cordoned."""
    if run.params["max_unavailable"] is None or run.overrides(REFUSAL):
        work(nodes)
        return
    admission = Admission(run)
    if settled := [node for node in nodes if not needs_lease(node)]:
        work(settled)
    waiting = [node.name for node in nodes if node not in settled]
    while waiting:
        batch = admission.claim(waiting)
        with admission.kept(batch):
            work(batch)
        waiting = [name for name in waiting if name not in {node.name for node in batch}]


class Admission:
    def __init__(self, run: ClusterRun, lease_seconds: int = SECONDS) -> None:
        self._run = run
        self._limit = checked_limit("max_unavailable", run.params["max_unavailable"] or 1)
        self.leases = Leases(run.client, run.params["holder"] or new_holder(), lease_seconds)
        self.taken: set[str] = set()  # Those Leases that an earlier task of the same run did not already hold.
        self._imagined: list[str] = []

    def claim(self, names: Sequence[str]) -> list[Node]:
        """Waits for room, and returns one or more of the nodes, whose Leases are then held."""
        run, holder = self._run, self.leases.holder
        started = last_rival = time.monotonic()
        reported = ""
        while True:
            availability = self._count(names)
            if chosen := availability.admitted(names, holder):
                if batch := self._secure(chosen, availability):
                    return batch
                time.sleep(random.uniform(0, 0.5))
                continue
            now, why = time.monotonic(), availability.why_not_admitted(names[0], holder)
            if any(availability.rival_at_work(name, holder) for name in names):
                last_rival = now
            patience = run.params["room_timeout"]
            if run.check_mode or now - last_rival >= patience or now - started >= max(patience, run.params["timeout"]):
                run.refuse(
                    REFUSAL,
                    f"{listed(names)} cannot go out of service: {why}. Bring a node back, or raise max_unavailable.",
                )
                return [availability.nodes[name] for name in names]
            if why != reported:
                run.progress(f"{listed(names)} must wait: {why}")
                reported = why
            time.sleep(random.uniform(0.5, 1) * (1 + len(availability.nodes) / 200))

    @contextlib.contextmanager
    def kept(self, batch: Sequence[Node]) -> Iterator[None]:
        names = [node.name for node in batch if node.name in self.taken]
        done = threading.Event()

        def keep_renewing() -> None:
            while not done.wait(RENEW_SECONDS):
                for name in names:
                    with contextlib.suppress(NodecareError):
                        self.leases.renew(name)

        threading.Thread(target=keep_renewing, daemon=True).start()
        try:
            yield
        finally:
            done.set()
            # A Lease that cannot be released expires, and the work's own result matters more.
            with contextlib.suppress(NodecareError):
                self._release(names)

    def _secure(self, chosen: list[str], availability: Availability) -> list[Node]:
        """Take, then count again: of two runs that race, at least one sees the other's Lease and steps back."""
        if self._run.check_mode:
            self._imagined += chosen
            return [availability.nodes[name] for name in chosen]
        new = [name for name in chosen if name not in availability.holders]
        self.taken.update(name for name in new if self.leases.take(name))
        recount = self._count(chosen)
        held = [name for name in chosen if recount.holders.get(name) == self.leases.holder]
        confirmed = recount.admitted(held, self.leases.holder)
        self._release([name for name in new if name not in confirmed])
        return [recount.nodes[name] for name in confirmed]

    def _release(self, names: Sequence[str]) -> None:
        for name in names:
            self.taken.discard(name)
            self.leases.release(name)

    def _count(self, names: Sequence[str]) -> Availability:
        client = self._run.client
        # Leases first: a run lets go of its Lease only after its cordon is there to be seen.
        holders = self.leases.holders()
        nodes = [Node(raw) for raw in client.list(NODE)]
        availability = Availability(nodes, list_if_served(client, MACHINE_CONFIG_POOL), holders, self._limit)
        availability.assume_cordoned(self._imagined)
        for name in names:
            if name not in availability.nodes:
                raise no_such_node(name, availability.nodes)
        return availability
