# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: hugepages_layout
short_description: Predict the hugepages that a kernel allocates for a command line
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Follows the kernel's own parser, or the older one of RHEL 8.2 and of Linux before 5.8.
  - It assumes that there is enough memory, and that the processor has every page size of its architecture.
positional: kernel, numa_nodes
options:
  _input:
    description: The command line, or a list of arguments.
    type: raw
    required: true
  kernel:
    description: The release, as C(uname -r) prints it. By default, a current x86 kernel.
    type: str
  numa_nodes:
    description: The number of NUMA nodes. By default, every node that the line names is taken to exist.
    type: int
  page_sizes:
    description: The sizes that the processor has, where those are not all of its architecture's.
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: This line gives no pages on RHEL 8.2
  ansible.builtin.debug:
    msg: "{{ 'default_hugepagesz=1G hugepages=40' | nodecare.core.hugepages_layout(kernel='4.18.0-193.el8.x86_64') }}"
"""

RETURN = r"""
_value:
  description: What the kernel will do.
  type: dict
  contains:
    default_size_kb:
      description: The default page size.
      type: int
    pages:
      description: The C(count) for each C(size_kb) that gets any pages, smallest first.
      type: list
      elements: dict
    per_node:
      description: The C(count) for each C(size_kb) and C(node), where the line names NUMA nodes.
      type: list
      elements: dict
    ignored:
      description: Each C(argument) that has no effect, with the C(reason).
      type: list
      elements: dict
    misread:
      description: Each C(argument) that does not do what it seems to, with the C(reason).
      type: list
      elements: dict
"""

from typing import Any, Callable

from ansible.errors import AnsibleFilterError

from ..module_utils._areas.hugepages.model.layout_filter import predict
from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError


def hugepages_layout(cmdline: Any, kernel: Any = None, numa_nodes: Any = None, page_sizes: Any = None) -> Json:
    try:
        return predict(cmdline, kernel, numa_nodes, page_sizes)
    except NodecareError as error:
        raise AnsibleFilterError(f"hugepages_layout: {error}") from None


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Json]]:
        return {"hugepages_layout": hugepages_layout}
