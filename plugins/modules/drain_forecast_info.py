#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: drain_forecast_info
short_description: Say what a drain would do, without touching anything
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Works out whether every pod can leave a node, and whether its replacement finds another.
  - It models the default scheduler's filters, disruption budgets, Jobs, admission webhooks and VM migration.
    Where the account may create pods, each replacement is sent to the API server as a dry run, which stores nothing.
    What it does not model, or cannot read, is V(unknown).
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.reads
options:
  scenario:
    description:
      - V(drain) forecasts M(nodecare.core.node_drain), with the options that are given here.
      - V(upgrade) forecasts the drains of OpenShift's Machine Config Operator, as many at once as each pool allows.
        That operator evicts whatever it finds and waits without end, so the options of the drain do not apply.
      - V(loss) forecasts that the nodes vanish. No budget holds a pod back, and no option of the drain applies.
    type: str
    choices: [drain, upgrade, loss]
    default: drain
    version_added: 0.3.0
  nodes:
    description: The Nodes. By default, all.
    type: list
    elements: str
  selector:
    description: Only the Nodes with these labels, written as for kubectl.
    type: str
    version_added: 0.3.0
  pool:
    description: The nodes of this MachineConfigPool or cloud node pool. Without either, V(worker) or V(control-plane).
    type: str
  together:
    description: Forecast one drain of all these nodes. By default, each is drained by itself.
    type: bool
    default: false
  must_gather:
    description: Read this dump, and contact nothing.
    type: path
  force:
    description: As in M(nodecare.core.node_drain).
    type: bool
    default: false
  delete_emptydir_data:
    description: As in M(nodecare.core.node_drain).
    type: bool
    default: false
  stop_vms:
    description: As in M(nodecare.core.node_drain).
    type: bool
    default: false
  surge:
    description: As in M(nodecare.core.node_drain).
    type: bool
    default: false
  pod_selectors:
    description: As in M(nodecare.core.node_drain).
    type: list
    elements: str
    default: []
  timeout:
    description: The seconds that the drain would have.
    type: int
    default: 600
"""

EXAMPLES = r"""
- name: Ask whether two nodes can be out at once
  nodecare.core.drain_forecast_info:
    nodes: [worker-1, worker-2]
    together: true
  register: forecast
  failed_when: forecast.nodes | rejectattr('verdict', 'eq', 'safe') | list | length > 0
"""

RETURN = r"""
nodes:
  description: The forecast for each node.
  returned: success
  type: list
  elements: dict
  contains:
    name:
      description: The Node.
      type: str
    verdict:
      description: V(safe), V(tight), V(unknown), V(outage) or V(blocked). The last that holds for any pod counts.
      type: str
    reason:
      description: Why, in one sentence.
      type: str
    migration_seconds:
      description: About how long its VMs need to migrate, if it has any.
      type: int
    pods:
      description: Each pod on it.
      type: list
      elements: dict
      contains:
        namespace:
          description: Its namespace.
          type: str
        name:
          description: Its name.
          type: str
        outcome:
          description:
            - V(moves), V(migrates), V(stays), V(ends), V(waits) or V(lost), which are safe.
            - V(at_risk), which is tight. V(stranded) or V(destroyed), which are an outage. V(blocked), or V(unknown).
          type: str
        reason:
          description: Why.
          type: str
        to:
          description: A node that could take it. The scheduler may choose another.
          type: str
workloads:
  description: Each workload that would lose a pod, with the worst that any of the drains does to it.
  returned: success
  type: list
  elements: dict
  version_added: 0.3.0
  contains:
    kind:
      description: Its kind, such as Deployment.
      type: str
    namespace:
      description: Its namespace.
      type: str
    name:
      description: Its name.
      type: str
    ready:
      description: How many of its pods serve now.
      type: int
    lowest:
      description: The fewest that would serve.
      type: int
    impact:
      description:
        - V(reduced) if some pods keep serving.
        - V(interrupted) if none serves until a replacement starts.
        - V(down) if none serves until the node is back, or until the cause is removed.
      type: str
findings:
  description: What must be changed, as M(nodecare.core.diagnosis_info) returns findings.
  returned: success
  type: list
  elements: dict
skipped_checks:
  description: What could not be checked.
  returned: success
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._ansible.drain_forecast_info import report_forecast
from ..module_utils._engine import packing  # noqa: F401 # pylint: disable=unused-import

_SWITCHES = ("together", "force", "delete_emptydir_data", "stop_vms", "surge")

MODULE = ClusterModule(
    report_forecast,
    changes=False,
    options={
        "nodes": {"type": "list", "elements": "str"},
        "scenario": {"type": "str", "choices": ["drain", "upgrade", "loss"], "default": "drain"},
        "selector": {"type": "str"},
        "pool": {"type": "str"},
        "must_gather": {"type": "path"},
        **{name: {"type": "bool", "default": False} for name in _SWITCHES},
        "pod_selectors": {"type": "list", "elements": "str", "default": []},
        "timeout": {"type": "int", "default": 600},
    },
    rules={"mutually_exclusive": [("nodes", "pool")]},
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
