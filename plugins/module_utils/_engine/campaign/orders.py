"""The stages that run on a node's host: the order for each, and what its receipt means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..._domain.campaigns.evidence import Sighting
from ..._domain.campaigns.record import CampaignRecord
from ..._model.errors import NodecareError
from ..._model.text import listed
from . import guards
from .records import Records
from .state import Order, Receipt, Stage, State
from .world import World


class Orders:
    def __init__(self, world: World, state: State) -> None:
        self._world, self._state, self._records = world, state, Records(world, state)

    def preflight(self) -> None:
        """Every host must be in the play and be its Node's machine. One may be in the middle of its reboot."""
        state, everyone = self._state, self._world.nodes()
        for node in (node for node in everyone if node.name in state.jobs):
            job, record = state.jobs[node.name], state.records.get(node.name)
            is_asked = job.connects and not (record and record.has_reached("worked"))
            machine = guards.expected_machine(node, everyone, record) if is_asked else None
            state.orders.append(Order(self._new_id(), Stage.PREFLIGHT, job, None, machine))

    def give(self, stage: Stage, seen: Sighting) -> None:
        """The record says that the work has begun before it does, so that a killed run cannot hide it."""
        state, node = self._state, seen.node
        job, record = state.jobs[node.name], self._records[node.name]
        files = {
            Stage.PREPARE: job.own.tasks_before,
            Stage.WORK: job.own.tasks,
            Stage.REBOOT: job.reboot_tasks,
            Stage.VERIFY: job.own.tasks_verify,
            Stage.FOLLOW_UP: job.own.tasks_after,
        }
        order = Order(
            self._new_id(),
            stage,
            job,
            files[stage],
            guards.expected_machine(node, self._world.nodes(), record) if job.connects else None,
            earlier_work_may_run=guards.earlier_work_may_run(record),
            after_a_reboot=job.connects and stage > Stage.RETURN and record.boot != node.info("bootID"),
            boot_to_end=record.old_boots[0] if stage is Stage.REBOOT else "",
            may_stop_the_api=node.is_control_plane or not seen.exists,
            handler_due=record.handler_due,
        )
        if stage is Stage.WORK:
            record = guards.with_reboot_remembered(record, job, None) if record.tried else record
            record = replace(record, tried=True, boot=record.boot or node.info("bootID"))
        if stage is Stage.REBOOT or (stage is Stage.WORK and record.boot == node.info("bootID")):
            record = replace(record, last_start=max(record.last_start, seen.last_start))
        self._records[node.name] = replace(record, running=stage is not Stage.REBOOT)
        state.orders.append(order)
        if order.earlier_work_may_run:
            wait = " On its host it is waited for. On any other it cannot be seen." if job.connects else ""
            self._world.warn(f"An earlier run was cut off in the tasks of {node.name}, and one may still run.{wait}")

    def ask_the_gate(self, names: Sequence[str]) -> None:
        """Each file runs once for the batch, on the controller, with the variables of its first node's host."""
        state = self._state
        by_file: dict[str | None, list[str]] = {}
        for name in names:
            by_file.setdefault(state.jobs[name].own.tasks_gate, []).append(name)
        for file, batch in by_file.items():
            state.orders.append(Order(self._new_id(), Stage.GATE, state.jobs[batch[0]], file, None, batch=tuple(batch)))

    def wrap_up(self, names: Sequence[str]) -> None:
        """It reads nothing from the cluster, since an API server that is away may be why the work has ended."""
        state = self._state
        for name in names:
            job = state.jobs[name]
            machine = state.to_wrap_up.pop(name)
            state.orders.append(Order(self._new_id(), Stage.WRAP_UP, job, job.own.tasks_always, machine))

    def close(self, order: Order, receipt: Receipt | None) -> None:
        """Records what has passed, and raises if the order has not."""
        name, failure = order.job.node, guards.why_it_failed(order, receipt)
        if order.stage is Stage.PREFLIGHT:
            if failure:
                raise NodecareError(f"Nothing was changed. {name}: {failure}")
            return
        if order.stage in (Stage.GATE, Stage.WRAP_UP):
            if failure:
                file = "nodecare_tasks_gate" if order.batch else "nodecare_tasks_always"
                raise NodecareError(f"{file} did not pass for {listed(order.batch or [name])}: {failure}")
            self._state.past_the_users_gate.update(order.batch)
            return
        seen, record = self._records.look(name), self._records[name]
        if order.stage is Stage.REBOOT:
            self._state.rebooting.add(name)
        elif receipt:
            handler = receipt.failed_handler or (record.handler_due if failure else "")
            record = replace(record, running=order.earlier_work_may_run and bool(receipt.refused), handler_due=handler)
        if order.stage is Stage.WORK:
            failure = failure or self._why_it_cannot_reboot(order, receipt)
        if failure or receipt is None:
            if order.stage is Stage.WORK and not (receipt and receipt.refused):
                record = guards.with_reboot_remembered(record, order.job, receipt)
            if order.stage is Stage.FOLLOW_UP:
                record = replace(record, passed=record.passed - {"return"})
            self._records[name] = record
            raise NodecareError(f"{name}: {failure}")
        self._pass(order, receipt, seen, record)

    def _pass(self, order: Order, receipt: Receipt, seen: Sighting, record: CampaignRecord) -> None:
        name = order.job.node
        if order.stage is Stage.PREPARE and receipt.skips and guards.may_be_skipped(self._state, seen.node, record):
            self._records.forget(name)
            self._state.batch.remove(name)
            self._state.skipped.add(name)
            self._world.say(f"{name}: needs nothing")
            return
        if order.stage is Stage.PREPARE:
            record = record.passing("tasks_before")
        elif order.stage is Stage.VERIFY:
            self._state.verified.add(name)
        elif order.stage is Stage.WORK:
            boots = (receipt.boot_id, seen.node.info("bootID")) if self._reboots(order, receipt) else ()
            record = replace(record.at("worked", self._world.now()), old_boots=boots, reboot_due=False)
        elif order.stage is Stage.FOLLOW_UP:
            record = record.at("returned", self._world.now())
        self._records[name] = record

    def _reboots(self, order: Order, receipt: Receipt) -> bool:
        return order.job.own.reboot or receipt.wants_reboot or self._records[order.job.node].reboot_due

    def _why_it_cannot_reboot(self, order: Order, receipt: Receipt | None) -> str | None:
        if receipt is None or not self._reboots(order, receipt):
            return None
        if "reboot" not in order.job.own.allow:
            return "its tasks have asked for a reboot, which needs consent: add reboot to nodecare_allow."
        if not receipt.boot_id:
            return f"it is to be rebooted, and its host {order.job.host} was not reached after the tasks."
        return None

    def _new_id(self) -> str:
        self._state.orders_given += 1
        return f"{self._state.id}-{self._state.orders_given}"
