# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: may_go_on
short_description: Whether the next task may run on a node under maintenance
version_added: 0.3.0
author: nodecare contributors (!UNKNOWN)
description:
  - True while the run holds its claim and, where the order needs it, the node is cordoned and empty.
  - This is a step of the role C(maintain), and not part of the collection's public interface.
options:
  _input:
    description: The order that the host is carrying out.
    type: dict
    required: true
"""

EXAMPLES = r"""
may_run: "{{ nodecare_job is nodecare.core.may_go_on }}"
"""

RETURN = r"""
_value:
  description: Once it is false for an order, it stays so.
  type: bool
"""

from collections.abc import Mapping
from typing import Any

from ..plugin_utils._campaign.files import ask_keeper, note_stop, why_stopped

_PATIENCE_SECONDS = 300
_PATIENCE_WITHOUT_AN_API_SECONDS = 10


def may_go_on(order: Mapping[str, Any]) -> bool:
    order_id = str(order["id"])
    if why_stopped(order_id):
        return False
    # The tasks of a control-plane node may stop the API server, and a later one start it again.
    # And what must always run cannot wait for one.
    if order["goes_on_without_the_api"]:
        why = ask_keeper(order_id, _PATIENCE_WITHOUT_AN_API_SECONDS)
    elif (why := ask_keeper(order_id, _PATIENCE_SECONDS)) is None:
        why = "the cluster could not be asked whether the node is still out of service"
    if why:
        note_stop(order_id, why)
    return not why


class TestModule:
    def tests(self) -> dict[str, Any]:
        return {"may_go_on": may_go_on}
