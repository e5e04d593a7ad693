# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reduces an Alertmanager notification to the nodes that each playbook is to run for."""

from __future__ import annotations

import re
from typing import Any

PLAYBOOKS = {
    "MCCDrainError": "fix_drains",
    "MCDDrainError": "fix_drains",
    "KubeletPodStartUpLatencyHigh": "fix_startup",
    "KubeletPlegDurationHigh": "fix_startup",
    "KubeNodeNotReady": "diagnose",
    "KubeNodeUnreachable": "diagnose",
    "KubeNodeReadinessFlapping": "diagnose",
    "KubeNodePressure": "diagnose",
    "KubeNodeEviction": "diagnose",
    "KubeletHealthState": "diagnose",
    "KubeletClientCertificateExpiration": "diagnose",
    "KubeletServerCertificateExpiration": "diagnose",
    "SystemMemoryExceedsReservation": "diagnose",
    "MCDPivotError": "diagnose",
    "MCDRebootError": "diagnose",
}
# The name becomes a variable of the playbook, where anything else could be taken for a template or for more nodes.
_NODE_NAME = re.compile(r"[a-z0-9][a-z0-9.-]{0,252}")


def main(event: dict[str, Any]) -> dict[str, Any]:
    """Gives `nodes`, which holds comma-separated names under each playbook that has any."""
    payload = event.get("payload")
    alerts = payload.get("alerts") if isinstance(payload, dict) else None
    nodes: dict[str, set[str]] = {}
    for alert in alerts if isinstance(alerts, list) else ():
        labels = alert.get("labels") if isinstance(alert, dict) and alert.get("status") == "firing" else None
        if not isinstance(labels, dict):
            continue
        name = str(labels.get("alertname"))
        # On MCCDrainError, `node` is where the controller runs.
        node = labels.get("exported_node") or (labels.get("node") if name != "MCCDrainError" else None)
        if name in PLAYBOOKS and isinstance(node, str) and _NODE_NAME.fullmatch(node):
            nodes.setdefault(PLAYBOOKS[name], set()).add(node)
    return {"meta": event.get("meta", {}), "nodes": {name: ",".join(sorted(found)) for name, found in nodes.items()}}
