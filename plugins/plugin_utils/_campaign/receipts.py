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
    is_needed = order.stage is not Stage.WRAP_UP
    if is_needed and (looked.get("failed") or (looked.get("unreachable") and order.stage is not Stage.REBOOT)):
        return Receipt(refused=f"its host {host} could not be reached: {describe_failure(looked)}")
    facts = {name: as_switch(signed.get(name) or False) for name in ("reboot", "skip")}
    for name in (name for name, switch in facts.items() if switch is None):
        failure = failure or f"its tasks have set nodecare_{name} to {signed[name]!r}. Give true or false."
    handler = digest(handled["task"]) if handled.get("order") == order.id else ""
    stopped = why_stopped(order.id)
    return Receipt(None, failure, stopped, bool(facts["reboot"]), boot.get("boot_id", ""), handler, bool(facts["skip"]))
