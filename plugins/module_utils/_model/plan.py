"""The changes that a run may make, in the order in which the roles make them."""

from __future__ import annotations

from dataclasses import dataclass, field

from .diagnosis import Identity, Reported
from .settings import NodeSettings
from .stages import Step

Steps = dict[str, dict[str, Step]]  # By area, then by the step's text, so that each is taken once.


@dataclass
class NodeWork:
    node: str
    settings: NodeSettings
    steps: Steps = field(default_factory=dict)
    takes_node_out: bool = False
    drains: bool = False


@dataclass
class Plan:
    cluster: Steps = field(default_factory=dict)  # What goes through the API.
    hosts: dict[str, NodeWork] = field(default_factory=dict)  # What is done on the nodes, one at a time.
    planned: list[Reported] = field(default_factory=list)  # The findings for which anything is done.
    attempted: list[Reported] = field(default_factory=list)  # Those of them that should then be gone.
    withheld: dict[Identity, str] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
