"""What earlier releases stored still opens whole."""

import json
from pathlib import Path

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._areas.drain.modules.cordon_guard import guard_is_suspended
from ansible_collections.nodecare.core.plugins.module_utils._areas.startup.modules.pool_kubelet_config import _replaced
from ansible_collections.nodecare.core.plugins.module_utils._domain.cordons.record import cordon_record
from ansible_collections.nodecare.core.plugins.module_utils._domain.leases import lease
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pause import pause_record
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import parse_time
from ansible_collections.nodecare.core.plugins.module_utils._model.report import Report
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.html.page import render_page
from markupsafe import escape

FOLDER = Path(__file__).parent / "formats/1"
NODE, POOL, KUBELET_CONFIG, LEASE = yaml.safe_load_all((FOLDER / "objects.yaml").read_text())
TIME = "2026-12-25T08:00:00Z"


def test_annotations():
    record = cordon_record(Node(NODE))
    assert (record.owner, record.reason, record.time) == ("maintenance", "A DIMM is to be replaced", parse_time(TIME))
    assert guard_is_suspended(Node(NODE))
    assert (pause_record(POOL).owner, pause_record(POOL).time) == ("pool_kernel_arguments", TIME)
    assert _replaced(KUBELET_CONFIG) == {"api-limits": {"kubeAPIBurst": None, "kubeAPIQPS": 5}}


def test_a_lease():
    metadata = LEASE["metadata"]
    assert (metadata["namespace"], metadata["name"]) == (lease.NAMESPACE, lease.lease_name("worker-1"))
    assert lease.LABEL in metadata["labels"] and metadata["annotations"][lease.NODE_ANNOTATION] == "worker-1"
    assert [lease.is_live(LEASE, parse_time(TIME) + seconds) for seconds in (23, 25)] == [True, False]


def test_a_report():
    report = json.loads((FOLDER / "report.json").read_text())
    page = render_page(Report.from_json(report))
    again = Report.from_json(report).to_json()
    assert {one.pop("cause") for one in (*again["findings"], *again["fixed"])} == {None}  # Version 1 may lack it.
    assert {key: value for key, value in again.items() if key in report} == report
    findings = [*report["findings"], *report["fixed"]]
    assert len(findings) > 5 and all(escape(line) in page for one in findings for line in one["evidence"])
