"""The state machine of a campaign. It goes on until a host must act, and then gives the role its orders."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..._domain.campaigns.evidence import Sighting, sick_members
from ..._domain.cordons.foreign import is_being_removed
from ..._domain.disruption.awaited import highest
from ..._model.errors import NodecareError, Refusal, Refusals
from ..._model.text import duration, listed
from . import guards
from .beginning import Beginning
from .orders import Orders
from .records import Records
from .state import Failure, Receipt, Stage, State
from .waiting import Problem, Vigil
from .world import Leaving, World

_MOST_DRAINS = 4  # Of one node, in one run.
_GATE_SECONDS_BESIDE_A_FAILURE = 60
_DOING = {
    Stage.PREPARE: "preparing",
    Stage.WORK: "drained, running the tasks",
    Stage.REBOOT: "rebooting",
    Stage.VERIFY: "back, running nodecare_tasks_verify",
    Stage.FOLLOW_UP: "back in service, running nodecare_tasks_after",
}


class Machine:
    def __init__(self, world: World, state: State) -> None:
        self._world, self._state = world, state
        self._records, self._orders = Records(world, state), Orders(world, state)
        self._beginning = Beginning(world, state)

    def start(self) -> None:
        self._orders.preflight()
        self._world.remember(self._state)

    def advance(self, receipts: Mapping[str, Receipt]) -> None:
        """`receipts` are by the ids of the last orders. If it gives no new order, nothing is left to do."""
        state = self._state
        self.close_orders(receipts)
        while state.writes and not state.orders and (state.batch or state.to_wrap_up or state.may_begin_a_batch):
            if state.batch:
                self._step()
            elif state.to_wrap_up:
                self._orders.wrap_up(list(state.to_wrap_up))
            else:
                self._release()
                with self._failing([]):
                    self._beginning.begin()
        self._world.remember(state)

    def close_orders(self, receipts: Mapping[str, Receipt]) -> None:
        state = self._state
        orders, state.orders = state.orders, []
        for order in orders:
            with self._failing(order.batch or [order.job.node]):
                self._orders.close(order, receipts.get(order.id))

    def _release(self) -> None:
        while self._state.leases:
            with contextlib.suppress(NodecareError):  # A Lease that cannot be released expires.
                self._world.release(self._state.leases.pop())

    def _step(self) -> None:
        """The nodes that are furthest behind take their next stage together."""
        state, stages = self._state, {}
        for name in list(state.batch):
            with self._failing([name]):
                stages[name] = self._stage_of(name)
        if state.failures:
            # After a failure no further node is taken out, and none gets the tasks.
            state.batch = [name for name in state.batch if stages[name] > Stage.WORK or self._records[name].old_boots]
        if not state.batch:
            return
        stage = min(stages[name] for name in state.batch)
        names = [name for name in state.batch if stages[name] is stage]
        with self._failing(names):
            if stage is Stage.TAKE_OUT:
                self._take_out(names)
            elif stage is Stage.RECOVER:
                self._recover(names)
            elif stage is Stage.RETURN:
                self._return(names)
            elif stage is Stage.GATE:
                self._gate(names)
            elif stage is Stage.WRAP_UP:
                self._finish(names)
            else:
                self._order(stage, names)

    def _stage_of(self, name: str) -> Stage:
        state = self._state
        seen, job = self._records.look(name), state.jobs[name]
        stage = guards.next_stage(self._records[name], job, seen.node, name in state.rebooting)
        stage = self._stage_within_the_run(name, stage)
        has_gone = not seen.exists and not self._records[name].tried
        return Stage.TAKE_OUT if has_gone or (stage.needs_an_empty_node and guards.why_not_out(seen, job)) else stage

    def _stage_within_the_run(self, name: str, recorded: Stage) -> Stage:
        if recorded is Stage.RETURN and name in self._state.seen_back and guards.must_be_verified(self._state, name):
            return Stage.VERIFY
        return Stage.WRAP_UP if recorded is Stage.GATE and name in self._state.through_the_gate else recorded

    def _order(self, stage: Stage, names: Sequence[str]) -> None:
        state = self._state
        if stage is Stage.FOLLOW_UP:
            for name in (name for name in names if not state.jobs[name].own.tasks_after):
                self._records[name] = self._records[name].at("returned", self._world.now())
            names = [name for name in names if state.jobs[name].own.tasks_after]
        if stage.needs_an_empty_node:
            for name in names:
                self._beginning.await_peers(name)
        self._say(names, _DOING[stage])
        # The wait for the peers took time, so this is the look that counts.
        looks = [self._records.look(name) for name in names]
        if not (stage.needs_an_empty_node and any(guards.why_not_out(one, state.jobs[one.node.name]) for one in looks)):
            for seen in looks:
                with self._failing([seen.node.name]):
                    self._orders.give(stage, seen)

    def _take_out(self, names: Sequence[str]) -> None:
        world, state = self._world, self._state
        if self._drop_the_removed(names):
            return
        for name in names:
            state.drains[name] = state.drains.get(name, 0) + 1
            if state.drains[name] > _MOST_DRAINS:
                raise NodecareError(f"Something keeps uncordoning {name}, or placing pods on it. Find out what.")

        self._say(names, "draining")
        try:
            world.drain(names, self._note_what_leaves)
        except Refusal as refusal:
            if not self._beginning.is_caused_by_a_rollout(refusal, names):
                raise
            if not self._beginning.await_turn(names):
                state.batch = [name for name in state.batch if name not in names]
        except NodecareError:
            if not self._drop_the_removed(names):
                raise
        else:
            for name in names:
                self._records[name] = self._records[name].at("drained", world.now())

    def _note_what_leaves(self, leaving: Mapping[str, Leaving]) -> None:
        """Before the first eviction, so that a rerun knows what must recover."""
        self._state.cordoned.update(leaving)
        for name, own in leaving.items():
            record = self._records[name]
            waiting = None if record.before.waiting is None else highest(record.before.waiting, own.waiting)
            before = replace(record.before, workloads=highest(record.before.workloads, own.ready), waiting=waiting)
            self._records[name] = replace(record, before=before, passed=record.passed - {"recovery"})

    def _drop_the_removed(self, names: Sequence[str]) -> bool:
        state = self._state
        looks = [self._world.look(name) for name in names if not self._records[name].tried]
        gone = {seen.node.name for seen in looks if not seen.exists or is_being_removed(seen.node)}
        state.gone |= gone
        state.batch = [name for name in state.batch if name not in gone]
        return bool(gone)

    def _recover(self, names: Sequence[str]) -> None:
        """This is what proves an earlier batch: the pods that have moved to its nodes must run there."""
        world, state = self._world, self._state
        baselines = [self._records[name].before for name in state.batch]
        wanted = highest(*(one.workloads for one in baselines))
        for one in baselines:
            wanted = {workload: count - (one.waiting or {}).get(workload, 0) for workload, count in wanted.items()}
        is_lenient = any(one.waiting is None for one in baselines) or all(
            state.jobs[name].own.on_outage == "warn" for name in names
        )

        def amiss() -> list[Problem]:
            for name in names:
                self._records.look(name)
            return [Problem(text) for text in world.shortfalls(wanted, is_lenient)]

        vigil = Vigil(world, lambda text: self._say(names, text), amiss, state.settle if wanted else 0)
        if problems := vigil.keep(state.gate_timeout):
            raise NodecareError(
                f"The tasks of {listed(names)} were not begun: {duration(state.gate_timeout)} after the drain, "
                f"{_told(problems)}. If those pods are on a node that has had the work, suspect the work."
            )
        for name in names:
            self._records[name] = self._records[name].passing("recovery")

    def _return(self, names: Sequence[str]) -> None:
        world, state = self._world, self._state
        timeout = max(state.jobs[name].own.reboot_timeout for name in names)
        self._say(names, "waiting until it is back")
        peers, began = self._peers(names), world.now()
        problems = Vigil(
            world, lambda text: self._say(names, text), lambda: self._not_back(names), kubelets=[*names, *peers]
        ).keep(timeout)
        for name in names:
            with self._failing([name]):
                if own := [one for one in problems if one.node == name or one.node not in names]:
                    waited = duration(world.now() - began)
                    raise NodecareError(f"{name} is not back: after {waited}, {_told(own)}. Run diagnose to see why.")
                # With a problem on another node the wait was cut short, so this one gets a wait of its own.
                if not problems and guards.must_be_verified(state, name):
                    state.seen_back.add(name)
                elif not problems:
                    self._records[name] = self._records[name].passing("return")
                    world.uncordon(name)
                    state.cordoned.discard(name)

    def _gate(self, names: Sequence[str]) -> None:
        """Ours is held again after the user's tasks, which may have taken hours."""
        state = self._state
        unasked = guards.awaiting_the_users_gate(state, names)
        if unasked and state.failures:
            state.batch = []
            return
        if not state.is_repair and (problems := self._problems_at_the_gate(names)):
            if state.failures:
                state.batch = []  # The node that failed may be the cause, and the next run holds this gate again.
                return
            raise NodecareError(
                f"{listed(names)} is back in service, but after {duration(state.gate_timeout)} {_told(problems)}. "
                "Fix that, or raise nodecare_gate_timeout."
            )
        if unasked:
            self._say(unasked, "healthy, running nodecare_tasks_gate")
            self._orders.ask_the_gate(unasked)
        else:
            state.through_the_gate.update(names)

    def _finish(self, names: Sequence[str]) -> None:
        world, state = self._world, self._state
        if due := [name for name in names if name in state.to_wrap_up]:
            self._orders.wrap_up(due)
            return
        for name in names:
            self._records[name] = self._records[name].at("done", world.now())
            state.done_now.add(name)
            state.batch.remove(name)
            state.needs_a_canary = state.needs_a_canary and world.look(name).node.is_control_plane
        state.batches_done += 1
        self._say(names, "done")

    def _problems_at_the_gate(self, names: Sequence[str]) -> Sequence[Problem]:
        world, state = self._world, self._state
        wanted = highest(*(self._records[name].before.workloads for name in names))

        def amiss() -> list[Problem]:
            around = [*world.shortfalls(wanted, False), *world.troubles(state.unhealthy)]
            return [*self._not_back(names), *map(Problem, around)]

        def new_findings() -> list[Problem]:
            return [Problem(text) for text in world.new_findings(state.unhealthy)]

        kubelets = [*names, *self._peers(names)]
        settle = 0 if state.past_the_users_gate.issuperset(names) else state.settle
        vigil = Vigil(world, lambda text: self._say(names, text), amiss, settle, kubelets, new_findings)
        timeout = min(state.gate_timeout, _GATE_SECONDS_BESIDE_A_FAILURE) if state.failures else state.gate_timeout
        return vigil.keep(timeout)

    def _peers(self, names: Sequence[str]) -> list[str]:
        """A control-plane node has a batch of its own."""
        return guards.peers_of(self._world, self._world.look(names[0]).node, self._state.jobs[names[0]])

    def _not_back(self, names: Sequence[str]) -> list[Problem]:
        return [problem for name in names for problem in self._faults_of(self._records.look(name))]

    def _faults_of(self, seen: Sighting) -> Iterator[Problem]:
        world, name = self._world, seen.node.name
        job, record = self._state.jobs[name], self._records[name]
        yield from (Problem(f"{name} {fault}", name) for fault in guards.why_not_back(world, seen, record, job))
        peers = [world.look(peer) for peer in guards.peers_of(world, seen.node, job)]
        yield from (Problem(fault, name) for fault in sick_members(seen, peers, record.before.members))

    def _say(self, names: Sequence[str], doing: str) -> None:
        state = self._state
        remaining = sum(len(batch.nodes) for batch in state.queue)
        place = "" if state.is_repair else f" (batch {state.batches_begun}, {remaining} more to do after it)"
        if names:
            self._world.say(f"{', '.join(names)}: {doing}{place}")

    @contextlib.contextmanager
    def _failing(self, names: Sequence[str]) -> Iterator[None]:
        """An error ends the work on these nodes, and with that the run. Each keeps its cordon, or gets it back."""
        state = self._state
        try:
            yield
        except NodecareError as error:
            failed = tuple(name for name in names if name in state.batch)
            each = error.each if isinstance(error, Refusals) else [error]
            state.failures += [Failure(str(one), failed) for one in each]
            state.batch = [name for name in state.batch if name not in failed]
            state.orders = [order for order in state.orders if order.job.node not in failed]
            for name in failed:
                with contextlib.suppress(NodecareError):
                    self._records.look(name)
                    self._records[name] = replace(self._records[name], failed=True)


def _told(problems: Sequence[Problem]) -> str:
    return listed((one.text for one in problems), 4)
