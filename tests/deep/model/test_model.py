"""Thousands of campaigns with bad luck at every point keep the invariants, and none of the guards is spare."""

import contextlib
import inspect
import itertools
from collections import Counter

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.campaigns import evidence
from ansible_collections.nodecare.core.plugins.module_utils._domain.campaigns.identity import ExpectedMachine
from ansible_collections.nodecare.core.plugins.module_utils._domain.campaigns.record import campaign_record
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign import guards, waiting
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign.machine import Machine
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign.state import Job, Receipt, Stage, State
from ansible_collections.nodecare.core.plugins.module_utils._model.campaign import Batch
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import NodeSettings

from tests.deep.model.simulation import CAMPAIGN, DAY, WINDOW, Broken, Killed, Simulation

CAMPAIGNS, PARTS = 2000, 4
FILES = {f"tasks_{name}": name for name in ("before", "verify", "after", "gate", "always")}
OWN = NodeSettings(allow=("reboot",), tasks="work", reboot_timeout=100, **FILES)
HARMS = ("kubelet", "daemon", "static", "device", "apps", "finding", "member")


class Operator:
    """Runs one campaign again and again, as the role would carry it out, until it is done."""

    def __init__(self, seed, seen):
        self.world, self.seen, self.runs = Simulation(seed), seen, itertools.count()
        self.width = self.world.random.choice((1, 2))
        self.wrong_address = None

    def see_it_through(self):
        world = self.world
        world.luck = world.random.choice((0.03, 0.1, 0.2))
        for _attempt in range(4):
            if self.run():
                return
            self.between_runs(repairs=world.random.random() < 0.5)
        world.luck = 0
        self.between_runs(repairs=True)
        world.clock += DAY - world.clock % DAY
        world.pause(60)
        world.require(self.run(), "once the faults are repaired, a rerun finishes")

    def between_runs(self, repairs):
        world = self.world
        world.leases.clear()
        world.clock += DAY / 2 if world.happens(2) else 0
        self.wrong_address = None
        for machine in world.machines.values():
            if repairs:
                machine.harm.clear()
                world.unreadable_until = 0
            if machine.cordon and world.happens(2):
                machine.cordon, machine.tenants = None, 1
                machine.steps = machine.steps if '"worked"' in (machine.record or "") else []
        world.pause(20)

    def run(self):
        world = self.world
        state = world.state = self.planned()
        machine = Machine(world, state)
        with contextlib.suppress(Killed):
            machine.start()
            while state.orders:
                receipts = {order.id: self.carry_out(order) for order in state.orders}
                machine.advance({order: receipt for order, receipt in receipts.items() if receipt})
            self.seen["failed runs"] += bool(state.failures)
            return not state.failures and not state.window_closed
        self.seen["kills"] += 1
        return False

    def planned(self):
        """In place of the planner, which needs a whole API."""
        world = self.world
        state = State(CAMPAIGN, f"run {next(self.runs)}", window=WINDOW, gate_timeout=40, settle=6)
        for name, text in world.elsewhere.items():
            world.machines[name].record = world.machines[name].record or text
        world.elsewhere.clear()
        nodes = {node.name: node for node in world.nodes()}
        state.records = {name: record for name, node in nodes.items() if (record := campaign_record(node, CAMPAIGN))}
        names = [name for name in nodes if name not in state.records or state.records[name].step != "done"]
        state.nodes, state.jobs = list(nodes), {name: Job(name, name, OWN) for name in names}
        state.unhealthy = guards.campaigns_baseline(state.records.values(), world.unhealthy)
        if all(record.step == "done" for record in state.records.values()):
            world.unhealthy_at_first = world.unhealthy()
        resumed = [name for name in names if name in state.records and state.records[name].is_half_done(nodes[name])]
        workers = [name for name in names if name[0] == "w" and name not in resumed]
        groups = [resumed, *(workers[start : start + self.width] for start in range(0, len(workers), self.width))]
        groups += [[name] for name in names if name[0] == "m" and name not in resumed]
        state.queue = [Batch(0, dict(zip(group, group)), "") for group in groups if group]
        self.in_service = {name for name, node in nodes.items() if not node.cordoned}
        self.began_in_window = world.clock % DAY < DAY / 2
        return state

    def carry_out(self, order):
        world, name = self.world, order.job.node
        if world.happens(0.1):
            self.wrong_address = name
        reached = world.machines[name]
        if self.wrong_address == name:
            reached = world.random.choice(list(world.machines.values()))
        if order.after_a_reboot:
            world.pause(reached.down_until - world.clock)
        if world.clock < reached.down_until and order.machine:
            return Receipt() if order.stage is Stage.REBOOT else Receipt(refused="unreachable")
        if order.machine and (why := order.machine.why_not(reached.boot_id, reached.name)):
            return Receipt(refused=why)
        if order.earlier_work_may_run:
            world.pause(reached.busy_until - world.clock)
        if order.stage is Stage.PREFLIGHT:
            return Receipt()
        if order.stage is Stage.REBOOT:
            return self.reboot(order, reached)
        if order.stage in (Stage.VERIFY, Stage.GATE, Stage.WRAP_UP):
            return self.run_checks(order)
        return self.run_tasks(order, reached)

    def run_checks(self, order):
        world = self.world
        if world.happens(0.3):
            raise Killed
        if world.happens(0.4):
            return Receipt(failure="A check failed.")
        for name in order.batch or [order.job.node]:
            world.machines[name].checks.append(order.file)
        return Receipt()

    def may_go_on(self, order, reached):
        """Gives why not. Otherwise a task runs now, and must be allowed to."""
        world = self.world
        world.keep()
        if why := guards.why_work_must_stop(world, world.state, order):
            self.seen["stopped files"] += 1
            return why
        world.require(reached.name == order.job.node, "work happens only on the Node's own machine")
        world.require(world.holds(reached.name) and not reached.is_released, "work happens only under the claim")
        world.require(world.clock >= reached.busy_until, "no task runs beside that of an earlier run")
        if order.stage in (Stage.WORK, Stage.REBOOT) and reached.uid:
            world.require(reached.cordon and not reached.tenants, "work happens only on a cordoned, empty node")
            is_allowed = self.began_in_window or reached.name not in self.in_service
            world.require(is_allowed, "a node is taken out of service only in the window")
        return None

    def run_tasks(self, order, reached):
        world, wants_reboot = self.world, False
        is_work = order.stage is Stage.WORK
        for task in range(2):
            if why := self.may_go_on(order, reached):
                return Receipt(stopped=why, wants_reboot=wants_reboot, boot_id=reached.boot_id)
            if is_work and not task:
                self.check_the_start(reached)
                # The usual pattern: a change asks for the reboot, and a second run finds nothing to change.
                wants_reboot = not reached.is_patched and world.random.random() < 0.7
                reached.needs_reboot |= wants_reboot
                reached.is_patched, reached.has_open_work, reached.checks = True, True, []
                self.do_harm(reached)
            if world.happens(0.3):
                reached.busy_until = world.clock + 60
                raise Killed
            if world.happens(0.1):
                return None
            if world.happens(0.4):
                return Receipt(failure="A task failed.", boot_id=reached.boot_id)
        reached.steps += [order.file] if reached.steps[-1:] != [order.file] else []
        finds_nothing_to_do = order.stage is Stage.PREPARE and reached.is_patched
        return Receipt(wants_reboot=wants_reboot, boot_id=reached.boot_id, skips=finds_nothing_to_do)

    def check_the_start(self, machine):
        world = self.world
        world.require(machine.steps[-1:] == ["before"] or machine.steps[-2:] == ["before", "work"], "it is prepared")
        if machine.has_moved_pods and not machine.is_patched:
            world.require(world.apps_serve(), "the tasks begin only when the workloads have recovered")
        world.require(
            not any(one.harm & {"kubelet", "static"} for one in world.other_members(machine)), "members are well"
        )

    def do_harm(self, machine):
        world = self.world
        if world.happens(2):
            harm = world.random.choice(HARMS)
            self.seen["harmful tasks"] += 1
            for victim in world.other_members(machine) if harm == "member" else [machine]:
                victim.harm.add("static" if harm == "member" else harm)
        elif world.happens(0.5) and not machine.is_control_plane and machine.uid == "first":
            self.seen["deleted Nodes"] += 1
            machine.uid = machine.record = machine.cordon = None
            world.keep()

    def reboot(self, order, reached):
        world = self.world
        if why := self.may_go_on(order, reached):
            return Receipt(stopped=why)
        # An inhibitor may swallow it.
        if reached.boot_id == order.boot_to_end and not world.happens(0.5):
            self.seen["reboots"] += 1
            reached.boots, reached.needs_reboot = reached.boots + 1, False
            reached.booted_at = reached.down_until = world.clock + 20
            reached.pods_shown_from = reached.down_until + world.random.choice((0, 40))
            if world.happens():
                reached.harm.add(world.random.choice(("daemon", "static", "kubelet")))
        return Receipt()


def campaigns(seeds):
    seen = Counter()
    for seed in seeds:
        try:
            Operator(seed, seen).see_it_through()
        except Broken as broken:
            raise AssertionError(f"Seed {seed} breaks this: {broken}") from broken
    return seen


@pytest.mark.parametrize("part", range(PARTS))
def test_no_campaign_breaks_an_invariant(part):
    seen = campaigns(range(part, CAMPAIGNS, PARTS))
    mishaps = ("kills", "failed runs", "stopped files", "harmful tasks", "deleted Nodes", "reboots")
    assert min(seen[mishap] for mishap in mishaps) >= 10, seen


def gives(value):
    return lambda *arguments, **options: value


def passes_recovery(machine, names):
    for name in names:
        machine._records[name] = machine._records[name].passing("recovery")


WITHOUT = {
    "is_ours": (guards, gives(True)),
    "require_claim": (guards, gives(None)),
    "hold_cordon": (guards, gives(None)),
    "why_not_out": (guards, gives(None)),
    "why_work_must_stop": (guards, gives(None)),
    "expected_machine": (guards, gives(ExpectedMachine("", ""))),
    "earlier_work_may_run": (guards, gives(False)),
    "window_is_open": (guards, gives(True)),
    "why_it_failed": (guards, gives(None)),
    "with_reboot_remembered": (guards, lambda record, job, receipt: record),
    "campaigns_baseline": (guards, lambda records, as_it_is: as_it_is()),
    "why_not_back": (guards, gives(())),
    "must_be_verified": (guards, gives(False)),
    "awaiting_the_users_gate": (guards, gives([])),
    "may_be_skipped": (guards, gives(True)),
    "peers_of": (guards, gives([])),
    "not_up": (evidence, gives(())),
    "short_of": (evidence, gives(())),
    "serving_since_the_work": (evidence, lambda seen, record: list(filter(evidence.is_serving, seen.pods))),
    "missing_daemons": (evidence, gives(())),
    "missing_static_pods": (evidence, gives(())),
    "is_heard": (waiting, gives(True)),
    "_recover": (Machine, passes_recovery),
    "_problems_at_the_gate": (Machine, gives(())),
}


@pytest.mark.parametrize("guard", WITHOUT)
def test_without_any_one_guard_some_campaign_does(guard, monkeypatch):
    owner, replacement = WITHOUT[guard]
    monkeypatch.setattr(owner, guard, replacement)
    with pytest.raises(AssertionError, match="breaks this"):
        campaigns(range(CAMPAIGNS))


def test_every_guard_is_taken_away_once():
    own = {name for name, one in inspect.getmembers(guards, inspect.isfunction) if one.__module__ == guards.__name__}
    assert own - {"next_stage"} <= WITHOUT.keys()
