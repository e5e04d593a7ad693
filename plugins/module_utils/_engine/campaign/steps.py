"""The run_campaign module: what the role asks of the state machine, and what it gets back."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Sequence
from dataclasses import replace

from ..._domain.campaigns.record import awaited_campaigns, campaigns_on, digest, heartbeat_of, taints_with, work_mark
from ..._domain.leases.lease import Leases
from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.campaign import Batch
from ..._model.data import Json
from ..._model.errors import NodecareError, Refusals
from ..._model.settings import NODE_SETTINGS, Form, Settings
from ..._model.text import listed
from . import guards
from .live import LiveWorld
from .machine import Machine
from .notebook import Notebook
from .planning import plan
from .state import Failure, Job, Order, Receipt, Stage, State


def take_step(run: ClusterRun) -> None:
    """A failure of the campaign is no failure of the task: it is in the state, from which the report is made."""
    settings, notebook = Settings.from_json(run.params["settings_from"]), Notebook(run.params["notebook"])
    step = run.params["step"]
    state = _new_state(run, settings) if step == "start" else notebook.read()
    batches_before = state.batches_begun
    receipts = {order: Receipt(**fields) for order, fields in (run.params["receipts"] or {}).items()}
    try:
        with contextlib.closing(LiveWorld(run, settings, state, notebook)) as world:
            run.client.transport.outage_seconds = max(
                (order.job.own.reboot_timeout for order in state.orders if order.may_stop_the_api), default=0
            )
            if step == "start":
                _start(run, settings, state, world)
            elif step == "advance":
                Machine(world, state).advance(receipts)
            else:
                Machine(world, state).close_orders(receipts)
                _finish(run, state)
    except NodecareError as error:
        each = error.each if isinstance(error, Refusals) else [error]
        state.failures += [Failure(str(one), tuple(state.batch)) for one in each]
        state.batch, state.orders = [], []
    if step == "finish" and state.to_wrap_up:
        state.failures.append(Failure(f"nodecare_tasks_always has not run for {listed(state.to_wrap_up)}."))
    state.has_ended = step == "finish"
    run.result.clear()
    run.result.update(
        _directions(
            state,
            run.params["handlers"] or (),
            is_in_a_new_batch=step == "start" or state.batches_begun > batches_before,
        )
    )
    notebook.write(state)


def _new_state(run: ClusterRun, settings: Settings) -> State:
    holder, writes, repair = run.params["holder"], not run.check_mode, run.params["repair"]
    if not repair:
        return State(
            str(settings.campaign),
            holder,
            writes=writes,
            window=settings.window,
            gate_timeout=settings.gate_timeout,
            settle=settings.settle,
            max_batches=settings.max_batches,
            nodes=sorted(run.params["hosts"]),
        )
    node, host = repair["node"], repair["host"]
    no_files: Json = {one.name: None for one in NODE_SETTINGS if one.form is Form.TASKS}
    own = replace(settings.of_host(host), **no_files, reboot=True)
    own = replace(own, tasks=repair["tasks"], reason=repair["reason"], override=(*own.override, *repair["override"]))
    if run.check_mode:
        # The repair has vetted this drain already, and its earlier steps have not really been taken.
        own = replace(own, on_outage="warn")
    job = Job(
        node, host, own, True, "", repair["reboot_tasks"], repair["min_capacity"], repair["resets_memory_manager"]
    )
    state = State(repair["role"], holder, is_repair=True, writes=writes, gate_timeout=own.drain_timeout, nodes=[node])
    state.jobs, state.queue = {node: job}, [Batch(1, {node: host}, pool="")]
    return state


def _start(run: ClusterRun, settings: Settings, state: State, world: LiveWorld) -> None:
    if not state.is_repair:
        plan(run, settings, state, run.params["hosts"])
        state.window_closed = run.check_mode and bool(state.jobs) and not guards.window_is_open(world, state)
    elif run.check_mode:
        world.drain(state.nodes, lambda _leaving: None)
    Machine(world, state).start()


def _finish(run: ClusterRun, state: State) -> None:
    """However the run went, no taint or Lease of its own stays, and the report gets each node as it is now."""
    if state.writes and (state.batch or state.may_begin_a_batch):
        state.failures.append(Failure("The play skipped the campaign's tasks before their end.", tuple(state.batch)))
    nodes = [node for node in map(Node, run.client.list(NODE)) if node.name in state.nodes]
    state.cordoned = {node.name for node in nodes if node.cordoned}
    for node in nodes:
        if record := campaigns_on(node).get(state.name):
            state.records[node.name] = record
        elif not state.is_repair:
            state.records.pop(node.name, None)
    if not (state.writes and state.jobs):
        return
    for node in (node for node in nodes if state.name in awaited_campaigns(node)):
        run.update(NODE, node.name, lambda raw: taints_with(Node(raw), state.name, awaited=False), known=node.raw)
    for name in (*state.leases, heartbeat_of(state.name)):
        Leases(run.client, state.holder).release(name)


def _directions(state: State, handlers: Sequence[str], is_in_a_new_batch: bool) -> Json:
    """The role takes one turn for each batch. A batch that had to be split needs more turns than were planned."""
    new_turns = 0
    if is_in_a_new_batch and state.orders:
        new_turns = 0 if state.turns_left else 1 + len(state.queue)
        state.turns_left += new_turns - 1
    hosts = {state.jobs[name].host for name in state.batch} | {order.job.host for order in state.orders}
    return {
        "orders": {order.job.host: _for_the_role(state, order, handlers) for order in state.orders},
        "hosts": sorted(hosts) if state.orders else [],
        "same_batch": bool(state.orders) and not is_in_a_new_batch,
        "new_turns": new_turns,
        "has_worked": bool(state.batches_begun),
        "failure": " ".join(dict.fromkeys(one.message for one in state.failures)),
    }


def _for_the_role(state: State, order: Order, handlers: Sequence[str]) -> Json:
    job, mark = order.job, work_mark(state.name, order.job.node)
    checks_the_reboot = order.stage is Stage.PREFLIGHT and job.may_reboot and not job.resets_memory_manager
    return {
        "id": order.id,
        "node": job.node,
        "file": order.file or "",
        "mark": mark,
        "handlers_due": [name for name in handlers if digest(name) == order.handler_due],
        "runs_handlers": bool(order.file) and order.stage is not Stage.REBOOT,
        "machine": order.machine and dataclasses.asdict(order.machine),
        "earlier_work": mark if order.earlier_work_may_run else "",
        "checks_the_reboot": checks_the_reboot,
        "notes_the_boot": order.stage is Stage.WORK and job.may_reboot,
        "after_a_reboot": order.after_a_reboot,
        "boot_to_end": order.boot_to_end,
        "goes_on_without_the_api": order.may_stop_the_api or order.stage is Stage.WRAP_UP,
        "goes_on_without_the_host": order.stage is Stage.WRAP_UP,
        "batch": list(order.batch),
        "root": job.own.root,
        "override": list(job.own.override),
        "timeout": job.own.reboot_timeout,
    }
