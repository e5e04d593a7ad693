"""Telling whether a host of the inventory is the machine that a Node describes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node


@dataclass(frozen=True)
class ExpectedMachine:
    node: str
    boot_id: str
    machine_id: str = ""  # Only where the boot id cannot settle it: a kubelet in a container may have its own.
    may_have_rebooted: bool = False
    other_boots: Sequence[str] = ()  # Those of the other Nodes.

    @classmethod
    def of(cls, node: Node, everyone: Sequence[Node], may_have_rebooted: bool = False) -> ExpectedMachine:
        """A Node that is not Ready may still have the id of an earlier boot."""
        boot_id, is_unsure = node.info("bootID"), may_have_rebooted or not node.ready
        others = [other.info("bootID") for other in everyone if other.name != node.name]
        # Nodes that are containers on one machine share its boot id.
        machine_id = node.info("machineID") if is_unsure or boot_id in others else ""
        return cls(node.name, boot_id, machine_id, is_unsure, others if is_unsure else ())

    def why_not(self, boot_id: str, machine_id: str) -> str | None:
        """Why a host with these ids is not that machine."""
        if not self.boot_id:
            return None
        if boot_id != self.boot_id and (not self.may_have_rebooted or boot_id in self.other_boots):
            return f"its boot id is {boot_id or 'unreadable'}, and the Node reports {self.boot_id}"
        if machine_id and self.machine_id and machine_id != self.machine_id:
            return f"its machine id is {machine_id}, and the Node reports {self.machine_id}"
        return None
