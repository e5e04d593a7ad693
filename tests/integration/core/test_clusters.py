"""diagnose_clusters: each host of the inventory is a cluster."""

import json

import yaml

from tests.lab.dumps import save_list
from tests.lab.incidents import drain
from tests.lab.objects import node
from tests.lab.processes import free_port

ODD_NAME = "../eks:cluster/dev"


def test_each_cluster_gets_its_report_and_one_that_cannot_be_read_fails_the_run_at_the_end(lab):
    drain.INCIDENT.stage(lab)
    path = lab.control_plane.kubeconfig("nodecare")
    live, gone = (yaml.safe_load(path.read_text()) for _copy in range(2))
    gone["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{free_port()}"
    accepted = [{"id": "drain-uncordoned", "reason": "Known."}]
    hosts = {
        "gone": {"nodecare_kubeconfig": gone, "ansible_connection": "none"},
        "prod": {"nodecare_kubeconfig": str(path), "nodecare_fail_on": "error"},
        "prod-again": {"nodecare_kubeconfig": live, "nodecare_ignore": accepted, "nodecare_fail_on": "error"},
        ODD_NAME: {"nodecare_must_gather": str(save_list(lab.new_folder(), [node("only")]))},
        # The K8S_AUTH_ variables of this run reach the lab, and must not be used for these.
        "nameless": {},
        "no-context": {"nodecare_context": "absent"},
        "undefined": {"nodecare_context": "{{ not_set }}"},
        "left-out": {"nodecare_context": "absent"},
    }
    lab.forget_requests()
    played = lab.playbook("diagnose_clusters", hosts=hosts, options=["--limit", "!left-out"], fails=True)

    index = {one["name"]: one for one in json.loads((played.folder / "index.json").read_text())["clusters"]}
    unread = {name for name, one in index.items() if one["state"] == "unread"}
    assert unread == {"gone", "nameless", "no-context", "undefined"} and len(index) == 7
    assert {name for name, one in index.items() if one["failure"]} == {*unread, "prod"}
    assert (index["prod"]["errors"], index["prod-again"]["errors"], index[ODD_NAME]["nodes"]) == (1, 0, 1)
    assert "not_set" in index["undefined"]["failure"] and "names no cluster" in index["nameless"]["failure"]
    assert "prod and prod-again reached the same cluster" in played.output

    reports = {one.parent.name: json.loads(one.read_text()) for one in played.folder.glob("*/report.json")}
    assert len(reports) == 7 and not reports["gone"]["diagnosed"] and "127.0.0.1" in reports["gone"]["failures"][0]
    (fix,) = (one["remedy"]["command"] for one in reports["prod"]["findings"] if one["id"] == "drain-uncordoned")
    assert str(path) in fix and " -i " not in fix and "--limit" not in fix
    written = "".join(one.read_text() for one in played.folder.rglob("*") if one.stem in ("index", "report"))
    assert lab.login()["api_key"] not in written + played.output and not lab.writes()


def test_diagnose_points_to_it(lab):
    hosts = {"east": {"nodecare_context": "east"}, "west": {"nodecare_must_gather": str(lab.new_folder())}}
    assert "nodecare.core.diagnose_clusters" in lab.playbook("diagnose", hosts=hosts, fails=True).report["failures"][0]
