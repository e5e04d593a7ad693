"""How the role's tasks on each host have ended, read from the variables that they set."""

from __future__ import annotations

from ...module_utils._domain.campaigns.record import digest
from ...module_utils._engine.campaign.state import Order, Receipt, Stage
from ...module_utils._model.options import as_switch
from .._task_failure import describe_failure
from .._variables.registered import Registered
from .files import why_stopped


def receipt_for(order: Order, registered: Registered) -> Receipt | None:
    host = order.job.host
    names = ("receipt", "mishap", "handler_mishap", "looked", "last_look")
    signed, noted, handled, looked, boot = (registered.of_host(host, f"nodecare_{name}") or {} for name in names)
    if signed.get("order") != order.id:
        return None
    failure = None
    if noted.get("order") == order.id:
        failure = f'The task "{noted["task"]}" failed: {describe_failure(noted["result"])}'
    if looked.get("refusal"):
        return Receipt(refused=describe_failure(looked))
    # A host whose reboot an earlier run has begun is out of reach for a good reason.
    if looked.get("failed") or (looked.get("unreachable") and order.stage is not Stage.REBOOT):
        return Receipt(refused=f"its host {host} could not be reached: {describe_failure(looked)}")
    wants_reboot = as_switch(signed.get("reboot") or False)
    if wants_reboot is None:
        failure = failure or f"its tasks have set nodecare_reboot to {signed['reboot']!r}. Give true or false."
    handler = digest(handled["task"]) if handled.get("order") == order.id else ""
    return Receipt(None, failure, why_stopped(order.id), bool(wants_reboot), boot.get("boot_id", ""), handler)
