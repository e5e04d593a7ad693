"""Beginning a batch: wait for its turn, claim its nodes, and take up or start their records."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..._domain.campaigns.evidence import Sighting, sick_members
from ..._domain.campaigns.identity import ExpectedMachine
from ..._domain.campaigns.record import CampaignRecord, campaign_record
from ..._domain.cordons.foreign import is_being_removed
from ..._domain.cordons.record import cordon_record
from ..._domain.leases.availability import OVER_THE_LIMIT, QUORUM_AT_RISK
from ..._kube.nodes import Node
from ..._kube.objects import uid_of
from ..._model.errors import NodecareError, Refusal
from ..._model.text import duration, listed
from . import guards
from .state import Stage, State
from .waiting import Problem, Vigil
from .world import World

_CAUSED_BY_A_ROLLOUT = ("mco-updating", "mco-releasing", OVER_THE_LIMIT, QUORUM_AT_RISK)


class Beginning:
    def __init__(self, world: World, state: State) -> None:
        self._world, self._state = world, state

    def begin(self) -> None:
        """Takes the next batch from the queue. It may turn out to be empty."""
        world, state = self._world, self._state
        batch = state.queue.pop(0)
        seen = self._still_to_do(batch.nodes)
        names, entering = list(seen), [name for name, one in seen.items() if self._needs_a_turn(one.node)]
        if entering and not self.await_turn(entering):
            names, entering = [name for name in names if name not in entering], []
        if len(entering) == len(names) > 1:
            # The planned canary may have needed nothing.
            names = names[:1] if state.needs_a_canary and not batch.why else list(world.narrowed(names))
            if rest := {name: batch.hosts[name] for name in entering if name not in names}:
                state.queue.insert(0, replace(batch, hosts=rest))
        if not names:
            return
        try:
            taken = world.claim(names, staying_in=[name for name in names if self._stays_in(seen[name].node)])
        except Refusal as refusal:
            if not self.is_caused_by_a_rollout(refusal, names):
                raise
            state.queue.insert(0, replace(batch, hosts={name: batch.hosts[name] for name in names}))
            return
        state.leases.update(taken)
        world.remember(state)
        self._take_up(names)

    def await_turn(self, names: Sequence[str]) -> bool:
        """False if the window is closed, or closes first."""
        world, state = self._world, self._state
        while guards.window_is_open(world, state) and (rollout := world.rollout(names[0])):
            self._await_progress(names, rollout)
        if guards.window_is_open(world, state):
            self.await_peers(names[0], before_its_drain=True)
        state.window_closed = state.window_closed or not guards.window_is_open(world, state)
        return not state.window_closed

    def await_peers(self, name: str, before_its_drain: bool = False) -> None:
        """A control-plane node is touched only while all the other members are well."""
        world, state = self._world, self._state
        node = world.look(name).node
        peers = guards.peers_of(world, node, state.jobs[name])
        # Its own drain closes etcd's guard budget.
        asks_the_guard = before_its_drain and node.is_control_plane and node.ready and not node.cordoned
        known = state.records[name].before.members if name in state.records else ()

        def amiss() -> list[Problem]:
            faults = [*sick_members(world.look(name), [world.look(peer) for peer in peers], known)]
            faults += world.closed_quorum_guards() if asks_the_guard else []
            return [Problem(fault) for fault in faults]

        if peers or asks_the_guard:
            self._keep(Vigil(world, lambda text: world.say(f"{name}: {text}"), amiss, kubelets=peers), [name])

    def is_caused_by_a_rollout(self, refusal: Refusal, names: Sequence[str]) -> bool:
        return refusal.refusal_id in _CAUSED_BY_A_ROLLOUT and bool(self._world.rollout(names[0]))

    def _await_progress(self, names: Sequence[str], rollout: str) -> None:
        world, state = self._world, self._state

        def amiss() -> list[Problem]:
            is_unchanged = guards.window_is_open(world, state) and world.rollout(names[0]) == rollout
            return [Problem(rollout)] if is_unchanged else []

        vigil = Vigil(world, lambda text: world.say(f"{listed(names)}: {text}"), amiss)
        self._keep(vigil, names, state.jobs[names[0]].own.rollout_timeout)

    def _keep(self, vigil: Vigil, names: Sequence[str], timeout: int | None = None) -> None:
        timeout = self._state.gate_timeout if timeout is None else timeout
        if problems := vigil.keep(timeout):
            raise NodecareError(
                f"{listed(names)} must wait, and after {duration(timeout)} {listed(one.text for one in problems)}. "
                "Run diagnose to see why, and then run again."
            )

    def _still_to_do(self, names: Sequence[str]) -> dict[str, Sighting]:
        """An autoscaler may have removed some of them, and another run may have done some."""
        state, left = self._state, {}
        for name in names:
            seen = self._world.look(name)
            record = campaign_record(seen.node, state.name)
            if (not seen.exists or is_being_removed(seen.node)) and not (record and record.tried):
                state.gone.add(name)
            elif record and record.step == "done":
                state.records[name] = record
            else:
                left[name] = seen
        return left

    def _stage(self, node: Node) -> Stage:
        record = campaign_record(node, self._state.name)
        return guards.next_stage(record, self._state.jobs[node.name], node, False) if record else Stage.PREPARE

    def _needs_a_turn(self, node: Node) -> bool:
        """Work that is half done goes on at any time, unless its node is in service again and must be drained."""
        if self._state.is_repair:
            return False
        return campaign_record(node, self._state.name) is None or (
            not node.cordoned and self._stage(node) <= Stage.REBOOT
        )

    def _stays_in(self, node: Node) -> bool:
        return self._stage(node) >= Stage.FOLLOW_UP

    def _take_up(self, names: Sequence[str]) -> None:
        world, state = self._world, self._state
        # The wait for the claim may have been long.
        for name, seen in self._still_to_do(names).items():
            if self._needs_a_turn(seen.node) and not guards.window_is_open(world, state):
                state.window_closed = True
                continue
            self._write_first_record(seen)
            state.batch.append(name)
            if (job := state.jobs[name]).own.tasks_always:
                machine = ExpectedMachine.of(seen.node, world.nodes(), may_have_rebooted=True)
                state.to_wrap_up[name] = machine if job.connects else None
        state.batches_begun += 1
        if state.batch and state.batches_begun == 1:
            world.keep_pods_away([name for batch in state.queue for name in batch.nodes])

    def _write_first_record(self, seen: Sighting) -> None:
        world, state, name = self._world, self._state, seen.node.name
        job = state.jobs[name]
        baseline = seen.baseline([world.look(peer) for peer in guards.peers_of(world, seen.node, job)])
        if state.is_repair:
            # The repair says itself which pages the node must have.
            devices = {kind: n for kind, n in baseline.allocatable.items() if not kind.startswith("hugepages-")}
            baseline = replace(baseline, allocatable=devices)

        def decide(node: Node) -> CampaignRecord:
            if not world.holds(name):
                raise guards.LostClaim(name)
            record = campaign_record(node, state.name) or CampaignRecord({"begun": world.now()}, baseline)
            if state.is_repair or (not node.cordoned and not record.has_reached("worked")):
                # What was prepared before the node took pods again, such as a backup, is out of date.
                record = replace(record, times={"begun": world.now()}, passed=frozenset(), old_boots=())
            elif getattr(cordon_record(node), "owner", None) == state.owner:
                record = replace(record, passed=record.passed - {"return"})
            before = replace(record.before, unhealthy=state.unhealthy)
            state.records[name] = replace(
                record, before=before, holder=state.holder, work=job.work, failed=False, is_repair=state.is_repair
            )
            state.uids[name] = uid_of(node.raw)
            return state.records[name]

        world.store(name, decide)
        if name not in state.uids:
            raise NodecareError(f"The Node {name} was deleted just now. Run again.")
        world.remember(state)
