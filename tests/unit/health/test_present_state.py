"""What a node shows now outranks its past, and a cause that is seen needs no grace. The facts are as on whole nodes."""

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.catalogue import CAUSES
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.quoting import excerpt
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_log.ending import digest

from tests.lab.dumps import NOW
from tests.lab.symptoms import alarms, diagnose, event, node, not_ready, silent, state, waiting, words_of

NO_SOCKET = "dial unix /run/containerd/containerd.sock: connect: no such file or directory"
NO_PLUGIN = 'Failed to create pod sandbox: failed to find plugin "bridge" in path [/opt/cni/bin]'
COLLECTION = "Failed to garbage collect required amount of images"
DOWN = node("w1", not_ready(1, "container runtime is down"))


def found(tmp_path, *given, **fact):
    facts = {"w1": {"nodecare_health": {"time": NOW, **fact}}} if fact else {}
    return alarms(diagnose(tmp_path, given, node_facts=facts))


def disk(percent):
    return [{"paths": ["/var/lib/kubelet"], "used_percent": percent, "inodes_used_percent": 5}]


def test_an_event_from_before_the_node_recovered_is_over(tmp_path):
    back = node("w1", state("Ready", "True", 9))
    assert not found(tmp_path, back, event(back, "ContainerGCFailed", NO_SOCKET, minutes=10, count=30, first=14))
    assert found(tmp_path, back, event(back, "ContainerGCFailed", NO_SOCKET, minutes=1, count=30, first=8))


def test_an_event_from_before_the_kubelet_restarted_is_over(tmp_path):
    said = event(node(), "FreeDiskSpaceFailed", COLLECTION, minutes=5)
    assert found(tmp_path, said)
    assert not found(tmp_path, said, event(node(), "Starting", "Starting kubelet.", minutes=4, kind="Normal"))


@pytest.mark.parametrize(("percent", "is_over"), [(40, True), (86, False)])
def test_a_disk_that_has_room_outranks_its_events_and_its_condition(tmp_path, percent, is_over):
    said = event(node(), "FreeDiskSpaceFailed", COLLECTION, minutes=9)
    assert bool(found(tmp_path, said, filesystems=disk(percent))) != is_over
    pressed = node("w1", state("DiskPressure", "True", 20))
    assert bool(found(tmp_path, pressed, filesystems=disk(percent))) != is_over


@pytest.mark.parametrize(("minutes_up", "ids"), [(10, ["health-runtime-down"]), (2, []), (0.5, [])])
def test_only_a_reboot_excuses_a_cause_that_is_seen(tmp_path, minutes_up, ids):
    assert [one["id"] for one in found(tmp_path, DOWN, booted=NOW - 60 * minutes_up)] == ids


def test_without_facts_the_events_tell_whether_it_rebooted(tmp_path):
    told = event(DOWN, "NodeNotReady", kind="Normal")
    assert found(tmp_path, DOWN, told)
    assert not found(tmp_path, DOWN, told, event(DOWN, "Rebooted", "Node w1 has been rebooted", minutes=2))
    assert not found(tmp_path, DOWN)


@pytest.mark.parametrize(("attempts", "minutes_up", "is_reported"), [(3, 60, True), (2, 60, False), (3, 3, False)])
def test_a_pod_needs_no_grace_after_three_attempts_on_a_settled_node(tmp_path, attempts, minutes_up, is_reported):
    pod = waiting(1)
    said = event(pod, "FailedCreatePodSandBox", NO_PLUGIN, minutes=0.2, count=attempts)
    assert bool(found(tmp_path, pod, said, booted=NOW - 60 * minutes_up)) == is_reported


@pytest.mark.parametrize(
    ("patch", "words"),
    [
        ({"metadata": {"annotations": {"kubeadm.alpha.kubernetes.io/cri-socket": "x"}}}, "system:node:w1`"),
        ({"config": "rendered-worker-1"}, "/etc/kubernetes/kubeconfig"),
        ({"status": {"nodeInfo": {"kubeletVersion": "v1.30.1+k3s1"}}}, "k3s or RKE2 service"),
        ({"labels": {"eks.amazonaws.com/nodegroup": "a"}}, "Replace the node"),
    ],
)
def test_an_expired_certificate_gets_its_distribution_s_steps(tmp_path, patch, words):
    certificates = {"client": {"path": "/x", "from": NOW - 9000, "until": NOW - 3000}}
    [finding] = found(tmp_path, node("w1", silent(20), **patch), certificates=certificates)
    assert finding["id"] == "health-certificate-expired" and words in finding["remedy"]["summary"]


def test_what_every_kubelet_says_as_it_starts_is_not_quoted(tmp_path):
    dead = node("w1", silent(20))
    routine = [event(dead, reason, "at every start", minutes=21) for reason in ("InvalidDiskCapacity", "CgroupV1")]
    [finding] = found(tmp_path, dead, *routine)
    assert "at every start" not in words_of(finding)
    line = b'E0302 11:59:00.000000 7 kubelet.go:1] "Failed" err="invalid capacity 0 on image filesystem"'
    assert digest(line)[""]["kubelet"]["last_errors"] == []


@pytest.mark.parametrize("before", [0, 90, 300, 700, 2000])
@pytest.mark.parametrize("after", [0, 100, 200, 260, 2000])
def test_a_quote_keeps_its_start_the_known_part_and_its_end(before, after):
    quote = excerpt(f"first {'a' * before} System OOM encountered {'b' * after} last", CAUSES["system-oom"])
    assert quote.startswith("first") and "System OOM encountered" in quote and quote.endswith("last")
    assert len(quote) <= 410
