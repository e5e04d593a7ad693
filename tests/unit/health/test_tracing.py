"""What a diagnosis adds where no known cause matches, and advice for the distribution at hand."""

import pytest

from tests.lab.symptoms import alarms, diagnose, event, node, not_ready, silent

UNKNOWN = "frobnicator refuses to start"


def with_kernel(name, kernel, *conditions):
    return node(name, *conditions, status={"nodeInfo": {"kernelVersion": kernel}})


@pytest.mark.parametrize(("healthy", "differs"), [("6.1.0", True), ("6.8.0", False)])
def test_a_difference_counts_only_if_no_healthy_peer_shares_it(tmp_path, healthy, differs):
    nodes = with_kernel("w1", "6.8.0", not_ready(30, UNKNOWN)), with_kernel("w2", "6.1.0"), with_kernel("w3", healthy)
    (finding,) = alarms(diagnose(tmp_path, nodes))
    assert UNKNOWN in finding["summary"]
    assert ("kernel (6.8.0, against 6.1.0)" in finding["summary"]) == differs


def test_a_difference_alone_is_no_fault(tmp_path):
    assert alarms(diagnose(tmp_path, [with_kernel("w1", "6.8.0"), with_kernel("w2", "6.1.0")])) == []


@pytest.mark.parametrize(("minutes", "is_named"), [(33, True), (300, False)])
def test_only_a_change_just_before_the_fault_is_named(tmp_path, minutes, is_named):
    sick = node("w1", not_ready(30, UNKNOWN))
    (finding,) = alarms(diagnose(tmp_path, [sick, event(sick, "Rebooted", minutes=minutes)]))
    assert ("it booted" in finding["summary"]) == is_named


@pytest.mark.parametrize(
    ("info", "command"),
    [
        ({"kubeletVersion": "v1.34.3"}, "journalctl -u kubelet"),
        ({"kubeletVersion": "v1.34.3+k3s1"}, "journalctl -u k3s"),
        ({"kubeletVersion": "v1.34.3+rke2r1"}, "/var/lib/rancher/rke2/agent/logs/kubelet.log"),
        ({"osImage": "Talos (v1.11.2)"}, "talosctl -n w1 logs kubelet"),
    ],
)
def test_the_command_is_that_of_the_distribution(tmp_path, info, command):
    (finding,) = alarms(diagnose(tmp_path, [node("w1", silent(30), status={"nodeInfo": info})]))
    assert command in finding["remedy"]["command"]
