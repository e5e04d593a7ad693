"""The rules that make a campaign safe. Each is small, and the model test takes away one at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ..._domain.campaigns import evidence
from ..._domain.campaigns.evidence import Sighting
from ..._domain.campaigns.identity import ExpectedMachine
from ..._domain.campaigns.record import CampaignRecord, campaign_record
from ..._domain.cordons.record import cordon_record
from ..._domain.leases.availability import QUORUM_AT_RISK
from ..._kube.nodes import Node
from ..._kube.objects import uid_of
from ..._model.errors import NodecareError
from ..._model.text import listed
from ..._model.window import Window
from .state import Job, Order, Receipt, Stage, State
from .world import World

FEWER_RESOURCES = "fewer-resources"
_CLAIM_LOST = "this run no longer holds its claim"


class LostClaim(NodecareError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"This run has lost its claim on {name}, and does nothing more to it. It was paused or cut off from the "
            "cluster, and meanwhile another run took the node, or someone released it."
        )


def is_ours(state: State, node: Node) -> bool:
    """A Node that was deleted and has joined again has no record, and is still ours."""
    record = campaign_record(node, state.name)
    return record.holder == state.holder if record else uid_of(node.raw) != state.uids[node.name]


def require_claim(world: World, state: State, node: Node) -> None:
    if not (world.holds(node.name) and is_ours(state, node)):
        raise LostClaim(node.name)


def hold_cordon(world: World, state: State, node: Node) -> None:
    """Puts back a cordon that someone has lifted, and saves the record of a Node that is deleted and joins again."""
    if not uid_of(node.raw):
        if state.records[node.name].tried:
            world.store_elsewhere(node.name, state.records[node.name])
        return
    has_joined_again = campaign_record(node, state.name) is None and is_ours(state, node)
    if has_joined_again:
        world.store(node.name, lambda now: campaign_record(now, state.name) or state.records[node.name])
        world.store_elsewhere(node.name, None)

    def must_be_out(now: Node) -> bool:
        record = campaign_record(now, state.name)
        return record is not None and record.holder == state.holder and record.keeps_it_out

    if not node.cordoned and (has_joined_again or must_be_out(node)):
        world.cordon(node.name, must_be_out)


def why_not_out(seen: Sighting, job: Job) -> str | None:
    if seen.exists and not seen.node.cordoned:
        return f"{job.node} is not cordoned"
    if pods := seen.tenants(counts_the_terminating=job.own.skip_wait_for_delete_timeout is None):
        return f"{listed(pods, 3)} landed on {job.node}"
    return None


def why_work_must_stop(world: World, state: State, order: Order) -> str | None:
    """Asked before each single task of a file."""
    if order.stage is Stage.WRAP_UP:
        return None if world.holds(order.job.node) else _CLAIM_LOST
    seen = world.look(order.job.node)
    try:
        require_claim(world, state, seen.node)
    except LostClaim:
        return _CLAIM_LOST
    if not order.stage.needs_an_empty_node:
        return None
    if seen.exists and not seen.node.cordoned:
        hold_cordon(world, state, seen.node)
        seen = world.look(order.job.node)
    return why_not_out(seen, order.job)


def expected_machine(node: Node, everyone: list[Node], record: CampaignRecord | None) -> ExpectedMachine:
    """Once the tasks have begun, the host may be in a boot that the Node has yet to report."""
    return ExpectedMachine.of(node, everyone, may_have_rebooted=bool(record and record.tried and record.keeps_it_out))


def earlier_work_may_run(record: CampaignRecord) -> bool:
    return record.running


def window_is_open(world: World, state: State) -> bool:
    return not state.window or Window.parse(state.window).is_open(world.now())


def why_it_failed(order: Order, receipt: Receipt | None) -> str | None:
    """Only a receipt for this very order shows that it passed."""
    if receipt is None:
        return f"its host {order.job.host} became unreachable, or a task ended the play for it."
    if receipt.stopped:
        return receipt.failure or f"the rest of its tasks was left out, as {receipt.stopped}."
    return receipt.refused or receipt.failure


def with_reboot_remembered(record: CampaignRecord, job: Job, receipt: Receipt | None) -> CampaignRecord:
    """For tasks that did not pass. Run again, they find their change made, and would not ask for its reboot."""
    return replace(record, reboot_due=record.reboot_due or job.may_reboot or bool(receipt and receipt.wants_reboot))


def campaigns_baseline(records: Iterable[CampaignRecord], as_it_is: Callable[[], frozenset[str]]) -> frozenset[str]:
    """What unfinished work has broken must not count as having been unhealthy before."""
    stored = [record.before.unhealthy for record in records if record.before.unhealthy is not None]
    return frozenset.intersection(*stored) if stored else as_it_is()


def why_not_back(world: World, seen: Sighting, record: CampaignRecord, job: Job) -> Iterator[str]:
    node, before, expects_all = seen.node, record.before, FEWER_RESOURCES not in job.own.override
    if not seen.exists:
        yield "has no Node"
        return
    faults = [*evidence.not_up(node, record.old_boots), *evidence.short_of(node, "capacity", job.min_capacity)]
    faults += evidence.short_of(node, "allocatable", before.allocatable if expects_all else {})
    yield from faults
    if not faults:
        serving = evidence.serving_since_the_work(seen, record)
        yield from evidence.missing_daemons(before.daemon_sets, serving, lambda name: world.belongs_on(name, node))
        yield from evidence.missing_static_pods(seen, before.static_pods if expects_all else (), serving)


def must_be_verified(state: State, name: str) -> bool:
    return bool(state.jobs[name].own.tasks_verify) and name not in state.verified


def awaiting_the_users_gate(state: State, names: Sequence[str]) -> list[str]:
    return [name for name in names if state.jobs[name].own.tasks_gate and name not in state.past_the_users_gate]


def may_be_skipped(state: State, node: Node, record: CampaignRecord) -> bool:
    """Work that was begun is finished, though a look at the node may now find nothing to do."""
    return not record.tried and getattr(cordon_record(node), "owner", None) != state.owner


def peers_of(world: World, node: Node, job: Job) -> list[str]:
    """The other control-plane nodes, if it is one."""
    if not node.is_control_plane or QUORUM_AT_RISK in job.own.override:
        return []
    return [other.name for other in world.nodes() if other.is_control_plane and other.name != node.name]


def next_stage(record: CampaignRecord, job: Job, node: Node, is_rebooting: bool) -> Stage:
    if not record.has_reached("drained"):
        return Stage.PREPARE if job.own.tasks_before and "tasks_before" not in record.passed else Stage.TAKE_OUT
    if not record.has_reached("worked"):
        return Stage.WORK if "recovery" in record.passed else Stage.RECOVER
    if record.has_reached("returned"):
        return Stage.GATE
    if record.old_boots and node.info("bootID") in (*record.old_boots, "") and not is_rebooting:
        return Stage.REBOOT
    return Stage.FOLLOW_UP if "return" in record.passed else Stage.RETURN
