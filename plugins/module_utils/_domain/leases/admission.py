"""Keeping all runs together within each pool's limit of unavailable nodes, and the control plane within its quorum."""

from __future__ import annotations

import contextlib
import random
import threading
import time
from collections.abc import Iterator, Sequence

from ..._kube.kinds import NODE
from ..._kube.lookup import list_if_served
from ..._kube.nodes import Node, no_such_node
from ..._kube.run import ClusterRun
from ..._model.data import Json
from ..._model.errors import NodecareError, Refusal
from ..._model.options import checked_limit
from ..._model.text import listed
from ..pools.pools import MACHINE_CONFIG_POOL
from .availability import OVER_THE_LIMIT, QUORUM_AT_RISK, Availability, Claim, Obstacle
from .lease import RENEW_SECONDS, SECONDS, Leases, new_holder

LIMIT_OPTIONS: Json = {
    "max_unavailable": {"type": "str"},
    "room_timeout": {"type": "int", "default": 30},
    "holder": {"type": "str"},
}


def claims_for(run: ClusterRun, nodes: Sequence[Node], *, stops_work: bool, limit: str | None = None) -> list[Claim]:
    """For those that need a Lease. `stops_work` is true of a drain or a restart, and false of a mere cordon."""
    claims = []
    for node in nodes:
        with run.for_node(node.name):
            given = run.params["max_unavailable"] or limit
            own = None if given is None or run.overrides(OVER_THE_LIMIT) else checked_limit("max_unavailable", given)
            guarded = stops_work and node.is_control_plane
            if own or guarded:
                claims.append(Claim(node.name, own, guarded and not run.overrides(QUORUM_AT_RISK)))
    return claims


@contextlib.contextmanager
def admitted(run: ClusterRun, claims: Sequence[Claim]) -> Iterator[list[Node]]:
    """Holds the Leases of all these nodes, or refuses with none taken. Gives the nodes as they then are."""
    if not claims:
        yield []
        return
    admission = Admission(run)
    nodes = admission.claim(claims)
    with admission.kept():
        yield nodes


class Admission:
    def __init__(self, run: ClusterRun, lease_seconds: int = SECONDS) -> None:
        self._run = run
        self.leases = Leases(run.client, run.params["holder"] or new_holder(), lease_seconds)
        self.taken: list[str] = []  # Those Leases that an earlier task of the same run did not already hold.

    def claim(self, claims: Sequence[Claim]) -> list[Node]:
        """Waits until all of them may go out together."""
        run = self._run
        started = last_rival = time.monotonic()
        reported = ""
        while True:
            availability = self._count(claims)
            obstacles = list(availability.obstacles(claims, self.leases.holder))
            if not obstacles:
                if secured := availability if run.check_mode else self._secure(claims, availability):
                    return [secured.nodes[claim.name] for claim in claims]
                time.sleep(random.uniform(0, 0.5))
                continue
            now = time.monotonic()
            obstacle = min(obstacles, key=lambda one: (not one.lasting, one.rival_at_work))
            last_rival = now if obstacle.rival_at_work else last_rival
            with run.for_node(obstacle.nodes[0]):
                patience, longest = run.params["room_timeout"], run.params["timeout"]
            # A control-plane node that is down will not be back in seconds.
            in_vain = obstacle.lasting or (obstacle.refusal == QUORUM_AT_RISK and not obstacle.rival_at_work)
            if run.check_mode or in_vain or now - last_rival >= patience or now - started >= max(patience, longest):
                raise _refusal(obstacle)
            if obstacle.reason != reported:
                run.progress(f"{listed(obstacle.nodes)} must wait: {(reported := obstacle.reason)}")
            time.sleep(random.uniform(0.5, 1) * (1 + len(availability.nodes) / 200))

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        names, done = list(self.taken), threading.Event()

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
                self._release()

    def _secure(self, claims: Sequence[Claim], seen: Availability) -> Availability | None:
        """Take, then count again: of two runs that race, at least one sees the other's Lease and steps back."""
        holder = self.leases.holder
        self.taken = [claim.name for claim in claims if claim.name not in seen.holders and self.leases.take(claim.name)]
        recount = self._count(claims)
        held = all(recount.holders.get(claim.name) == holder for claim in claims)
        if held and not any(recount.obstacles(claims, holder)):
            return recount
        self._release()
        return None

    def _release(self) -> None:
        while self.taken:
            self.leases.release(self.taken.pop())

    def _count(self, claims: Sequence[Claim]) -> Availability:
        client = self._run.client
        # Leases first: a run releases its Lease only after its cordon is there to be seen.
        holders = self.leases.holders()
        nodes = [Node(raw) for raw in client.list(NODE)]
        pools = list_if_served(client, MACHINE_CONFIG_POOL) if any(claim.limit for claim in claims) else []
        availability = Availability(nodes, pools, holders)
        for claim in claims:
            if claim.name not in availability.nodes:
                raise no_such_node(claim.name, availability.nodes)
        return availability


def _refusal(obstacle: Obstacle) -> Refusal:
    if obstacle.refusal == QUORUM_AT_RISK:
        advice = "The cluster could lose its quorum. Have only one of them out at a time."
    elif obstacle.lasting:
        advice = "Name fewer nodes, or raise max_unavailable."
    else:
        advice = "Bring a node back, or raise max_unavailable."
    return Refusal(obstacle.refusal, f"{listed(obstacle.nodes)} cannot go out of service: {obstacle.reason}. {advice}")
