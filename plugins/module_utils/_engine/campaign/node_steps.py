"""The marks that a campaign sets on a node between its drain and its return."""

from __future__ import annotations

from dataclasses import replace

from ..._domain.campaigns.record import CampaignRecord
from ..._model.errors import NodecareError
from .context import Context

FEWER_RESOURCES = "fewer-resources"


def drained(context: Context) -> None:
    """The last look before the user's tasks, which must never run on a node that takes pods."""
    (node,) = context.read([context.run.params["node"]])
    if not node.cordoned:
        raise NodecareError(f"Something has uncordoned {node.name} since its drain. Find out what, and run again.")
    context.mark(node, "drained")
    context.say([node.name], "drained, running the tasks")


def worked(context: Context) -> None:
    """Whether a reboot is due is stored with the step, and with the boot that it ends, so that it happens once."""
    run = context.run
    (node,), own = context.read([run.params["node"]]), context.own(run.params["node"])

    def finish(record: CampaignRecord) -> CampaignRecord:
        if record.has_reached("worked") or not run.params["reboot"]:
            return record.at("worked", context.client.now())
        if "reboot" not in own.allow:
            raise NodecareError(f"The tasks ask for a reboot of {node.name}: add reboot to nodecare_allow.")
        return replace(
            record.at("worked", context.client.now()), old_boots=(run.params["boot_id"], node.info("bootID"))
        )

    record = context.write(node, finish)
    reboots = bool(record.old_boots) and node.info("bootID") in record.old_boots
    if reboots and not node.cordoned:
        raise NodecareError(f"Something has uncordoned {node.name} before its reboot. Find out what, and run again.")
    context.say([node.name], "rebooting" if reboots else "waiting until it is back")
    run.result["boot_to_end"] = record.old_boots[0] if reboots else None
    run.result["rebooted"] = bool(record.old_boots)
    run.result["awaited"] = {
        "name": node.name,
        "previous_boot_ids": list(record.old_boots),
        "min_allocatable": {} if FEWER_RESOURCES in own.override else record.before.get("allocatable", {}),
        "daemon_sets": record.before.get("daemon_sets", []),
        "timeout": own.reboot_timeout,
    }


def returned(context: Context) -> None:
    (node,) = context.read([context.run.params["node"]])
    context.mark(node, "returned")
