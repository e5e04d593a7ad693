"""One installation of OpenShift Virtualization, as far as it can be read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Callable, Optional

from ...._kube.client import ApiError
from ...._kube.kinds import DAEMON_SET, DEPLOYMENT, POD, Kind
from ...._kube.nodes import Node
from ...._kube.objects import is_terminating, name_of, namespace_of
from ...._model.data import Json, dig
from ...._model.errors import NodecareError, NotInDump, NotServed, Unavailable
from ...._model.text import listed
from .catalog import HANDLER, SUBSCRIBED, Versions, parse_version
from .kinds import HYPERCONVERGED, NETWORK, OPERANDS, SIDES, SUBSCRIPTION, Operand, asked_of
from .terms import placement_in
from .workloads import Workload, with_pods

Lister = Callable[[Kind, Optional[str]], Sequence[Json]]

_NAME = "kubevirt-hyperconverged"


class NotInstalled(Unavailable):
    cause = "not_applicable"

    def __init__(self, namespace: str | None) -> None:
        super().__init__(
            f"There is no HyperConverged CR{f' in {namespace}' if namespace else ''}. See: oc get hyperconverged -A"
        )


@dataclass(frozen=True, eq=False)
class Installation:
    namespace: str
    hco: Json | None  # None until its operators have started.
    subscription: Json | None
    operands: Mapping[Operand, Json]
    workloads: Sequence[Workload]
    pods: Sequence[Json] | None
    nodes: Sequence[Node]
    gaps: Mapping[Kind, NodecareError]  # Why a kind could not be read.

    @cached_property
    def node_named(self) -> dict[str, Node]:
        return {node.name: node for node in self.nodes}

    @property
    def versions(self) -> Versions:
        reported = (
            entry.get("version")
            for entry in dig(self.hco, "status", "versions", default=[])
            if entry.get("name") == "operator"
        )
        operator = next(reported, None) or dig(self.subscription, "status", "installedCSV")
        return Versions(
            parse_version(operator), parse_version(dig(self.operands.get(NETWORK), "status", "observedVersion"))
        )

    @property
    def handler(self) -> Workload | None:
        return next((one for one in self.workloads if one.is_daemon and one.name == HANDLER), None)

    def asked(self, follows: str) -> Json:
        """The placement that a class of components should have."""
        if follows == SUBSCRIBED:
            return placement_in(dig(self.subscription, "spec", "config", default={}))
        return placement_in(asked_of(self.hco, follows)) if self.hco and follows in SIDES else {}


def read_installation(lister: Lister, nodes: Sequence[Node], namespace: str | None = None) -> Installation:
    gaps: dict[Kind, NodecareError] = {}

    def attempt(kind: Kind, where: str | None) -> Sequence[Json] | None:
        try:
            return lister(kind, where if kind.namespaced else None)
        except (Unavailable, ApiError) as error:
            gaps[kind] = error
            return None

    hco = the_hco(attempt(HYPERCONVERGED, namespace) or ())
    namespace = namespace_of(hco) if hco else namespace
    # Without a CR, only an installation that is under way is of interest, and it has made the CRD.
    subscription = (
        None
        if isinstance(gaps.get(HYPERCONVERGED), NotServed)
        else the_subscription(attempt(SUBSCRIPTION, namespace) or ())
    )
    if hco is None and subscription is None:
        if isinstance(gap := gaps.get(HYPERCONVERGED), NotInDump):
            raise NotInDump(f"{gap} If the cluster runs virtual machines, add the must-gather of their operator.")
        raise gap or NotInstalled(namespace)
    namespace = namespace_of(hco or subscription or {})
    operands = {operand: found[0] for operand in OPERANDS if hco and (found := attempt(operand.kind, namespace))}
    raws = [
        raw for kind in (DEPLOYMENT, DAEMON_SET) for raw in attempt(kind, namespace) or () if not is_terminating(raw)
    ]
    pods = attempt(POD, namespace)
    return Installation(namespace, hco, subscription, operands, with_pods(raws, pods), pods, nodes, gaps)


def the_hco(found: Sequence[Json]) -> Json | None:
    """The operator uses one name, in its own namespace, and gives only that object its version."""
    named = [raw for raw in found if name_of(raw) == _NAME] or found
    active = [raw for raw in named if dig(raw, "status", "versions")] or named
    if len(active) > 1:
        raise Unavailable(f"There are HyperConverged CRs in {listed(map(namespace_of, active))}. Give the namespace.")
    return next(iter(active), None)


def the_subscription(found: Sequence[Json]) -> Json | None:
    return next((raw for raw in found if "hyperconverged" in dig(raw, "spec", "name", default="")), None)
