import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.draining import cordon, cordoned, in_update, pods_on, timed_out
from tests.lab.incidents.drain import INCIDENT
from tests.lab.objects import pod
from tests.lab.standins.host import stand_in_host


def test_a_narrowed_repair_leaves_other_nodes_alone(lab):
    INCIDENT.stage(lab)
    lab.patch(NODE, "worker-2", in_update("draining", **timed_out("worker-2")))
    hosts = {"worker-2.example.com": stand_in_host(lab.new_folder()), "worker-3": stand_in_host(lab.new_folder())}
    played = lab.playbook("fix_drains", hosts=hosts, options=["--limit", "worker-2.example.com"])
    assert [finding["subject"]["name"] for finding in played.report["fixed"]] == ["worker-2"]
    assert "FIXED    drain-uncordoned: worker-2" in played.stderr
    assert cordoned(lab, "worker-2") and not cordoned(lab, "worker-3")


def test_maintenance_drains_and_releases_only_what_is_ours(lab, kubelet):
    lab.create(pod("cache", "a", spec={"volumes": [{"name": "scratch", "emptyDir": {}}]}))
    answers = {"nodecare_nodes": "a", "nodecare_reason": "fan", "nodecare_drain_timeout": "", "nodecare_force": "false"}
    refused = lab.playbook("drain_nodes", variables={**answers, "nodecare_delete_emptydir_data": "false"}, fails=True)
    assert "Set nodecare_delete_emptydir_data to lose" in refused.report["failures"][0]
    assert "add emptydir-data to nodecare_override" in refused.stdout and not cordoned(lab, "a")

    drained = lab.playbook("drain_nodes", variables={**answers, "nodecare_delete_emptydir_data": "true"})
    assert "DRAINED  a: 1 pod evicted." in drained.stderr and not pods_on(lab, "a")

    cordon(lab, "b")
    released = lab.playbook("release_nodes", variables={"nodecare_nodes": "a, b"})
    assert released.report["maintenance"]["left_cordoned"] == ["b"]
    assert not cordoned(lab, "a") and cordoned(lab, "b")


@pytest.mark.parametrize(
    ("variables", "said"),
    [({}, "No node is named"), ({"nodecare_nodes": "a,aa"}, "no Node named 'aa'")],
)
def test_maintenance_needs_nodes_that_exist(lab, kubelet, variables, said):
    played = lab.playbook("drain_nodes", variables=variables, hosts={"a": stand_in_host("/nowhere")}, fails=True)
    assert said in played.output and "Traceback" not in played.output and not lab.writes()
