import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, POD

from tests.lab.draining import in_update
from tests.lab.objects import node, pod
from tests.lab.running import faults_in

NO_ZONE = {
    "id": "site-no-zone",
    "kind": "Node",
    "condition": '!(metadata.labels."topology.kubernetes.io/zone")',
    "severity": "error",
    "message": "It has no zone.",
    "remedy": "Label it.",
}
RULES = [
    NO_ZONE,
    # The image is a field that the built-in checks drop.
    {"id": "site-latest", "kind": "pods", "condition": "spec.containers[?ends_with(image, ':latest')]", "message": "m"},
    {"id": "site-deletes", "kind": "StorageClass", "condition": "reclaimPolicy == 'Delete'", "message": "m"},
]


@pytest.fixture
def objects(lab):
    storage = {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "provisioner": "x"}
    return [
        lab.create(obj)
        for obj in (
            node("zoned", labels={"topology.kubernetes.io/zone": "a"}),
            node("lost", **in_update("drained")),
            pod("pinned", "zoned"),
            pod("loose", "zoned", spec={"containers": [{"name": "main", "image": "app:latest"}]}),
            {**storage, "metadata": {"name": "scratch"}},
            {**storage, "metadata": {"name": "kept"}, "reclaimPolicy": "Retain"},
        )
    ]


def test_rules_give_the_same_findings_live_and_on_a_dump(lab, objects, tmp_path):
    (tmp_path / "all.json").write_text(json.dumps(objects))
    live, dumped = lab.diagnose("drain", rules=RULES), lab.diagnose("drain", rules=RULES, must_gather=str(tmp_path))
    site = {("site-no-zone", "lost"), ("site-latest", "loose"), ("site-deletes", "scratch")}
    assert faults_in(live) == faults_in(dumped) == {*site, ("drain-uncordoned", "lost")}
    finding = next(one for one in live["findings"] if one["id"] == "site-no-zone")
    assert (finding["severity"], finding["summary"], finding["remedy"]["summary"]) == (
        "error",
        "It has no zone.",
        "Label it.",
    )
    assert lab.list(POD) and not lab.writes()


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"kind": "Nodee"}, "Did you mean Node?"), ({"condition": "length(spec.taints) > `1`"}, "could not be evaluated")],
)
def test_a_rule_that_cannot_run_is_skipped_aloud(lab, objects, change, reason):
    gaps = lab.diagnose("drain", rules=[{**NO_ZONE, **change}])["skipped_checks"]
    assert [gap["check"] for gap in gaps if reason in gap["reason"]] == ["site-no-zone"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"rules": [{**NO_ZONE, "condition": "spec.["}]}, "not JMESPath"),
        ({"rules": [{**NO_ZONE, "condition": "(" * 3000 + "a" + ")" * 3000}]}, "not JMESPath"),
        ({"rules": [{**NO_ZONE, "condition": "spec.unschedulable == true"}]}, "`true` in backticks"),
        ({"rules": [{**NO_ZONE, "condition": "lenght(spec)"}]}, "lenght()"),
        ({"rules": [{**NO_ZONE, "severity": "fatal"}]}, "error, warning and info"),
        ({"rules": [{**NO_ZONE, "mesage": "x"}]}, "Did you mean message?"),
        ({"rules": [{"id": "site-x"}]}, "has no kind, condition and message"),
        ({"rules": [NO_ZONE, NO_ZONE]}, "already in use"),
        ({"ignore": [{"id": "drain-uncordoned"}]}, "has no reason"),
        ({"ignore": [{"id": "drain-uncordened", "reason": "x"}]}, "Did you mean drain-uncordoned?"),
    ],
)
def test_a_mistake_is_refused_before_the_cluster_is_read(lab, options, said):
    assert said in lab.diagnose(fails=True, **options)["msg"]
    assert not lab.requests()


@pytest.mark.parametrize(
    ("subject", "covered"),
    [
        ("lost", True),
        ("lo*", True),
        ("Node/lost", True),
        ({"kind": "Node", "name": "lost"}, True),
        (None, True),
        ("los", False),
    ],
)
def test_ignoring_by_subject(lab, objects, subject, covered):
    result = lab.diagnose("drain", ignore=[{"id": "drain-uncordoned", "subject": subject, "reason": "known"}])
    assert [one.get("ignored") for one in result["findings"]] == ["known" if covered else None]


def test_an_ignored_finding_stays_visible_and_is_neither_fixed_nor_failed_on(lab, objects):
    ignore = [
        {"id": one, "subject": "lost", "reason": "on its way out"} for one in ("drain-uncordoned", "site-no-zone")
    ]
    variables = {"nodecare_rules": json.dumps([NO_ZONE]), "nodecare_fail_on": "warning"}
    assert "lost: It has no zone." in lab.playbook("diagnose", variables=variables, fails=True).stderr
    played = lab.playbook("fix_drains", variables={**variables, "nodecare_ignore": ignore})
    assert played.ids() == ["drain-uncordoned", "site-no-zone"] and "on its way out" in played.stderr
    assert "unschedulable" not in lab.get(NODE, "lost")["spec"]
