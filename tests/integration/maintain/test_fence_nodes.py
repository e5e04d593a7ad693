"""Fencing, with Kubernetes' own controllers. A file that the tasks write stands in for a power switch."""

import pytest
import yaml

from tests.lab.draining import deploy_on, in_update, pods_on
from tests.lab.kinds import NODE, POD
from tests.lab.lab import Lab
from tests.lab.objects import NAMESPACE, node
from tests.lab.standins.heartbeats import Heartbeats
from tests.lab.standins.kubelet import Kubelet

OUT_OF_SERVICE = "node.kubernetes.io/out-of-service"
NOTE = {"ansible.builtin.shell": "echo {{ nodecare_node }} >> {{ switch }}"}


@pytest.fixture
def fence(lab, tmp_path):
    def run(nodes, *tasks, fails=False, options=(), hosts=None, **more):
        (tmp_path / "off.yml").write_text(yaml.safe_dump(list(tasks or [NOTE])))
        own = {"nodes": nodes, "allow": "fence", "tasks": tmp_path / "off.yml", **more}
        variables = {f"nodecare_{name}": value for name, value in own.items() if value is not None}
        variables["switch"] = tmp_path / "switch"
        return lab.playbook("fence_nodes", variables=variables, fails=fails, options=options, hosts=hosts)

    (tmp_path / "switch").touch()
    run.powered_off = lambda: (tmp_path / "switch").read_text().split()
    return run


def report(lab, name, ready, since="2026-01-05T08:00:00Z"):
    conditions = [{"type": "Ready", "status": ready, "lastTransitionTime": since}]
    lab.patch(NODE, name, {"status": {"conditions": conditions}}, subresource="status")


def fenced(lab):
    return [one["metadata"]["name"] for one in lab.list(NODE) if OUT_OF_SERVICE in str(one["spec"].get("taints"))]


def refusals(lab, *names, **options):
    result = lab.run("run_fence", step="vet", name=list(names), fails=True, **options)
    return result["msg"]


class TestWithEvictionByTaint:
    @pytest.fixture
    def lab(self):
        # In 1.29, eviction by taint needs an index that the node controller makes.
        with Lab(more_controllers=("taint-eviction-controller", "podgc", "nodelifecycle")) as lab:
            yield lab

    def test_from_the_finding_to_the_node_s_return(self, lab, fence):
        for name in ("a", "b"):
            lab.create(node(name))
        lab.start(Kubelet())
        deploy_on(lab, "a", "db", 1, kind="StatefulSet")
        report(lab, "a", "Unknown")

        (finding,) = (one for one in lab.diagnose("health")["findings"] if one["subject"]["name"] == "a")
        assert "StatefulSet shop/db" in str(finding) and "nodecare.core.fence_nodes" in str(finding["remedy"])
        assert not finding["remedy"]["changes"], "Fencing is never automatic."

        (result,) = fence("a", options=["-i", "localhost,"]).report["nodes"]
        assert result["result"] == "fenced" and "StatefulSet shop/db runs on b." in result["detail"]
        assert fenced(lab) == ["a"] and lab.get(POD, "db-0", NAMESPACE)["spec"]["nodeName"] == "b"
        assert not fence("a").changed and fence.powered_off() == ["a"]

        early = lab.playbook("release_nodes", variables={"nodecare_nodes": "a"}, fails=True)
        assert "fenced-node-not-back" in early.report["failures"][0] and fenced(lab) == ["a"]
        report(lab, "a", "True")
        lab.playbook("release_nodes", variables={"nodecare_nodes": "a"})
        assert fenced(lab) == [] and "nodecare.core/fence" not in str(lab.get(NODE, "a")["metadata"].get("annotations"))


def test_a_node_that_still_reports_is_refused(lab):
    lab.create(node("ready"))
    lab.create(node("sick", ready="False"))
    lab.create(node("back", ready="Unknown"))
    lab.start(Heartbeats(["back"]))
    assert all("node-reports" in refusals(lab, name) for name in ("ready", "sick", "back"))


def test_a_member_is_fenced_only_while_the_others_have_quorum(lab):
    for name, ready in (("m1", "Unknown"), ("m2", "True"), ("m3", "True")):
        lab.create(node(name, roles=("control-plane",), ready=ready))
    assert lab.run("run_fence", step="vet", name=["m1"])["to_power_off"] == ["m1"]
    report(lab, "m2", "False")
    assert "quorum-at-stake" in refusals(lab, "m1")


def test_nodes_that_went_silent_together_are_refused(lab):
    for name in ("a", "b"):
        lab.create(node(name, ready="Unknown"))
    assert "silent-together" in refusals(lab, "a")
    report(lab, "b", "Unknown", since="2026-01-04T08:00:00Z")
    assert lab.run("run_fence", step="vet", name=["a"])["to_power_off"] == ["a"]


def test_a_node_that_may_only_be_rebooting_is_refused(lab):
    lab.create(node("a", ready="Unknown", **in_update("draining")))
    assert "mco-updating" in refusals(lab, "a")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"allow": None}, "add fence to nodecare_allow"),
        ({"tasks": None}, "nodecare_tasks is not set"),
        ({"nodes": "a,b"}, "node-reports"),
    ],
)
def test_nothing_is_powered_off_unless_the_whole_request_is_sound(lab, fence, settings, said):
    lab.create(node("a", ready="Unknown"))
    lab.create(node("b"))
    played = fence(**{"nodes": "a", **settings}, fails=True)
    assert said in played.report["failures"][0] and not fence.powered_off() and not fenced(lab)


def test_no_taint_is_set_in_check_mode_or_if_the_tasks_fail(lab, fence):
    lab.create(node("a", ready="Unknown"))
    assert fence("a", options=["--check"]).report["nodes"][0]["result"] == "planned" and not fence.powered_off()
    played = fence("a", {"ansible.builtin.fail": {"msg": "the BMC is away"}}, fails=True)
    assert "the BMC is away" in played.report["failures"][0] and not fenced(lab)


def test_no_taint_is_set_on_a_node_that_came_back_during_the_tasks(lab):
    lab.create(node("a"))
    result = lab.run("run_fence", step="fence", name=["a"], receipts={"a": ""}, timeout=1, fails=True)
    assert "leave it powered off" in result["msg"] and not fenced(lab)


def test_the_tasks_get_the_variables_of_the_dead_host_and_never_connect_to_it(lab, fence):
    lab.create(node("a", ready="Unknown"))
    hosts = {"a": {"ansible_host": "127.0.0.1", "ansible_port": 1, "bmc": "rack-7"}}
    fence("a", {"ansible.builtin.shell": "echo {{ bmc }} >> {{ switch }}"}, hosts=hosts)
    assert fence.powered_off() == ["rack-7"] and fenced(lab) == ["a"]


def test_a_workload_that_runs_nowhere_fails_the_run(lab, fence):
    lab.create(node("a"))
    lab.start(Kubelet())
    deploy_on(lab, "a", "db", 1, kind="StatefulSet")
    report(lab, "a", "Unknown")
    played = fence("a", gate_timeout=2, fails=True)
    assert "The taint is set, but" in played.report["failures"][0] and fenced(lab) == ["a"]
    assert "StatefulSet shop/db runs nowhere." in played.report["nodes"][0]["detail"] and pods_on(lab, "a") == ["db-0"]


@pytest.mark.parametrize(
    ("task", "options"),
    [({**NOTE, "tags": "power"}, ["--skip-tags=power"]), ({"ansible.builtin.meta": "end_host"}, [])],
    ids=["skipped by a tag", "ends the play"],
)
def test_tasks_that_would_not_run_prove_nothing(lab, fence, task, options):
    lab.create(node("a", ready="Unknown"))
    assert fence("a", task, options=options, fails=True).report["failures"] and not fenced(lab)


def test_an_empty_file_of_tasks_proves_nothing(lab, fence, tmp_path):
    lab.create(node("a", ready="Unknown"))
    (tmp_path / "empty.yml").write_text("---\n# To do.\n")
    assert "empty.yml" in fence("a", tasks=tmp_path / "empty.yml", fails=True).report["failures"][0] and not fenced(lab)


def test_the_tasks_run_when_the_role_is_picked_by_its_tag(lab, fence):
    lab.create(node("a", ready="Unknown"))
    fence("a", options=["--tags=fence_nodes"])
    assert fence.powered_off() == ["a"] == fenced(lab)


def test_a_failed_power_off_is_not_hidden_by_the_play_s_ignore_errors(lab, tmp_path):
    lab.create(node("a", ready="Unknown"))
    unreachable = {"ansible.builtin.ping": None, "delegate_to": "bmc"}
    hosts = {"bmc": {"ansible_host": "127.0.0.1", "ansible_port": 1}}
    lenient = {"ignore_errors": True, "ignore_unreachable": True}
    play = {"hosts": "localhost", "gather_facts": False, "roles": ["nodecare.core.fence_nodes"], **lenient}
    variables = {"nodecare_nodes": "a", "nodecare_allow": "fence", "nodecare_tasks": tmp_path / "off.yml"}
    for task in ({"ansible.builtin.fail": None}, unreachable):
        (tmp_path / "off.yml").write_text(yaml.safe_dump([task]))
        played = lab.playbook([play], variables=variables, hosts=hosts, fails=None)
        assert next(iter(task)) in played.stdout and not fenced(lab)
