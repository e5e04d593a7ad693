"""The rows of pasted `kubectl get` tables that show a fault."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from ..._dump.printed_tables import seconds_in, table_rows
from ..._model.cause import Cause, Topic
from ..._model.findings import Subject
from ..ages import MINUTE
from ..causes.catalogue import CAUSES, recognise
from ..pod_states import is_node_agent

_POD_STATES = {
    "Evicted": CAUSES["evicted"],
    "NodeLost": CAUSES["silent"],
    "Pending": CAUSES["unschedulable"],
    "ContainerCreating": replace(
        CAUSES["not-created"], meaning="it stays in ContainerCreating, with no sandbox or volume"
    ),
}
_MACHINE_PHASES = {
    "Failed": CAUSES["machine-failed"],
    "Provisioning": replace(CAUSES["machine-failed"], meaning="the Machine stays Provisioning, with no instance"),
    "Provisioned": replace(CAUSES["no-node"], meaning="the Machine is Provisioned, and never became a Node"),
}


@dataclass(frozen=True)
class Row:
    known: Cause
    line: str
    subject: Subject
    node: str | None


def read_tables(text: str) -> tuple[bool, list[Row]]:
    """Whether any row could be judged, and those that are wrong."""
    judged, wrong = False, []
    for line, cells in table_rows(text):
        kind, known = _judge(cells)
        judged |= bool(kind)
        if known:
            name = cells["NAME"].rpartition("/")[2]
            node = name if kind == "Node" else cells.get("NODE")
            subject = Subject(kind, name, cells.get("NAMESPACE"))
            wrong.append(Row(known, line, subject, None if node in ("", "<none>") else node))
    return judged, wrong


def _judge(cells: dict[str, str]) -> tuple[str, Cause | None]:
    """The kind of object, or nothing for a table that says nothing of nodes, and what is wrong with this one."""
    age = seconds_in(cells.get("AGE", "")) or float("inf")
    status = cells.get("STATUS", "")
    if "NAME" not in cells:
        return "", None
    if "READY" in cells and "/" in cells["READY"] and status:
        known = _POD_STATES.get(status) or recognise(status, Topic.ADMISSION)
        if status.endswith("CrashLoopBackOff") and is_node_agent(cells["NAME"].rpartition("/")[2], {}):
            known = CAUSES["agent-crashing"]
        return "Pod", None if known and known.passing and age < 5 * MINUTE else known
    if re.match(r"(?:Not)?Ready\b", status) and cells.keys() & {"VERSION", "ROLES"}:
        # A cordoned node that is not Ready may be rebooting, and the table does not say since when.
        return "Node", CAUSES["not-ready"] if status == "NotReady" and age >= 10 * MINUTE else None
    if "REQUESTOR" in cells:
        ours = re.search(r"system:node:|bootstrap", cells["REQUESTOR"]) and cells.get("CONDITION") == "Pending"
        return "CertificateSigningRequest", CAUSES["request-pending"] if ours and age >= 5 * MINUTE else None
    if "PHASE" in cells and cells.keys() & {"TYPE", "PROVIDERID", "NODENAME"}:
        return "Machine", _MACHINE_PHASES.get(cells["PHASE"]) if cells[
            "PHASE"
        ] == "Failed" or age > 20 * MINUTE else None
    if cells.keys() >= {"UPDATED", "DEGRADED"}:
        return "MachineConfigPool", CAUSES["pool-degraded"] if cells["DEGRADED"] == "True" else None
    if "ALLOWED DISRUPTIONS" in cells:
        return "PodDisruptionBudget", CAUSES["budget"] if cells["ALLOWED DISRUPTIONS"] == "0" else None
    if status == "ErrorUnschedulable":
        return "VirtualMachine", CAUSES["unschedulable"]
    return "", None
