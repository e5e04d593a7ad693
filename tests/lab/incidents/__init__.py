"""Each area's file stages its incident and one scenario for each module that changes a cluster.

A file holds INCIDENT and SCENARIOS. The demo, molecule, and the tests of faults, RBAC and the audit log use them all.
"""

import importlib
import pkgutil
from dataclasses import dataclass, field
from typing import Any, Callable


@dataclass(frozen=True)
class Incident:
    """Incidents are also staged together in one cluster, so each keeps to nodes and a pool of its own."""

    area: str
    role: str
    story: str  # One sentence, for the demo.
    stage: Callable  # (lab) -> the inventory's hosts, as {name: variables}. Returns once the incident can be seen.
    findings: set  # The (id, subject name) of every error and warning.
    allow: tuple  # The consents that its repair needs.
    state: Callable  # (lab) -> what the repair is about, as comparable data with no times or UIDs.
    repaired: Any  # What `state` returns after the repair.
    by_hand: Callable = None  # (lab) -> a sentence. The step that only a person can take, where there is one.
    desired: dict = field(default_factory=dict)  # nodecare_ variables that the repaired cluster has drifted from.


@dataclass(frozen=True)
class Scenario:
    module: str
    arguments: dict  # With which the module changes something and succeeds, within a second or two.
    stage: Callable  # (lab) -> None
    state: Callable  # (lab) -> comparable data that the module changes.


def _files():
    return [importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]


def all_incidents():
    return [file.INCIDENT for file in _files()]


def all_scenarios():
    return [scenario for file in _files() for scenario in file.SCENARIOS]


def stage_together(lab, incidents):
    """The inventory's hosts for all of them."""
    return {name: variables for incident in incidents for name, variables in incident.stage(lab).items()}
