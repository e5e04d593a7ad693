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

    LIMIT = r"""
options:
  max_unavailable:
    description:
      - How many nodes of a pool may be out of service, as a number or a share such as V(10%). By default, any number.
      - Nodes that are cordoned, not Ready, updating or claimed by another run count. Such a node itself is exempt.
      - All the named nodes must fit at once. Otherwise none is touched.
      - Runs agree through Leases in the namespace C(default).
    type: str
  room_timeout:
    description:
      - Seconds to wait for a node to come back when the pool is at its limit, before refusing.
      - While another run is at work in the pool, the wait continues, up to O(timeout).
    type: int
    default: 30
  holder:
    description: The name under which Leases are held. By default, that of this ansible-playbook process.
    type: str
"""

    PER_NODE = r"""
options:
  per_node:
    description:
      - For each Node's name, options that hold for that node alone, such as its own C(override) or C(timeout).
    type: dict
    version_added: 0.2.0
"""

    MANIFESTS = r"""
options:
  manifests_dir:
    description:
      - Write the validated manifests into this folder, and change nothing in the cluster.
      - Defaults to the variable C(nodecare_manifests_dir).
    type: path
"""

    STATE = r"""
options:
  state_name:
    description:
      - The desired state that this write belongs to. The playbook apply passes its C(nodecare_state_name).
      - A new object is labelled with it, and the values that are replaced are recorded, so that apply can undo both.
    type: str
    version_added: 0.3.0
"""

    ROOT = r"""
options:
  root:
    description: The folder that holds the node's C(proc) and C(sys), such as C(/host) or an unpacked sosreport.
    type: path
    default: /
"""
