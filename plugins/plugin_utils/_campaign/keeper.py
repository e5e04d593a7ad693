"""The process that stands guard while Ansible runs the user's tasks.

It renews the run's Leases, puts back a cordon that someone lifts, and says before each task whether it may run.
"""

from __future__ import annotations

import os
import threading
import time
from typing import Callable

from ...module_utils._domain.campaigns.evidence import Sighting
from ...module_utils._domain.campaigns.record import heartbeat_of
from ...module_utils._domain.leases.lease import RENEW_SECONDS, Leases
from ...module_utils._engine.campaign import guards
from ...module_utils._engine.campaign.live import LiveWorld
from ...module_utils._engine.campaign.state import State
from ...module_utils._kube.kinds import NODE
from ...module_utils._kube.nodes import Node
from ...module_utils._kube.run import ClusterRun
from ...module_utils._kube.watch import Watches
from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.settings import Settings
from .._playbook_process import playbook_ends_within, start_in_background
from .files import NOTEBOOK, answer, questions

_TICK_SECONDS = 0.05


def start_keeper(login: Json, state: State) -> None:
    start_in_background(lambda: _Keeper(login, state).keep())


class _Keeper:
    def __init__(self, login: Json, state: State) -> None:
        self._run = ClusterRun({**login, "cluster_id": None}, False)
        self._leases, self._state = Leases(self._run.client, state.holder), state
        self._written_at, self._is_over = 0, False

    def keep(self) -> None:
        for duty, pause in (
            (self._renew, RENEW_SECONDS),
            (self._hold_cordons, _TICK_SECONDS),
            (self._answer, _TICK_SECONDS),
        ):
            threading.Thread(target=self._repeat, args=(duty, pause), daemon=True).start()
        while not self._is_over and not playbook_ends_within(_TICK_SECONDS):
            self._current()
        self._is_over = True
        # After Ctrl-C, the next run need not wait for them to expire.
        for name in () if self._state.has_ended else (*self._state.leases, heartbeat_of(self._state.name)):
            self._leases.release(name)

    def _repeat(self, duty: Callable[[], None], pause: float) -> None:
        while not self._is_over:
            try:
                duty()
                time.sleep(pause)
            except (NodecareError, OSError):
                time.sleep(1)

    def _current(self) -> State:
        try:
            if (written_at := os.stat(NOTEBOOK.path).st_mtime_ns) != self._written_at:
                state = NOTEBOOK.read()
                self._is_over = state.has_ended or state.id != self._state.id
                self._state, self._written_at = state if state.id == self._state.id else self._state, written_at
        except FileNotFoundError:
            self._is_over = True
        return self._state

    def _world(self, state: State) -> LiveWorld:
        return LiveWorld(self._run, Settings(), state, NOTEBOOK)

    def _renew(self) -> None:
        state = self._current()
        for name in state.leases:
            self._leases.renew(name)
        if state.batches_begun and not state.is_repair and not self._leases.renew(heartbeat_of(state.name)):
            self._leases.take(heartbeat_of(state.name))

    def _hold_cordons(self) -> None:
        names = self._current().guarded
        with Watches(self._run.client) as watches:
            views = {name: watches.add(NODE, fields=f"metadata.name={name}") for name in names}
            handled: dict[str, object] = {}
            while (state := self._current()).guarded == names and not self._is_over:
                for name, view in views.items():
                    if name not in handled or handled[name] is not view.get(name):
                        node = Node(view[name]) if name in view else Sighting.of_a_missing_node(name).node
                        guards.hold_cordon(self._world(state), state, node)
                        handled[name] = view.get(name)
                watches.wait(_TICK_SECONDS)

    def _answer(self) -> None:
        for order_id, question in questions():
            state = NOTEBOOK.read()
            if order := next((order for order in state.orders if order.id == order_id), None):
                answer(question, guards.why_work_must_stop(self._world(state), state, order) or "")
            else:
                answer(question, "the campaign has moved on")
