from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NAMESPACE, POD

from tests.lab.objects import node
from tests.lab.processes import eventually, free_port
from tests.lab.standins.host import stand_in_host

DEBUG = {"ansible_connection": "nodecare.core.node_debug"}


def reasons(played):
    return {gap["subject"]["name"]: gap["reason"] for gap in played.report["skipped_checks"] if "subject" in gap}


def test_hosts_that_cannot_be_looked_into_become_skipped_checks(lab, tmp_path):
    for name in ("cut-off.example.com", "old", "no-python", "stuck"):
        lab.create(node(name))
    lab.create(node("dead", ready="Unknown"))
    lab.create(node("by-address", status={"addresses": [{"type": "InternalIP", "address": "127.0.0.7"}]}))
    old_python = tmp_path / "python"
    old_python.write_text("#!/bin/sh\necho 'SyntaxError: future feature annotations is not defined' >&2\nexit 1\n")
    old_python.chmod(0o755)
    hosts = {
        "cut-off": {"ansible_host": "127.0.0.1", "ansible_port": free_port()},
        "old": stand_in_host(tmp_path, ansible_python_interpreter=str(old_python)),
        "no-python": stand_in_host(tmp_path, ansible_python_interpreter="/nowhere/python3"),
        "printer": stand_in_host(tmp_path),
        "rack-4": stand_in_host(tmp_path, ansible_host="127.0.0.7"),
        "dead": DEBUG,
        "stuck": {**DEBUG, "nodecare_debug_start_timeout": 1},
    }
    found = reasons(lab.playbook("diagnose", hosts=hosts))
    assert "cut-off" in found["cut-off.example.com"]
    assert "older than 3.9" in found["old"]
    assert "no Python" in found["no-python"]
    assert "No single Node" in found["printer"] and "rack-4" not in found
    assert "stopped reporting" in found["dead"]
    assert "stuck" in found["stuck"] and "API's evidence" in found["stuck"]
    assert all(pod["metadata"].get("deletionTimestamp") for pod in lab.list(POD))


def test_pod_security_gives_its_reason(lab):
    lab.create(node("a"))
    labels = {"pod-security.kubernetes.io/enforce": "baseline"}
    lab.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "strict", "labels": labels}})
    eventually(lambda: lab.get(NAMESPACE, "strict"))
    reason = reasons(lab.playbook("diagnose", hosts={"a": {**DEBUG, "nodecare_debug_namespace": "strict"}}))["a"]
    assert "PodSecurity" in reason and "nodecare_debug_namespace" in reason
