"""The inventory's desired state: for pools, for PerformanceProfiles, and for nodes that have no pool."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ...._kube.nodes import Node, NodeIndex
from ...._kube.selectors import selects
from ...._model.data import Json, without_none
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from ...._model.text import listed
from .kernels import EVERY_SIZE
from .profile_edit import ProfileRequest
from .wanted_arguments import read_request
from .wanted_pages import wanted_words

POOL_VARIABLE = "nodecare_pool_kernel_arguments"
PROFILE_VARIABLE = "nodecare_performance_profiles"
NODE_VARIABLE = "nodecare_node_kernel_arguments"
_POOL_KEYS = ("name", "pool", "arguments", "hugepages", "state", "wait", "timeout", "override")
_PROFILE_KEYS = ("name", "pool", "hugepages", "additional_arguments", "wait", "timeout", "override")
_NODE_KEYS = ("nodes", "node_selector", "arguments", "hugepages", "override")

Entries = list[tuple[str, Json]]  # Each with what it is about.


def pool_entries(desired: Any) -> Entries:
    """As the module's options. The variable may also be a mapping by pool."""
    if isinstance(desired, Mapping):
        desired = [{"pool": pool, **_entry(f"{POOL_VARIABLE}.{pool}", desired[pool], _POOL_KEYS)} for pool in desired]
    example = "[{pool: worker, arguments: [nosmt]}]"
    return _entries(POOL_VARIABLE, desired, _POOL_KEYS, example, lambda entry: read_request(entry).name)


def profile_entries(desired: Any) -> Entries:
    def about(entry: Json) -> str:
        request = ProfileRequest.of(entry)
        return request.name or f"pool {request.pool}"

    example = "[{name: cnf, hugepages: {pages: [{size: 1G, count: 16}]}}]"
    return _entries(PROFILE_VARIABLE, desired, _PROFILE_KEYS, example, about)


def node_entries(desired: Any) -> Entries:
    def about(entry: Json) -> str:
        wanted_words(entry.get("arguments"), entry.get("hugepages"), EVERY_SIZE)
        selector = entry.get("node_selector")
        if ("nodes" in entry) == (selector is not None) or not (
            selector is None or (selector and isinstance(selector, dict))
        ):
            raise NodecareError(
                f"An entry of {NODE_VARIABLE} needs either nodes, a list of Node names such as "
                '"{{ groups.dpdk }}", or node_selector, a mapping of labels.'
            )
        return " ".join(sorted(_names(entry))) if selector is None else str(sorted(selector.items()))

    return _entries(NODE_VARIABLE, desired, _NODE_KEYS, "[{nodes: [node-1], arguments: [nosmt]}]", about)


def entries_by_node(desired: Any, nodes: Sequence[Node]) -> tuple[dict[str, Json], list[str]]:
    """Also the names and selectors that mean no Node. An inventory's host may be named by an address of its Node."""
    entries = node_entries(desired)
    index = NodeIndex(nodes if entries else ())
    found: dict[str, Json] = {}
    unknown = []
    for _about, entry in entries:
        labels = {key: _label(value) for key, value in entry.get("node_selector", {}).items()}
        names = [node.name for node in nodes if selects({"matchLabels": labels}, node.labels)] if labels else []
        if labels and not names:
            unknown.append(",".join(f"{key}={value}" for key, value in labels.items()))
        for alias in _names(entry):
            if (name := index.match(alias)) and index.is_known_as(name, alias):
                names.append(name)
            else:
                unknown.append(alias)
        for name in names:
            if found.setdefault(name, entry) is not entry:
                raise NodecareError(f"Two entries of {NODE_VARIABLE} describe {name}. Describe each node only once.")
    return found, unknown


def _label(value: object) -> str:
    """YAML reads an unquoted true as a boolean."""
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _names(entry: Json) -> list[str]:
    given = entry.get("nodes") or []
    return [str(name).strip() for name in (given if isinstance(given, list) else str(given).split(","))]


def _entries(variable: str, desired: Any, keys: Collection[str], example: str, about: Callable[[Json], str]) -> Entries:
    if not isinstance(desired, list):
        raise NodecareError(f"{variable} must be a list, like {example}.")
    entries = [_entry(f"An entry of {variable}", entry, keys) for entry in desired]
    names = [about(entry) for entry in entries]
    if twice := sorted({name for name in names if name and names.count(name) > 1}):
        raise NodecareError(f"{variable} describes {listed(twice)} twice. Join the entries, or name each one.")
    return list(zip(names, entries))


def _entry(what: str, value: Any, keys: Collection[str]) -> Json:
    return without_none(with_known_keys(what, value, keys))
