"""Each fault of the catalogue on a whole node, diagnosed over SSH with the default settings, and again once repaired.

The faults come in waves, each on a node of its own, so that a diagnosis must also tell them apart, and from
what earlier waves have left in Events and logs.
NODECARE_FAULTS names some of them, with commas, to run only those.
"""

import os
import re
from dataclasses import dataclass

import pytest

from tests.deep.nodes import signs
from tests.deep.nodes.catalogue import CATALOGUE
from tests.lab.kinds import DAEMON_SET
from tests.lab.nodes.cluster import for_each
from tests.lab.objects import NAMESPACE, workload
from tests.lab.processes import eventually

WAVE_SIZE = 8
ONLY = os.environ.get("NODECARE_FAULTS")
FAULTS = [fault for fault in CATALOGUE if not ONLY or fault.name in ONLY.split(",")]
WAVES = [FAULTS[start : start + WAVE_SIZE] for start in range(0, len(FAULTS), WAVE_SIZE)]
SAID_BY_HEALTHY_KUBELETS = ("InvalidDiskCapacity", "CgroupV1", "invalid capacity 0")

pytestmark = pytest.mark.timeout(900)


@dataclass
class Wave:
    nodes: dict  # By the fault's name.
    broken: dict
    repaired: dict


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=len(WAVES[0]) + 1) as cluster:
        volume = {"volumeMounts": [{"name": "data", "mountPath": "/data"}]}
        spec = cluster.pod("agent", cluster.master, volume, volumes=[{"name": "data", "emptyDir": {}}])["spec"]
        cluster.lab.create(workload("DaemonSet", "agent", **{**spec, "nodeName": None}))
        yield cluster


@pytest.fixture(scope="module")
def wave_of(cluster):
    """Runs a fault's wave, unless it has run."""
    done = {}

    def run(fault):
        number = FAULTS.index(fault) // WAVE_SIZE
        if number not in done:
            done[number] = None
            done[number] = run_wave(cluster, WAVES[number])
        assert done[number], "Its wave failed in an earlier test."
        return done[number]

    return run


def run_wave(cluster, faults):
    pairs = list(zip(faults, cluster.workers))
    wait_for_agents(cluster)
    for_each(pairs, lambda pair: cause(cluster, *pair))
    broken = diagnose(cluster)
    for_each(pairs, lambda pair: repair(cluster, *pair))
    repaired = diagnose(cluster)
    probes = [signs.probe_pod(node) for _fault, node in pairs]
    cluster.lab.kubectl("delete", "pods", *probes, f"--namespace={NAMESPACE}", "--ignore-not-found")
    return Wave({fault.name: node.name for fault, node in pairs}, broken, repaired)


def wait_for_agents(cluster):
    def ready():
        return cluster.lab.get(DAEMON_SET, "agent", NAMESPACE)["status"].get("numberReady") == len(cluster.workers)

    eventually(ready, 180, "the DaemonSet's pods")


def cause(cluster, fault, node):
    node.run(fault.breaks, fault.stdin(cluster, node))
    if fault.starts_a_pod:
        cluster.lab.create(cluster.pod(signs.probe_pod(node), node))
    eventually(lambda: fault.shows(cluster, node), 200, f"{fault.name} to show", every=1)


def repair(cluster, fault, node):
    """It ends when Kubernetes itself shows the node as working, and no later."""
    node.run(fault.repairs, fault.repair_stdin(cluster, node))
    node.load_images()  # A kubelet that is short of disk removes them.
    eventually(node.kubelet_is_up, 120, f"the kubelet after {fault.name}", every=1)
    cluster.wait_until_ready(node)
    if fault.starts_a_pod:
        cluster.wait_until_running(signs.probe_pod(node))
    if fault.shows is signs.static_pod_crashes:
        eventually(lambda: not fault.shows(cluster, node), 120, "the mirror pod to go", every=1)


def diagnose(cluster):
    played = cluster.lab.playbook("diagnose", **cluster.reach())
    assert not played.gaps()
    return played.report


def alarms_about(report, name):
    """A node that several waves have broken does flap."""
    alarms = (one for one in report["findings"] if one["severity"] != "info" and one["id"] != "health-node-flapping")
    return [one for one in alarms if re.search(rf"\b{name}\b", f"{one['subject']['name']} {one['summary']}")]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_one_finding_names_the_cause_and_is_gone_after_the_repair(cluster, wave_of, fault):
    wave = wave_of(fault)
    alarms = alarms_about(wave.broken, wave.nodes[fault.name])
    assert [one["id"] for one in alarms] == [fault.finding], alarms
    [finding] = alarms
    advice = f"{finding['remedy']['summary']} {finding['remedy'].get('command', '')}"
    assert [one for one in fault.summary if not re.search(one, finding["summary"])] == [], finding
    assert [one for one in fault.advice if not re.search(one, advice)] == [], advice
    assert [one for one in fault.never if re.search(one, f"{finding['summary']} {advice}")] == [], finding
    assert [one for one in SAID_BY_HEALTHY_KUBELETS if one in str(finding)] == []

    assert alarms_about(wave.repaired, wave.nodes[fault.name]) == []
    for healthy in (cluster.master, cluster.workers[-1]):
        assert alarms_about(wave.broken, healthy.name) + alarms_about(wave.repaired, healthy.name) == []
