"""A real kubelet and containerd, broken in three ways and then stopped. systemd is a stand-in."""

import json
import subprocess

import pytest

from tests.deep.real_kubelet import CONFIG_FILE
from tests.lab.kinds import NODE
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT
from tests.lab.symptoms import words_of

LONG_AGO = "2026-01-05T09:00:00Z"
_GATHER = """import json
from tests.lab.running import run_module
print(json.dumps(run_module("node_facts", areas=["health"])["ansible_facts"]))
"""


def ready_condition(node):
    return next(one for one in node.lab.get(NODE, node.name)["status"]["conditions"] if one["type"] == "Ready")


def after_the_grace(node, **changed):
    """The lab runs no node lifecycle controller, and a test cannot wait 10 minutes."""
    condition = {**ready_condition(node), "lastTransitionTime": LONG_AGO, **changed}
    node.lab.patch(NODE, node.name, {"status": {"conditions": [condition]}}, subresource="status")


def fall_silent(node):
    after_the_grace(node, status="Unknown", reason="NodeStatusUnknown", message="Kubelet stopped posting node status.")


def the_finding(node, finding_id):
    """A kubelet that keeps exiting is up for a moment each time, so one look may not be enough."""

    def look():
        script = f"import sys; sys.path.insert(0, {str(CHECKOUT)!r})\n{_GATHER}"
        facts = json.loads(subprocess.check_output([node.folder / "python", "-c", script]))
        # The disks and the kernel's log are this machine's own.
        facts["nodecare_health"].update(filesystems=[], kernel_faults=[])
        findings = node.lab.diagnose("health", node_facts={node.name: facts})["findings"]
        look.alarms = [one for one in findings if one["severity"] != "info"]
        return [one["id"] for one in look.alarms] == [finding_id] * bool(finding_id)

    try:
        eventually(look, 60)
    except AssertionError:
        pytest.fail(f"{finding_id or 'Nothing'} was expected, not {look.alarms}")
    return " ".join(map(words_of, look.alarms))


@pytest.fixture
def node(real_node):
    real_node.run("systemctl", "start", "containerd")
    real_node.run("systemctl", "restart", "kubelet")
    eventually(lambda: ready_condition(real_node)["status"] == "True", 120)
    # The earlier tests have made it flap.
    real_node.lab.kubectl("delete", "events", "--all", "--namespace=default")
    the_finding(real_node, None)
    return real_node


def test_a_bad_setting(node):
    config = node.path(CONFIG_FILE)
    good = config.read_text()
    config.write_text(f"{good}imageGCLowThresholdPercent: 101\n")
    try:
        node.run("systemctl", "restart", "kubelet")
        fall_silent(node)
        words = the_finding(node, "health-kubelet-failing")
    finally:
        config.write_text(good)
    assert "rejects one of its settings" in words and "imageGCLowThresholdPercent" in words


def test_a_stopped_runtime(node):
    node.run("systemctl", "stop", "containerd")
    words = the_finding(node, "health-runtime-down")
    assert "containerd.service is inactive" in words


def test_no_network_plugin(node):
    config = node.path("/opt/cni/conf/10.conf")
    good = config.read_text()
    config.unlink()
    try:
        eventually(lambda: ready_condition(node)["status"] == "False", 120)
        after_the_grace(node)
        words = the_finding(node, "health-node-not-ready")
    finally:
        config.write_text(good)
    assert "has written no CNI configuration" in words and "cni plugin not initialized" in words


def test_a_stopped_kubelet_is_started(node):
    node.run("systemctl", "stop", "kubelet")
    fall_silent(node)
    hosts = {node.name: node.variables(nodecare_allow="restart_kubelet")}
    assert node.lab.playbook("fix_health", hosts=hosts).ids("fixed") == ["health-kubelet-stopped"]
    assert ready_condition(node)["status"] == "True"
