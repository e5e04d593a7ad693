"""Sending evictions: many at once, but for each budget one at a time and only when it allows one."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from ...._domain.disruption.budgets import Budget, Budgets
from ...._kube.client import Client
from ...._kube.eviction import Answer, Eviction, evict
from ...._kube.pods import runs_a_vm
from ...._kube.watch import Watches
from .departure import Departure

_MOST_AT_ONCE = 16
_BUDGET_ANSWERS = (Answer.BUDGET_SPENT, Answer.BUDGET_STALE)


class Evictor:
    """Replies are handed to the drain's own loop, so nothing here needs a lock."""

    def __init__(self, client: Client, watches: Watches, grace_seconds: Mapping[str, int | None]) -> None:
        self._client, self._watches, self._grace_seconds = client, watches, grace_seconds
        self._senders = ThreadPoolExecutor(_MOST_AT_ONCE)
        self._busy_budgets: set[str] = set()
        self._last_refused: dict[str, Departure] = {}  # By budget.
        self._throttled_until = 0.0
        self.in_flight = 0

    def close(self) -> None:
        self._senders.shutdown(wait=False)

    def send_due(self, departures: Sequence[Departure], budgets: Budgets) -> None:
        now = time.monotonic()
        for one in departures:
            # Nothing is queued, so that no eviction goes out while a lifted cordon is being put back.
            if self.in_flight >= _MOST_AT_ONCE or now < self._throttled_until:
                return
            if one.in_flight or one.verdict.action != "evict" or one.leaving or one.held_back():
                continue
            # A VM's webhook answers before any budget does, and the first request is what starts its migration.
            budget = None if runs_a_vm(one.pod) else next(iter(budgets.over(one.pod)), None)
            if self._is_due(one, budget, now):
                self._send(one, budget)

    def _is_due(self, one: Departure, budget: Budget | None, now: float) -> bool:
        if budget is None or (one.last and one.last.answer not in _BUDGET_ANSWERS):
            return now >= one.next_try and not (budget and budget.name in self._busy_budgets)
        if budget.name in self._busy_budgets:
            return False
        if budget.lets_go(one.pod) and not budget.stale and budget.version != one.budget_version:
            return True
        refused = self._last_refused.get(budget.name)
        if refused and refused.last and refused is not one and now < refused.next_try:
            # One pod asks for all that share a closed budget.
            one.last = one.last or Eviction(Answer.BUDGET_SPENT)
            return False
        return now >= one.next_try

    def _send(self, one: Departure, budget: Budget | None) -> None:
        one.asked = one.in_flight = True
        self.in_flight += 1
        if budget:
            # Evictions that race for one budget make the server back off for half a second.
            self._busy_budgets.add(budget.name)
        sent = self._senders.submit(evict, self._client, one.pod, self._grace_seconds[one.node_name])
        sent.add_done_callback(lambda reply: self._watches.post(partial(self._receive, one, budget, reply)))

    def _receive(self, one: Departure, budget: Budget | None, reply: Future[Eviction]) -> None:
        one.in_flight = False
        self.in_flight -= 1
        eviction = reply.result()
        one.answered(eviction, time.monotonic(), budget.version if budget else None)
        if eviction.answer is Answer.BUSY and eviction.retry_after:
            self._throttled_until = one.next_try
        if budget:
            self._busy_budgets.discard(budget.name)
            if eviction.answer in _BUDGET_ANSWERS:
                self._last_refused[budget.name] = one
