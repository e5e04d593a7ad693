# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The options that hco_placement and operator_placement share."""

from __future__ import annotations


class ModuleDocFragment:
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
