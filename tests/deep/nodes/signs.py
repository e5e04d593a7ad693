"""How a fault shows, without asking the product. Each takes the cluster and the node."""

import re
import subprocess

from tests.lab.kinds import EVENT, POD
from tests.lab.objects import NAMESPACE


def probe_pod(node):
    return f"probe-{node.name}"


def silent(cluster, node):
    return cluster.readiness(node) == "Unknown"


def not_ready(cluster, node):
    return cluster.readiness(node) == "False"


def disk_pressure(cluster, node):
    return cluster.condition(node, "DiskPressure").get("status") == "True"


def pod_fails(cluster, node):
    """On its third attempt, since a failure or two is common enough on a healthy node."""
    uid = cluster.lab.get(POD, probe_pod(node), NAMESPACE)["metadata"]["uid"]
    events = cluster.lab.list(EVENT, NAMESPACE, fields=f"involvedObject.uid={uid}")
    attempts = [one for one in events if one["type"] == "Warning" or one["reason"] == "SandboxChanged"]
    return sum(event.get("count") or 1 for event in attempts) >= 3


def static_pod_crashes(cluster, node):
    pod = cluster.lab.get(POD, f"balancer-{node.name}", "kube-system") or {}
    return any(one["restartCount"] >= 3 for one in pod.get("status", {}).get("containerStatuses", ()))


def large_packets_are_lost(cluster, node):
    def answers(size):
        ping = ["busybox", "ping", "-c1", "-W2", f"-s{size}", f"{node.pod_prefix}.1"]
        return not subprocess.run(ping, capture_output=True).returncode

    return answers(100) and not answers(1450)


def logged(pattern):
    return lambda cluster, node: re.search(pattern, node.journal())


def silent_and_logged(pattern):
    return lambda cluster, node: silent(cluster, node) and logged(pattern)(cluster, node)


def script_passes(script):
    return lambda cluster, node: node.run(f"{script} && echo passed", check=False)
