"""What one run of a campaign knows. What must outlive the run is in the Nodes' records."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from ..._domain.campaigns.identity import ExpectedMachine
from ..._domain.campaigns.record import CampaignRecord, cordon_owner
from ..._model.campaign import Batch
from ..._model.diagnosis import Reported
from ..._model.forecast import ForecastSummary, WorkloadImpact
from ..._model.settings import NodeSettings


class Stage(IntEnum):
    """What a node needs next. The nodes of a batch go through them together, in this order."""

    PREFLIGHT = 0  # Its host is reached and identified, before anything is written.
    PREPARE = 1  # nodecare_tasks_before.
    TAKE_OUT = 2
    RECOVER = 3  # The workloads that left it are serving again.
    WORK = 4  # nodecare_tasks.
    REBOOT = 5
    RETURN = 6  # It is proved to be back, and uncordoned.
    VERIFY = 7  # nodecare_tasks_verify, between a first such proof and a second.
    FOLLOW_UP = 8  # nodecare_tasks_after.
    GATE = 9  # Our own, and nodecare_tasks_gate.
    WRAP_UP = 10  # nodecare_tasks_always, from whichever stage the node's work has ended in.

    @property
    def needs_an_empty_node(self) -> bool:
        return Stage.RECOVER <= self <= Stage.REBOOT


@dataclass(frozen=True)
class Job:
    """What is to be done on one node."""

    node: str
    host: str
    own: NodeSettings
    connects: bool = True
    work: str = ""  # A digest of its files of tasks.
    reboot_tasks: str = "reboot.yml"
    min_capacity: Mapping[str, str] = field(default_factory=dict)
    resets_memory_manager: bool = False  # Its tasks have the manager's state file removed at boot.

    @property
    def may_reboot(self) -> bool:
        return self.connects and "reboot" in self.own.allow


@dataclass(frozen=True)
class Order:
    """What the role is to do on one host."""

    id: str
    stage: Stage
    job: Job
    file: str | None  # Of tasks.
    machine: ExpectedMachine | None  # None where the host is not asked who it is.
    earlier_work_may_run: bool = False
    after_a_reboot: bool = False
    boot_to_end: str = ""
    may_stop_the_api: bool = False
    handler_due: str = ""  # A digest of its name.
    batch: tuple[str, ...] = ()  # The nodes that a gate is for.


@dataclass(frozen=True)
class Receipt:
    """How an order ended. A host that was lost, or that left the play, gives none."""

    refused: str | None = None  # The host was not reached, or did not pass its check, so nothing was begun.
    failure: str | None = None
    stopped: str | None = None  # Why the rest of the tasks was left out.
    wants_reboot: bool = False
    boot_id: str = ""  # The host's, after the tasks.
    failed_handler: str = ""  # A digest of its name.
    skips: bool = False  # The tasks say that the node needs nothing.


@dataclass(frozen=True)
class Failure:
    message: str
    nodes: tuple[str, ...] = ()


@dataclass
class State:
    name: str
    holder: str
    id: str = field(default_factory=lambda: secrets.token_hex(4))  # A playbook may run several campaigns.
    is_repair: bool = False  # It has no gate, and leaves no record.
    writes: bool = True
    window: str | None = None
    gate_timeout: int = 1800
    settle: int = 0
    max_batches: int | None = None
    needs_a_canary: bool = False  # No worker has finished the campaign yet.
    jobs: dict[str, Job] = field(default_factory=dict)  # Of the nodes that were not done when the run began.
    unhealthy: frozenset[str] = frozenset()

    queue: list[Batch] = field(default_factory=list)
    batch: list[str] = field(default_factory=list)  # Its nodes that have not failed, ended or gone.
    batches_begun: int = 0
    batches_done: int = 0  # One whose nodes all needed nothing does not count.
    orders: list[Order] = field(default_factory=list)
    orders_given: int = 0
    turns_left: int = 0  # Of the role's loop.
    leases: set[str] = field(default_factory=set)  # The nodes whose Leases it must renew and release.
    records: dict[str, CampaignRecord] = field(default_factory=dict)
    uids: dict[str, str] = field(default_factory=dict)
    drains: dict[str, int] = field(default_factory=dict)
    rebooting: set[str] = field(default_factory=set)
    # None of this is recorded, so a rerun proves it again.
    seen_back: set[str] = field(default_factory=set)
    verified: set[str] = field(default_factory=set)
    past_the_users_gate: set[str] = field(default_factory=set)
    through_the_gate: set[str] = field(default_factory=set)
    to_wrap_up: dict[str, ExpectedMachine | None] = field(default_factory=dict)
    has_ended: bool = False

    # For the report.
    nodes: list[str] = field(default_factory=list)
    planned: list[Batch] = field(default_factory=list)
    forecast: list[ForecastSummary] = field(default_factory=list)
    workloads: list[WorkloadImpact] = field(default_factory=list)
    foreseen: list[Reported] = field(default_factory=list)
    cordoned: set[str] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    done_now: set[str] = field(default_factory=set)
    failures: list[Failure] = field(default_factory=list)
    window_closed: bool = False

    @property
    def guarded(self) -> list[str]:
        """The nodes whose cordons it holds. One that has failed is among them until the run ends."""
        return list(dict.fromkeys([*self.batch, *(name for failure in self.failures for name in failure.nodes)]))

    @property
    def has_done_enough(self) -> bool:
        return self.max_batches is not None and self.batches_done >= self.max_batches

    @property
    def may_begin_a_batch(self) -> bool:
        return bool(self.queue) and not (self.failures or self.window_closed or self.has_done_enough)

    @property
    def owner(self) -> str:
        """Of its cordons."""
        return self.name if self.is_repair else cordon_owner(self.name)
