# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Documentation that many modules share."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options: {}
"""

    READS = r"""
options: {}
attributes:
  check_mode:
    description: Changes nothing, so check mode makes no difference.
    support: full
  diff_mode:
    description: There is no change to show.
    support: N/A
    details: Changes nothing.
  idempotent:
    description: Never reports a change.
    support: full
"""

    CHANGES = r"""
options:
  override:
    description:
      - The ids of refusals to lift. A refusal's message gives its id, which is also returned as C(refusal).
    type: list
    elements: str
    default: []
attributes:
  check_mode:
    description: Reports what it would do, refusals included, and changes nothing.
    support: full
  diff_mode:
    description: Shows the fields that it changes.
    support: full
  idempotent:
    description: A second run with the same options changes nothing.
    support: full
"""

    MANIFESTS = r"""
options:
  manifests_dir:
    description:
      - Write the validated manifests into this folder, and change nothing in the cluster.
      - Defaults to the variable C(nodecare_manifests_dir).
    type: path
"""

    ROOT = r"""
options:
  root:
    description: The folder that holds the node's C(proc) and C(sys), such as C(/host) or an unpacked sosreport.
    type: path
    default: /
"""
