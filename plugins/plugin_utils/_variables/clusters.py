"""An inventory in which each host is a cluster."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...module_utils._model.errors import NodecareError
from ...module_utils._model.settings import PREFIX
from ...module_utils._model.text import listed
from .forms import is_blank
from .play import LOCAL_NAMES, HostVariables, PlayHosts

SOURCES = tuple(PREFIX + name for name in ("kubeconfig", "context", "must_gather"))
FOR_MANY_CLUSTERS = "If each host is a cluster, run nodecare.core.diagnose_clusters."


def cluster_hosts(hosts: Iterable[HostVariables]) -> list[HostVariables]:
    return [host for host in hosts if host.name not in LOCAL_NAMES]


def source_of(host: HostVariables) -> list[str]:
    """The variables that say which cluster it is. They are not filled in here, so one bad host stops no other."""
    return [name for name in SOURCES if not is_blank(host.raw.get(name))]


def names_many_clusters(hosts: Iterable[HostVariables]) -> bool:
    seen = set()
    for host in cluster_hosts(hosts):
        source = json.dumps([host.get(name) for name in SOURCES], sort_keys=True)
        if not source_of(host) or source in seen:
            return False
        seen.add(source)
    return len(seen) > 1


def is_for_many_clusters(play: PlayHosts) -> bool:
    """Also where --limit has left only one of them."""
    others = play.outside(everywhere=True) if play.task_vars.get("ansible_limit") else ()
    return names_many_clusters(itertools.chain(play.now, play.later, others))


def refuse_many_clusters(play: PlayHosts) -> None:
    """A run is for one cluster, and would mix one host's dump with another's login."""
    hosts = cluster_hosts(play.now)
    if names_many_clusters(hosts):
        variables = listed(dict.fromkeys(name for host in hosts for name in source_of(host)))
        raise NodecareError(
            f"The hosts {listed(host.name for host in hosts)} each name a different cluster, in {variables}. "
            f"This playbook works on one cluster, and takes hosts to be its nodes. {FOR_MANY_CLUSTERS}"
        )


class _ClusterVariables(HostVariables):
    @property
    def stands_for_a_node(self) -> bool:
        return False


class OneCluster(PlayHosts):
    """One host's variables, seen as those of a run on localhost with no inventory.

    So --limit picks clusters and not nodes, and the commands that findings offer do not name this inventory.
    """

    def __init__(self, play: PlayHosts, name: str) -> None:
        task_vars = {**play.task_vars, "ansible_limit": None, "ansible_inventory_sources": ()}
        super().__init__(play._task, play._templar, task_vars)
        self.host = _ClusterVariables(str(name), play.of(name).raw, play._templar, lenient=False)
        self.now, self.later, self.localhost = [self.host], [], self.host

    def outside(self, everywhere: bool) -> Iterator[HostVariables]:
        return iter(())

    @property
    def limit(self) -> list[str]:
        return []

    def inventory_variables(self, host: HostVariables) -> Mapping[str, Any]:
        return {}
