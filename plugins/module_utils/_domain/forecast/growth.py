"""Whether an autoscaler could add a node for a pod that has none."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from functools import cached_property

from ..._kube.kinds import CONFIG_MAP
from ..._kube.lookup import list_if_possible
from ..._kube.nodes import Node
from ..._kube.objects import annotations_of, name_of
from ..._kube.source import Source
from ..._model.data import dig
from ..._model.errors import Unavailable
from ..leases.availability import cloud_pool
from ..machines import MACHINE_SET, NAMESPACE
from ..scheduling.constraints import belongs
from ..scheduling.demands import Demand
from ..scheduling.occupancy import Occupancy, reaches
from .more_nodes import copy_of

GROWTH_KINDS = (MACHINE_SET, CONFIG_MAP)
_MAX_SIZE = "machine.openshift.io/cluster-api-autoscaler-node-group-max-size"
# The autoscaler's status is YAML, or text before 1.30. Both give a group's name, target and maximum in this order.
_GROUP_IN_STATUS = re.compile(r"\b[Nn]ame: +(\S+).*?cloudProviderTarget[=:] *(\d+).*?maxSize[=:] *(\d+)", re.DOTALL)


class Growth:
    def __init__(self, source: Source, occupancy: Occupancy) -> None:
        self._source, self._occupancy = source, occupancy

    def group_for(self, demand: Demand) -> str | None:
        """A group that may grow, and whose new node would take the pod. That node is taken to be like the others."""
        for group, node in self._templates:
            size = self._occupancy.allocatable[node.name]
            fresh = copy_of(node)
            is_large_enough = all(amount <= size.get(resource, 0) for resource, amount in demand.requests.items())
            if is_large_enough and belongs(demand.spec, fresh) and all(reaches(one, fresh) for one in demand.volumes):
                return group
        return None

    @cached_property
    def unseen_groups(self) -> list[str]:
        """Those that may grow, and have no node that would show what a new one is like."""
        return sorted(set(self._growing) - {group for group, _node in self._templates})

    @cached_property
    def _templates(self) -> list[tuple[str, Node]]:
        found = {}
        for node in self._occupancy.nodes.values():
            if group := self._group_of(node):
                found[group, node.labels.get("topology.kubernetes.io/zone")] = node
        return [(group, node) for (group, _zone), node in found.items()]

    def _group_of(self, node: Node) -> str | None:
        if pool := node.labels.get("karpenter.sh/nodepool"):
            return pool
        machine = node.annotations.get("machine.openshift.io/machine") or ""
        names = (machine.partition("/")[2].rpartition("-")[0], node.annotations.get("cluster.x-k8s.io/owner-name"))
        for group in self._growing:
            short = group.rpartition("/")[2]
            owned = any(name and short in (name, name.rpartition("-")[0]) for name in names[1:]) or short == names[0]
            if owned or (cloud_pool(node) and f"-{cloud_pool(node)}-" in f"-{short}-"):
                return group
        return None

    @cached_property
    def _growing(self) -> list[str]:
        return [name for name, size, most in self._sizes() if size < most]

    def _sizes(self) -> Iterator[tuple[str, int, int]]:
        for group in list_if_possible(self._source, MACHINE_SET, NAMESPACE) or ():
            if (most := annotations_of(group).get(_MAX_SIZE, "")).isdecimal():
                yield name_of(group), int(dig(group, "spec", "replicas", default=1)), int(most)
        with contextlib.suppress(Unavailable):
            status = dig(self._source.get(CONFIG_MAP, "cluster-autoscaler-status", "kube-system"), "data", "status")
            yield from ((name, int(size), int(most)) for name, size, most in _GROUP_IN_STATUS.findall(status or ""))
