"""A node group: a MachineSet or MachineDeployment as the autoscaler reads it, with its machines and nodes."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...._kube.argo_cd import application_of, leaves_alone
from ...._kube.nodes import Node
from ...._kube.objects import (
    annotations_of,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    subject_of,
)
from ...._kube.selectors import selects
from ...._model.data import Json, dig
from ...._model.findings import Subject
from ...._model.text import counted, listed
from .autoscalers import Autoscaler, Bounds
from .capacity import Capacity, Release, declared_capacity, whole_number
from .kinds import CLUSTER_API, COPIES_NAMESPACE, MACHINE_API

OWNER_KEY = "autoscaling.openshift.io/machineautoscaler"
PAUSED_KEY = f"{CLUSTER_API}/paused"
REPLICAS = ("spec", "replicas")
_EQUAL_BOUNDS_FROM = (4, 17)
_COPIES_READ_FROM = (4, 23)
_NODE_POOL_KEY = "hypershift.openshift.io/nodePool"
_CLUSTER_PARTS = ("namespace", "name")


@dataclass(frozen=True, eq=False)
class Group:
    raw: Json
    release: Release = None
    machines: Sequence[Json] | None = None  # None where Machines cannot be read.
    nodes: Sequence[Node] = ()
    autoscalers: Sequence[Autoscaler] = ()  # Those that claim it.
    template_capacity: Json | None = field(default_factory=dict)  # None where the provider's template cannot be read.
    application: Json | None = None  # The Argo CD Application that applies it, where that can be read.

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def key(self) -> tuple[str, str]:
        return namespace_of(self.raw), self.name

    @property
    def cluster(self) -> tuple[str, str]:
        """The namespace and name of the Cluster API cluster that its nodes join. One autoscaler serves each."""
        return namespace_of(self.raw), str(dig(self.raw, "spec", "clusterName", default=""))

    @property
    def title(self) -> str:
        return f"{self.raw['kind']} {self.name}"

    @property
    def subject(self) -> Subject:
        return subject_of(self.raw)

    @property
    def api(self) -> str:
        return str(self.raw["apiVersion"]).partition("/")[0]

    @property
    def machine_api(self) -> bool:
        return self.api == MACHINE_API

    @property
    def annotations(self) -> dict[str, str]:
        return annotations_of(self.raw)

    @property
    def replicas(self) -> int | None:
        return whole_number(dig(self.raw, "spec", "replicas"))

    @property
    def bound_keys(self) -> list[str]:
        return [f"{self.api}/cluster-api-autoscaler-node-group-{end}-size" for end in ("min", "max")]

    @cached_property
    def bounds(self) -> Bounds | None:
        """What the autoscaler uses, a missing annotation being 0. None where it would reject them."""
        least, most = (whole_number(self.annotations.get(key, 0)) for key in self.bound_keys)
        return Bounds(least, most) if least is not None and most is not None and 0 <= least <= most else None

    @property
    def owner_mark(self) -> str | None:
        return self.annotations.get(OWNER_KEY)

    @property
    def meant_to_scale(self) -> bool:
        return bool(self.autoscalers) or self.bounds != Bounds(0, 0)

    @cached_property
    def capacity(self) -> Capacity:
        return declared_capacity(self.annotations, self.release, self.machine_api, self.template_capacity or {})

    @property
    def why_paused(self) -> str | None:
        for part in ("spec", "status"):
            if (authority := dig(self.raw, part, "authoritativeAPI", default="MachineAPI")) != "MachineAPI":
                return f"its {part}.authoritativeAPI is {authority}"
        return f"it has the annotation {PAUSED_KEY}" if PAUSED_KEY in self.annotations else None

    @property
    def is_copy(self) -> bool:
        return not self.machine_api and namespace_of(self.raw) == COPIES_NAMESPACE

    @property
    def copies_are_read(self) -> bool:
        """Whether this release's autoscaler looks at the Cluster API copies."""
        return self.release is None or self.release >= _COPIES_READ_FROM

    @property
    def why_left_out(self) -> str | None:
        """Why no bounds could make the autoscaler scale it."""
        if self.is_copy and not self.copies_are_read:
            return f"the autoscaler looks in {COPIES_NAMESPACE} only from OpenShift 4.23"
        return self.why_paused

    def git_keeps_replicas_of(self, writer: str) -> bool:
        """Whether Argo CD is known to keep the count that this field manager sets."""
        return leaves_alone(self.application, self.raw, REPLICAS, writer)

    @property
    def why_hidden(self) -> str | None:
        """Why the autoscaler leaves it out of its list, by what the object itself shows."""
        if self.bounds is None:
            return "its bounds are malformed"
        if not self.bounds.most:
            return "it has no bounds annotations"
        if self.replicas is None:
            return "its spec.replicas is not set"
        if self.bounds.least == self.bounds.most and self.machine_api and (self.release or (9, 0)) < _EQUAL_BOUNDS_FROM:
            return "its minimum equals its maximum"
        if self.replicas == 0 and self.capacity.faults and self.template_capacity is not None:
            return "it is at zero and its capacity is unknown"
        return self.why_left_out

    @property
    def in_order(self) -> bool:
        """Its bounds are valid and nothing disputes them, so its size can be judged against them."""
        agreed = all(
            one.bounds == self.bounds and self.owner_mark in (None, one.owner_mark) for one in self.autoscalers
        )
        return bool(self.bounds and self.bounds.most and self.replicas is not None and agreed) and not self.why_left_out

    @property
    def live_machines(self) -> list[Json]:
        return [machine for machine in self.machines or () if not is_terminating(machine)]

    @property
    def status_replicas(self) -> int | None:
        return whole_number(dig(self.raw, "status", "replicas"))

    @property
    def machine_count(self) -> int:
        return (self.status_replicas or 0) if self.machines is None else len(self.live_machines)

    @property
    def doubt_about_count(self) -> str | None:
        """Why machine_count cannot be relied on."""
        reported = f"status.replicas is {'not set' if self.status_replicas is None else self.status_replicas}"
        if self.machines is None:
            return f"{reported}, and the Machines cannot be read to confirm it"
        if self.status_replicas not in (None, self.machine_count):
            return f"{reported}, but it has {counted(self.machine_count, 'Machine')} not being deleted"
        return None

    def command(self, verb: str, *arguments: str) -> str:
        resource = f"{self.raw['kind'].lower()}s.{self.api}"
        program = "oc" if self.machine_api else "kubectl"
        return shlex.join([program, "-n", namespace_of(self.raw), verb, resource, self.name, *arguments])

    def exposure(self, bounds: Bounds, replicas: int, scales_down: bool) -> Exposure:
        removable = max(0, replicas - bounds.least) if scales_down else 0
        candidates = sorted(map(name_of, self.live_machines)) if removable else []
        return Exposure(self.name, max(0, bounds.most - replicas), removable, candidates)


@dataclass(frozen=True)
class Exposure:
    """What the autoscaler may do to a group once it sees it."""

    machine_set: str
    may_add: int
    may_remove: int
    candidates: Sequence[str]

    def __str__(self) -> str:
        adding = f"add up to {counted(self.may_add, 'machine')}" if self.may_add else "add no machine"
        among = f" of {listed(self.candidates)}" if self.candidates else ""
        removing = f"remove up to {self.may_remove}{among}" if self.may_remove else "remove none"
        return f"The autoscaler may then {adding} to {self.machine_set}, and {removing}."


def scales_down(cluster_autoscaler: Json | None) -> bool:
    """Leaving scaleDown out leaves it on. With no object to go by, the worse case is taken."""
    return bool(dig(cluster_autoscaler, "spec", "scaleDown", "enabled", default=True))


def build_groups(
    sets: Iterable[Json],
    machines: Sequence[Json] | None,
    nodes: Sequence[Node] = (),
    autoscalers: Iterable[Autoscaler] = (),
    release: Release = None,
    templates: Mapping[tuple[str, str, str], Json] | None = None,
    applications: Sequence[Json] = (),
) -> list[Group]:
    """The sets and machines are of one API. `templates` has capacities by what `template_of` returns."""
    owned: dict[tuple[str, str, str], list[Json]] = {}
    for machine in machines or ():
        owned.setdefault((namespace_of(machine), *_group_of(machine)), []).append(machine)
    claims: dict[str, list[Autoscaler]] = {}
    for autoscaler in autoscalers:
        claims.setdefault(autoscaler.target, []).extend([autoscaler] if autoscaler.claims else [])
    by_name = {node.name: node for node in nodes}
    by_provider = {dig(node.raw, "spec", "providerID", default=node.name): node for node in nodes}
    groups = []
    for raw in sets:
        # The controller adopts a Machine that has no owner and matches its selector.
        selector = dig(raw, "spec", "selector", default={})
        strays = owned.get((namespace_of(raw), "", ""), []) if any(selector.values()) else []
        own = owned.get((namespace_of(raw), raw["kind"], name_of(raw)), [])
        own = own + [machine for machine in strays if selects(selector, labels_of(machine))]
        found = (_node_of(machine, by_provider, by_name) for machine in own if not is_terminating(machine))
        template = template_of(raw)
        groups.append(
            Group(
                raw,
                release,
                None if machines is None else own,
                [node for node in found if node],
                claims.get(name_of(raw), []),
                (templates or {}).get(template) if template else {},
                application_of(raw, applications),
            )
        )
    return groups


def _node_of(machine: Json, by_provider: Mapping[str, Node], by_name: Mapping[str, Node]) -> Node | None:
    provider_id = dig(machine, "spec", "providerID")
    namesake = by_name.get(dig(machine, "status", "nodeRef", "name"))
    # Two clusters may each have a node of one name, but never of one provider id.
    is_another = namesake and provider_id and dig(namesake.raw, "spec", "providerID")
    return by_provider.get(provider_id) or (None if is_another else namesake)


def in_this_cluster(groups: Sequence[Group], nodes: Sequence[Node]) -> list[Group]:
    """Less the groups that a management cluster keeps for other clusters."""
    clusters: dict[tuple[str, str], list[Group]] = {}
    for group in groups:
        clusters.setdefault(group.cluster, []).append(group)
    # Cluster API marks each Node with its cluster.
    marks = {tuple(node.annotations.get(f"{CLUSTER_API}/cluster-{part}") for part in _CLUSTER_PARTS) for node in nodes}
    marks = {mark for mark in marks if all(mark)}

    def is_here(cluster: tuple[str, str], members: Sequence[Group]) -> bool:
        if cluster in marks or any(one.machine_api or one.is_copy or one.nodes for one in members):
            return True
        hosted = any(_NODE_POOL_KEY in one.annotations for one in members)
        joined = any(dig(machine, "status", "nodeRef") for one in members for machine in one.live_machines)
        return not (hosted or (joined and nodes) or (marks and cluster[1]))

    here = {cluster for cluster, members in clusters.items() if is_here(cluster, members)}
    return [group for group in groups if group.cluster in here]


def template_of(raw: Json) -> tuple[str, str, str] | None:
    """The kind, namespace and name of a Cluster API group's provider template."""
    reference = dig(raw, "spec", "template", "spec", "infrastructureRef", default={})
    return (reference["kind"], namespace_of(raw), reference.get("name", "")) if reference.get("kind") else None


def _group_of(machine: Json) -> tuple[str, str]:
    if deployment := labels_of(machine).get(f"{CLUSTER_API}/deployment-name"):
        return "MachineDeployment", deployment
    owner = controller_of(machine) or {}
    return owner.get("kind", ""), owner.get("name", "")
