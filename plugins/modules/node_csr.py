#!/usr/bin/python
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_csr
short_description: Check and approve the certificate requests of named nodes
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Makes the checks of OpenShift's cluster-machine-approver, and approves the newest request that passes them all, for
    each named node and signer.
  - That approver signs no client request for a Node that exists, so a certificate that has expired is never renewed.
    This module does, but only while that Node is not Ready.
  - After a client request it waits for the serving request that follows, and approves that too. It stops waiting when
    the node has been Ready for 45 seconds without making one.
  - A request that fails a check is left Pending, with a warning, and is returned in RV(refused). Nothing lifts a check.
  - All nodes share the credential that asks for a client certificate, so a request proves nothing about its sender.
    Approving one hands out the node's identity, and with it the secrets of its pods.
requirements:
  - cryptography
extends_documentation_fragment:
  - nodecare.core.cluster
  - nodecare.core.common.changes
options:
  name:
    description: One Node or a list. A node that has yet to join needs a Machine with that name as its InternalDNS.
    type: list
    elements: str
    required: true
  signers:
    description: Which requests to approve. V(client) and V(serving) are short for the two signers' names.
    type: list
    elements: str
    choices: [client, serving, kubernetes.io/kube-apiserver-client-kubelet, kubernetes.io/kubelet-serving]
    default: [client, serving]
  timeout:
    description: Seconds to wait for the serving requests.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Let two nodes back in whose certificates expired while they were off
  nodecare.core.node_csr:
    name: [worker-1, worker-2]
"""

RETURN = r"""
approved:
  description: The C(name), C(node) and C(signer) of each request that this run approved.
  returned: when the options are valid
  type: list
  elements: dict
refused:
  description:
    - The same of each request that fails a check, with that C(check) and the C(reason).
    - The checks are C(request), C(subject), C(requester), C(usages), C(names), C(addresses), C(node), C(node-ready),
      C(machine) and C(machine-age).
  returned: when the options are valid
  type: list
  elements: dict
"""

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._areas.health.model.requests import SIGNERS
from ..module_utils._areas.health.modules.node_csr import approve_requests

MODULE = ClusterModule(
    approve_requests,
    options={
        "name": {"type": "list", "elements": "str", "required": True},
        "signers": {"type": "list", "elements": "str", "choices": [*SIGNERS, *SIGNERS.values()], "default": [*SIGNERS]},
        "timeout": {"type": "int", "default": 300},
    },
)


def main() -> None:
    MODULE.main()


if __name__ == "__main__":
    main()
