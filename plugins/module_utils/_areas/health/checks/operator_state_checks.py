"""The status objects that operators keep for each node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...._domain.causes.catalogue import CAUSES, recognise_in_a_pod
from ...._domain.causes.quoting import excerpt
from ...._domain.observation import Cluster, check
from ...._domain.pending.rules import PENDING
from ...._kube.objects import name_of, subject_of
from ...._kube.quantities import requests_of
from ...._model.cause import Cause
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Skipped, Subject
from ..model import kinds
from . import findings
from .common import kubectl, links
from .inputs import CILIUM_NODES, SRIOV_STATES


@check(findings.CONFIG_FAILING, needs=[SRIOV_STATES, CILIUM_NODES, PENDING])
def failing_node_states(cluster: Cluster) -> Iterator[Finding | Skipped]:
    yield from cluster.unread(SRIOV_STATES, CILIUM_NODES)
    for state in cluster.optional(SRIOV_STATES) or ():
        if dig(state, "status", "syncStatus") == "Failed" and cluster.in_scope(name_of(state)):
            error = dig(state, "status", "lastSyncError", default="it gives no reason")
            what = "The SR-IOV operator has failed to set up the virtual functions of"
            yield _finding(cluster, state, what, error, _more_than_a_port_has(state))
    for state in cluster.optional(CILIUM_NODES) or ():
        if (error := dig(state, "status", "ipam", "operator-status", "error")) and cluster.in_scope(name_of(state)):
            yield _finding(cluster, state, "Cilium's operator cannot give pod addresses to", error)


def _more_than_a_port_has(state: Json) -> Cause | None:
    offered = {port.get("pciAddress"): port for port in dig(state, "status", "interfaces", default=())}
    for wanted in dig(state, "spec", "interfaces", default=()):
        port = offered.get(wanted.get("pciAddress"))
        if port and (asked := wanted.get("numVfs") or 0) > (most := port.get("totalvfs") or 0):
            known = CAUSES["sriov-off-in-firmware"]
            return replace(
                known, meaning=f"{port.get('name')} offers {most} of the {asked} that are asked for, as {known.meaning}"
            )
    return None


def _finding(cluster: Cluster, state: Json, what: str, error: str, seen: Cause | None = None) -> Finding:
    known, node = seen or recognise_in_a_pod(error), Subject("Node", name_of(state))
    known = known if known and not known.vague and known.id not in ("disk-full", "pull-disk-full") else None
    pending = cluster.optional(PENDING)
    lack_a_device = [
        subject_of(pod)
        for pod in (pending.pods if pending and state["kind"] == kinds.SRIOV_STATE.kind else ())
        if any(name.startswith("openshift.io/") or "sriov" in name for name in requests_of(pod))
    ]
    return findings.CONFIG_FAILING.about(
        subject_of(state),
        f"{what} {node.name}: {known.meaning_of(error) if known else excerpt(error)}.",
        evidence=[f"Its {state['kind']} says: {excerpt(error, known)}"],
        remedy=Remedy(known.advice if known else findings.CONFIG_FAILING.advice, command=kubectl("describe", state)),
        cause=known,
    ).linked(also_about=[node], explains=links([findings.UNSCHEDULABLE], lack_a_device))
