# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The options that hco_placement and operator_placement share."""

from __future__ import annotations


class ModuleDocFragment:
    FIELDS = r"""
options:
  node_selector:
    description: Labels that a node must have. Write an empty value as V("").
    type: dict
    aliases: [nodeSelector]
  affinity:
    description: As in a pod's spec, with the API's own field names.
    type: dict
  tolerations:
    description: The taints that the pods tolerate.
    type: list
    elements: dict
    suboptions:
      key:
        description: The taint's key. Without one, every taint.
        type: str
      operator:
        description: Whether the taint's value must be equal, as it must by default, or may be any.
        type: str
        choices: [Equal, Exists]
      value:
        description: The taint's value, in quotes.
        type: raw
      effect:
        description: The taint's effect. Without one, every effect.
        type: str
        choices: [NoSchedule, PreferNoSchedule, NoExecute, ""]
      toleration_seconds:
        description: How long a pod stays on a node with a V(NoExecute) taint.
        type: int
        aliases: [tolerationSeconds]
"""

    # ansible-test reads only literal text here, so the fields stand a second time.
    SIDES = r"""
options:
  infra:
    description: Where the controllers and API servers run. It may not be empty.
    type: dict
    suboptions: &fields
      node_selector:
        description: Labels that a node must have. Write an empty value as V("").
        type: dict
        aliases: [nodeSelector]
      affinity:
        description: As in a pod's spec, with the API's own field names.
        type: dict
      tolerations:
        description: The taints that the pods tolerate.
        type: list
        elements: dict
        suboptions:
          key:
            description: The taint's key. Without one, every taint.
            type: str
          operator:
            description: Whether the taint's value must be equal, as it must by default, or may be any.
            type: str
            choices: [Equal, Exists]
          value:
            description: The taint's value, in quotes.
            type: raw
          effect:
            description: The taint's effect. Without one, every effect.
            type: str
            choices: [NoSchedule, PreferNoSchedule, NoExecute, ""]
          toleration_seconds:
            description: How long a pod stays on a node with a V(NoExecute) taint.
            type: int
            aliases: [tolerationSeconds]
  workloads:
    description: Where virt-handler and the network plugins run, and so where VMs can. It may not be empty.
    type: dict
    suboptions: *fields
"""

    DOCUMENTATION = r"""
options:
  namespace:
    description: Where OpenShift Virtualization is installed. By default it is looked for in all namespaces.
    type: str
  components:
    description:
      - Additions to the table of what each workload follows, by its name or a pattern such as V(backup-*).
      - A value is V(infra), V(workloads), V(subscription) or V(nothing), or a mapping with that as C(follows) and,
        as C(through), the kind of the operand that passes the placement on, such as V(KubeVirt).
    type: dict
  planned_labels:
    description: Node labels that an earlier task sets. In check mode, the placement is judged as if they were there.
    type: list
    elements: dict
    suboptions:
      name:
        description: The Node.
        type: str
        required: true
      labels:
        description: Its new labels.
        type: dict
        required: true
  wait:
    description: Wait until every workload that should follow has rolled out, and fail naming those that have not.
    type: bool
    default: true
  timeout:
    description: Seconds that the rollout may go without progress.
    type: int
    default: 600
"""
