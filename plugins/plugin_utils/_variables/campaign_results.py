"""What the tasks of the maintain role have registered, on the controller and on each node's host."""

from __future__ import annotations

from ...module_utils._engine.campaign.reporting import StepResults
from .._task_failure import describe_failure
from .registered import Registered

PLAN = "nodecare_campaign_plan"


def unreached_hosts(registered: Registered) -> dict[str, str]:
    replies = {
        host: registered.of_host(host, "nodecare_reached") or {} for host in registered.result(PLAN).get("to_reach", ())
    }
    return {host: describe_failure(reply) for host, reply in replies.items() if "ping" not in reply}


def step_results(registered: Registered) -> StepResults:
    begun = registered.result("nodecare_begun")
    noted = {host: registered.of_host(host, "nodecare_work_failure") for host in begun.get("work", ())}
    return StepResults(
        registered.result(PLAN),
        begun,
        registered.result("nodecare_drained") if begun.get("work") else {},
        registered.result("nodecare_gate"),
        registered.result("nodecare_finished"),
        {} if registered.result(PLAN).get("failed") else unreached_hosts(registered),
        {
            host: f'The task "{one["task"]}" failed: {describe_failure(one["result"])}'
            for host, one in noted.items()
            if one
        },
    )
