"""The record of a node whose Node the work has deleted. A Lease holds it until the node has joined again."""

from __future__ import annotations

from ..._kube.kinds import LEASE
from ..._kube.nodes import Node
from ..._kube.objects import annotations_of
from ..._kube.run import ClusterRun
from ..leases.lease import NAMESPACE, NODE_ANNOTATION
from .record import PREFIX, CampaignRecord, campaign_record, work_mark

_LABEL = "nodecare.core/absent-node"


def keep_record(run: ClusterRun, campaign: str, node_name: str, record: CampaignRecord) -> None:
    annotations = {NODE_ANNOTATION: node_name, PREFIX + campaign: record.to_annotation()}
    name = _lease_name(campaign, node_name)
    metadata = {"name": name, "namespace": NAMESPACE, "labels": {_LABEL: campaign}, "annotations": annotations}
    run.update(
        LEASE,
        name,
        lambda _lease: {"metadata": {"annotations": annotations}},
        namespace=NAMESPACE,
        create=lambda: {"metadata": metadata},
    )


def kept_records(run: ClusterRun, campaign: str) -> dict[str, CampaignRecord]:
    leases = run.client.list(LEASE, NAMESPACE, labels=f"{_LABEL}={campaign}")
    records = {annotations_of(one).get(NODE_ANNOTATION, ""): campaign_record(Node(one), campaign) for one in leases}
    return {name: record for name, record in records.items() if record}


def drop_record(run: ClusterRun, campaign: str, node_name: str) -> None:
    run.remove(LEASE, _lease_name(campaign, node_name), namespace=NAMESPACE)


def _lease_name(campaign: str, node_name: str) -> str:
    return f"nodecare-absent-{work_mark(campaign, node_name)}"
