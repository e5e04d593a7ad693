# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: nodes
short_description: One host for each Node of a cluster
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Every host is in C(nodes), and where it applies in C(role_NAME), C(pool_NAME), C(machineset_NAME), C(zone_NAME),
    C(cordoned), C(not_ready), C(updating), C(coreos), C(coreos_el8) and C(windows).
  - Its variables are C(nodecare_) followed by C(node_name), C(labels), C(annotations), C(taints), C(addresses),
    C(node_info), C(roles), C(pool), C(machine_set), C(zone), C(ready), C(cordoned) and C(updating).
  - The group C(coreos) sets the user, the interpreter and, for SSH, C(ansible_become).
  - Tasks and connections that name no cluster use this inventory's login, and stop if they reach another cluster.
extends_documentation_fragment:
  - nodecare.core.cluster
  - ansible.builtin.constructed
  - ansible.builtin.inventory_cache
options:
  plugin:
    description: The name of this plugin.
    type: str
    required: true
    choices: [nodecare.core.nodes]
  label_selectors:
    description: Only Nodes that match all of these, written as for C(kubectl get -l).
    type: list
    elements: str
    default: []
    aliases: [label_selector]
  address_type:
    description: The types of address to use as C(ansible_host), in order of preference. With none, the name is used.
    type: list
    elements: str
    default: [InternalIP, ExternalIP]
  connection:
    description:
      - V(node_debug) for a privileged pod, V(none) to use only the API's evidence, or any connection plugin's name.
      - By default Ansible chooses, which means SSH.
    type: str
    env:
      - name: NODECARE_CONNECTION
"""

EXAMPLES = r"""
plugin: nodecare.core.nodes
label_selectors:
  - node-role.kubernetes.io/worker
connection: node_debug
keyed_groups:
  - key: nodecare_node_info.kubeletVersion
    prefix: kubelet
"""

from typing import Any

from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import BaseInventoryPlugin, Cacheable, Constructable
from ansible.utils.unsafe_proxy import wrap_var

from ..module_utils._kube.auth import AUTH_OPTIONS
from ..module_utils._kube.run import ClusterRun
from ..module_utils._model.data import Json, without_none
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.text import listed
from ..plugin_utils._controller import plain
from ..plugin_utils._hosts import address_of, groups_of, read_hosts
from ..plugin_utils._login import INVENTORY_LOGINS
from ..plugin_utils._terminal import say

_ADDRESS_TYPES = ("InternalIP", "ExternalIP", "InternalDNS", "ExternalDNS", "Hostname")
_DEBUG = "nodecare.core.node_debug"


class InventoryModule(BaseInventoryPlugin, Constructable, Cacheable):
    NAME = "nodecare.core.nodes"

    def verify_file(self, path: str) -> bool:
        return bool(super().verify_file(path)) and path.endswith((".yml", ".yaml"))

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        self._read_config_data(path)
        if unknown := [name for name in self.get_option("address_type") if name not in _ADDRESS_TYPES]:
            raise AnsibleParserError(f"address_type has {listed(unknown)}. Its choices are {listed(_ADDRESS_TYPES)}.")
        INVENTORY_LOGINS[path] = without_none({name: self._filled_in(name) for name in AUTH_OPTIONS})
        try:
            cluster = self._cluster(path, cache)
        except NodecareError as error:
            raise AnsibleParserError(str(error)) from None
        for warning in cluster["warnings"]:
            self.display.warning(warning)
        origin = wrap_var({"source": path, "cluster_id": cluster["cluster_id"]})
        inventory.set_variable("all", "nodecare_inventory", origin)
        for name, variables in cluster["hosts"].items():
            # Labels and annotations are anyone's text, and must never be taken for templates.
            self._add_host(name, wrap_var({**variables, "nodecare_inventory": origin}))
        self._set_group_variables()

    def _filled_in(self, option: str) -> Any:
        return plain(self.templar.template(self.get_option(option)))

    def _cluster(self, path: str, may_reuse: bool) -> Json:
        run = ClusterRun({**INVENTORY_LOGINS[path], "cluster_id": self._filled_in("cluster_id")}, True, say)
        selector = ",".join(self.get_option("label_selectors")) or None
        # The same file serves whichever cluster the kubeconfig points at.
        key = self.get_cache_key(f"{path} {run.client.transport.host} {selector}")
        if self.get_option("cache") and may_reuse and (cached := self._cache.get(key)):
            return dict(plain(cached))
        try:
            cluster = read_hosts(run.client, selector)
        finally:
            run.client.transport.close()
        if self.get_option("cache"):
            self._cache[key] = cluster
        return cluster

    def _add_host(self, name: str, variables: Json) -> None:
        for group in groups_of(variables):
            self.inventory.add_host(name, self.inventory.add_group(group))
        if address := address_of(variables, self.get_option("address_type")):
            variables = {**variables, "ansible_host": address}
        for variable, value in variables.items():
            self.inventory.set_variable(name, variable, value)
        strict = self.get_option("strict")
        self._set_composite_vars(self.get_option("compose"), variables, name, strict)
        self._add_host_to_composed_groups(self.get_option("groups"), variables, name, strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, name, strict)

    def _set_group_variables(self) -> None:
        """On groups, not hosts, so that the user's own group_vars win."""
        chosen = self.get_option("connection")
        connection = _DEBUG if chosen == "node_debug" else chosen or None
        by_group: dict[str, Json] = {
            "nodes": {"ansible_connection": connection, "ansible_pipelining": True},
            "coreos": {
                "ansible_user": "core",
                "ansible_python_interpreter": "/usr/bin/python3",
                "ansible_become": None if connection == _DEBUG else True,
            },
            "coreos_el8": {"ansible_python_interpreter": "/usr/libexec/platform-python"},
            "windows": {"ansible_connection": "none"},
        }
        for group, variables in by_group.items():
            if group in self.inventory.groups:
                for variable, value in without_none(variables).items():
                    self.inventory.set_variable(group, variable, value)
