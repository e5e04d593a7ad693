"""The words of the real API server and scheduler, as the checks must recognise them."""

from tests.lab import objects
from tests.lab.dumps import save_list
from tests.lab.kinds import NODE, POD
from tests.lab.processes import eventually
from tests.lab.running import run_module

PAGES = "hugepages-1Gi"


def asking(requests, limits=None):
    return {"containers": [{"name": "main", "image": "i", "resources": {"requests": requests, "limits": limits}}]}


def test_what_the_api_server_turns_down(lab):
    faulty = {
        "cannot be overcommitted": asking({"cpu": 1, PAGES: "2Gi"}, {PAGES: "4Gi"}),
        "have no limit": asking({"cpu": 1, PAGES: "2Gi"}),
        "hugepages alone": asking({PAGES: "2Gi"}, {PAGES: "2Gi"}),
        "whole number of pages": asking({"cpu": 1, PAGES: "4"}, {PAGES: "4"}),
    }
    for number, spec in enumerate(faulty.values()):
        reply = lab.request(
            "POST", lab.path(POD, "default"), objects.pod("p", namespace="default", spec=spec), allow=(422,)
        )
        about = {"kind": "Job", "name": f"job-{number}", "namespace": "default"}
        head = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": f"event-{number}", "namespace": "default"}}
        lab.create({**head, "involvedObject": about, "reason": "FailedCreate", "message": reply["message"]})
    findings = lab.diagnose("hugepages")["findings"]
    assert [words in finding["summary"] for words, finding in zip(faulty, findings)] == [True] * 4


def test_what_the_scheduler_cannot_place(lab, tmp_path):
    offered = {PAGES: "16Gi"}
    lab.create(objects.node("n", status={"capacity": offered, "allocatable": offered}))
    faulty = {"large": {PAGES: "20Gi"}, "misspelt": {"hugepages-1024Mi": "2Gi"}}
    for name, pages in faulty.items():
        lab.create(objects.pod(name, owner=None, spec=asking({"cpu": 1, **pages}, pages)))
    eventually(lambda: all("Insufficient hugepages" in str(pod["status"]) for pod in lab.list(POD)))
    assert lab.diagnose("hugepages")["findings"] == []
    dump = save_list(tmp_path, [*lab.list(NODE), *lab.list(POD)])
    (dump / "timestamp").write_text("2100-01-01T00:00:00Z")
    large, misspelt = run_module("diagnosis_info", must_gather=str(dump), areas=["hugepages"])["findings"]
    assert large["summary"].endswith("It asks for 20Gi of 1Gi pages; the most on one node is 16Gi.")
    assert misspelt["summary"].endswith("write hugepages-1Gi.")
