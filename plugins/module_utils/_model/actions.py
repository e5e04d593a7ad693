"""What a remedy can do: consents, typed actions, and the form in which an action is stored and approved."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import ClassVar, Literal, get_args

from .codec import Record
from .data import Json

Consent = Literal[
    "cordon",
    "evict",
    "stop_vms",
    "allocate_memory",
    "restart_kubelet",
    "unmount",
    "reboot",
    "roll_pool",
    "scale",
    "approve_csr",
    "restore_file",
    "surge",
    "prune",
    "fence",
]
CONSENTS: tuple[Consent, ...] = get_args(Consent)


@dataclass(frozen=True)
class Change(Record):
    """An action as findings carry it. All of it enters the finding's key. Make one with `Action.change`."""

    KEEPS_NULLS = True

    action: str
    arguments: Json
    needs: tuple[Consent, ...]
    node: str | None
    on_node: bool
    cures: bool

    def pruning(self) -> Change:
        """It undoes what a desired state has made, which needs a consent of its own."""
        return replace(self, needs=(*self.needs, "prune"))


@dataclass(frozen=True)
class Action:
    """One step that a role can take. The fields are its arguments, and must hold no readings that wander."""

    NAME: ClassVar[str]
    NEEDS: ClassVar[tuple[Consent, ...]] = ()
    ON_NODE: ClassVar[bool] = False  # It runs on the node itself, so that node must be a host of the inventory.
    TAKES_NODE_OUT: ClassVar[bool] = False  # The node counts against its pool's limit meanwhile.
    DRAINS: ClassVar[bool] = False  # Its task drains the node, so the drain is checked before anything is changed.

    def arguments(self) -> Json:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in values if value is not None}

    def consents(self) -> tuple[Consent, ...]:
        return self.NEEDS

    def change(self, node: str | None = None, *, cures: bool = True) -> Change:
        """`node` is the one node that it affects; without one, a narrowed run only reports it.

        `cures` is False for a step that is taken on its own consent, after which the finding may remain.
        """
        return Change(self.NAME, self.arguments(), self.consents(), node, self.ON_NODE, cures)


@dataclass(frozen=True)
class ModuleCall(Action):
    """An action that hands a module the options that the user wrote as desired state, once they are checked."""

    options: Json

    def arguments(self) -> Json:
        return self.options
