"""What several health checks share."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable

from ...._domain.observation import Cluster
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._kube.objects import name_of, namespace_of
from ...._kube.pods import node_name_of
from ...._model.cause import Cause
from ...._model.data import Json
from ...._model.findings import ANY_KIND, FindingType, Link, Remedy, Subject
from .findings import NODE_DOWN


def links(types: Iterable[FindingType | str], subjects: Iterable[Subject | None]) -> list[Link]:
    """Another area's finding is named by its id, which is part of the released interface."""
    ids = [one if isinstance(one, str) else one.id for one in types]
    return [(finding_id, subject) for subject in subjects for finding_id in ids]


def node_subjects(names: Iterable[str]) -> list[Subject]:
    return [Subject("Node", name) for name in dict.fromkeys(names)]


def named_in(message: object, cluster: Cluster) -> list[Subject]:
    """What an operator's message may be about: each of its words, and the nodes of a pool that it names."""
    words = dict.fromkeys(re.findall(r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?", str(message)))
    pools = (pool for name, pool in (cluster.optional(POOLS) or {}).items() if name in words)
    return [Subject(ANY_KIND, name) for name in (*words, *(node.name for pool in pools for node in pool.nodes))]


def being_down(nodes: Iterable[Node]) -> list[Link]:
    return links(NODE_DOWN, [node.subject for node in nodes])


def kubectl(verb: str, obj: Json, *more: str) -> str:
    group = str(obj.get("apiVersion")).rpartition("/")[0]
    place = ["-n", namespace_of(obj)] if namespace_of(obj) else []
    return shlex.join(["kubectl", *place, verb, f"{obj['kind'].lower()}{group and '.'}{group}/{name_of(obj)}", *more])


def on_node(node: Node, *command: str) -> str:
    """The node's shell reads the command a second time."""
    return shlex.join(["ssh", node.name.lstrip("-"), "sudo", *map(shlex.quote, command)])


def remedy_for_pod(known: Cause, pod: Json, node: str | None = None) -> Remedy:
    return Remedy(known.advice, command=known.command(node or node_name_of(pod), name_of(pod), namespace_of(pod)))


def remedy_on(node: Node, known: Cause) -> Remedy:
    return Remedy(known.advice, command=known.command(node.name))
