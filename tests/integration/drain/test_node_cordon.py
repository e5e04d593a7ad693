import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.draining import cordon, cordoned, in_update

pytestmark = pytest.mark.usefixtures("kubelet")


def record(lab, name):
    return json.loads(lab.get(NODE, name)["metadata"]["annotations"].get("nodecare.core/cordon", "null"))


def test_a_cordon_records_its_owner_and_reason_and_is_lifted_with_its_record(lab):
    assert lab.run("node_cordon", name="a", reason="fan", check=True)["changed"]
    assert not lab.writes()
    assert lab.run("node_cordon", name="a", reason="fan")["diff"][0]["after"]["spec"] == {"unschedulable": True}
    assert record(lab, "a").items() >= {"owner": "maintenance", "reason": "fan"}.items()
    assert not lab.run("node_cordon", name="a", reason="fan")["changed"]

    assert lab.run("node_cordon", name="a", state="uncordoned")["changed"]
    assert (cordoned(lab, "a"), record(lab, "a")) == (False, None)
    assert not lab.run("node_cordon", name="a", state="uncordoned")["changed"]


def test_a_foreign_cordon_is_neither_taken_over_nor_lifted(lab):
    cordon(lab, "a", manager="kured")
    assert not lab.run("node_cordon", name="a")["changed"]
    refused = lab.run("node_cordon", name="a", state="uncordoned", fails=True)
    assert refused["refusal"] == "foreign-cordon" and "kured" in refused["msg"]
    lab.run("node_cordon", name="a", state="uncordoned", override=["foreign-cordon"])
    assert not cordoned(lab, "a")


def test_a_record_left_behind_does_not_make_a_later_cordon_ours(lab):
    lab.run("node_cordon", name="a")
    cordon(lab, "a", False)
    cordon(lab, "a")
    assert lab.run("node_cordon", name="a", state="uncordoned", fails=True)["refusal"] == "foreign-cordon"


@pytest.mark.parametrize(
    ("patch", "refusal"),
    [
        (in_update("draining", cordoned=True), "mco-needs-cordon"),
        (in_update("drained", cordoned=True), "mco-needs-cordon"),
        (
            {"spec": {"taints": [{"key": "ToBeDeletedByClusterAutoscaler", "value": "1", "effect": "NoSchedule"}]}},
            "autoscaler-needs-cordon",
        ),
    ],
)
def test_our_own_cordon_stays_while_another_needs_it_and_so_do_the_others(lab, patch, refusal):
    lab.run("node_cordon", name=["a", "b"])
    lab.patch(NODE, "b", patch)
    assert lab.run("node_cordon", name=["a", "b"], state="uncordoned", fails=True)["refusal"] == refusal
    assert cordoned(lab, "a") and cordoned(lab, "b")


def test_a_repair_does_not_lift_a_maintenance_cordon(lab):
    lab.run("node_cordon", name="a", owner="fix_startup")
    lab.run("node_cordon", name="a", reason="disk")
    assert lab.run("node_cordon", name="a", state="uncordoned", owner="fix_startup")["left_cordoned"] == ["a"]


def test_an_unknown_name_changes_no_node(lab):
    assert "no Node named 'bb'" in lab.run("node_cordon", name=["a", "bb"], fails=True)["msg"]
    assert not lab.writes()
