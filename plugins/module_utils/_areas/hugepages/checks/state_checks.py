"""Checks of the state files of the kubelet's CPU and memory managers."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._domain.pools.phase import annotation
from ...._model.commands import playbook_command
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from .findings import KUBELET_UNAWARE, MISSING, STATE_STALE
from .inputs import FLEET, machine_of

_EXITS = "health-kubelet-failing"  # A kubelet that gets far enough each time keeps its Node Ready.
_OUTAGES = ("health-kubelet-stopped", "health-node-not-ready")


@check(STATE_STALE, needs=[FLEET])
def stale_state_files(cluster: Cluster) -> Iterator[Finding]:
    for node in (survey.node for survey in cluster[FLEET].settled):
        machine = machine_of(cluster, node)
        stale = machine.numa.get("stale_state") if machine else None
        if not machine or not stale:
            continue
        files = [state["file"] for state in stale]
        removal = f"Drain it, stop its kubelet, run {shlex.join(['rm', *files])} there, and start the kubelet."
        reboot = "Drain and reboot it: OpenShift removes these files at each boot."
        yield STATE_STALE.about(
            node.subject,
            f"The kubelet of {node.name} {'cannot start' if node.down else 'will fail at its next start'}, because "
            f"{listed(file.rpartition('/')[2] for file in files)} no longer matches the machine.",
            evidence=[f"Against {state['file']}, {listed(state['differences'])}." for state in stale],
            remedy=Remedy(
                reboot if annotation(node, "currentConfig") else removal,
                command=playbook_command("drain_nodes", nodes=node.name),
            ),
            severity="error" if node.down else None,
            chart=machine.chart(),
        ).linked(
            follows_from=[(MISSING.id, node.subject), (KUBELET_UNAWARE.id, node.subject)],
            explains=[(finding_id, node.subject) for finding_id in (_EXITS, *(_OUTAGES if node.down else ()))],
        )
