"""What a Pod shows of its troubles, and which pods belong together."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .._kube.objects import full_name, namespace_of, parse_time
from .._kube.pods import is_daemon, workload_of
from .._model.data import Json, dig
from .._model.text import counted
from .ages import changed, created, latest
from .events import Events

_NETWORK = (
    r"ovn|ovs|sdn|multus|calico|canal|cilium|flannel|weave|antrea|kube-router|kindnet|aws-node(?!-term)|anetd|netd|cni"
    r"|azure-cns"
)
_NETWORK_AGENT = re.compile(rf"(?<![a-z])(?:{_NETWORK})")
_NODE_AGENT = re.compile(
    rf"(?<![a-z])(?:{_NETWORK}|kube-proxy|csi|longhorn|rook|openebs|portworx|trident|topolvm|vg-manager|virt-handler|device-plugin"
    r"|nvidia|sriov|nmstate|machine-config-daemon|^tuned|dns-default|node-?local-?dns|node-resolver|cloud-node-manager"
    r"|cloud-controller|linstor|lvms|kube-vip|nfd-worker)"
)
_NODE_CONTROLLER = re.compile(
    r"cluster-autoscaler|karpenter|cloud-controller|machine-(?:api|config)-(?:controller|operator)|machine-approver"
    r"|^cap[a-z]{1,2}-.*controller|csi-.*controller|csi-(?:attacher|provisioner)|^virt-(?:controller|api|operator)"
    r"|^ovnkube-(?:master|control-plane)|^calico-(?:typha|kube-controllers)|^cilium-operator"
    r"|^kube-(?:scheduler|controller-manager)"
)
_MANY_RESTARTS = 5
_OBSERVER = re.compile(r"exporter|metrics|fluent|promtail|filebeat|logging|collector|datadog")


def is_node_agent(name: str, spec: Json) -> bool:
    """Whether a DaemonSet gives its node a network, storage, devices or VMs, as opposed to being an application."""
    critical = spec.get("priorityClassName") == "system-node-critical"
    return bool(critical or _NODE_AGENT.search(name)) and not _OBSERVER.search(name)


def serves_its_node(pod: Json) -> bool:
    if not is_daemon(pod):
        return False
    name = workload_of(pod).name
    is_of_the_cluster = namespace_of(pod) == "kube-system" and not _OBSERVER.search(name)
    return is_of_the_cluster or is_node_agent(name, pod.get("spec") or {})


def serves_the_network(pod: Json) -> bool:
    return is_daemon(pod) and bool(_NETWORK_AGENT.search(workload_of(pod).name)) and serves_its_node(pod)


def manages_nodes(pod: Json) -> bool:
    return not is_daemon(pod) and bool(_NODE_CONTROLLER.search(workload_of(pod).name))


def keeps_crashing(pod: Json) -> bool:
    """Such a container is Ready for a moment each time, so the pod's condition is always new."""
    return any(
        dig(status, "state", "waiting", "reason") == "CrashLoopBackOff"
        and (status.get("restartCount") or 0) >= _MANY_RESTARTS
        for status in container_statuses(pod)
    )


def phase(obj: Json) -> str:
    return str(dig(obj, "status", "phase", default=""))


def waiting_since(pod: Json) -> float | None:
    return changed(pod, "PodScheduled") or parse_time(dig(pod, "status", "startTime")) or created(pod)


def container_statuses(pod: Json) -> list[Json]:
    return [
        *dig(pod, "status", "initContainerStatuses", default=()),
        *dig(pod, "status", "containerStatuses", default=()),
    ]


def waits_of(pod: Json) -> list[Json]:
    return [wait for status in container_statuses(pod) if (wait := dig(status, "state", "waiting"))]


def describe_state(pod: Json) -> str:
    """A phrase that follows "is"."""
    for status in container_statuses(pod):
        reason = dig(status, "state", "waiting", "reason")
        if reason and reason != "PodInitializing":
            restarts = f" after {counted(status['restartCount'], 'restart')}" if status.get("restartCount") else ""
            return f"in {reason}{restarts}"
    return phase(pod) if phase(pod) not in ("Running", "") else "not Ready"


def last_exit(pod: Json) -> str:
    """How its failing container last ended, or nothing."""
    for status in container_statuses(pod):
        ended = dig(status, "lastState", "terminated")
        if ended and not status.get("ready"):
            words = f": {ended['message']}" if ended.get("message") else "."
            return f"{status.get('name')} last ended with {ended.get('reason')}, status {ended.get('exitCode')}{words}"
    return ""


def and_others(pods: Sequence[Json]) -> str:
    return full_name(pods[0]) + (f" and {counted(len(pods) - 1, 'more pod')}" if len(pods) > 1 else "")


def failed_at(pod: Json) -> float | None:
    """A pod does not say when it failed, but its conditions changed then."""
    times = (parse_time(entry.get("lastTransitionTime")) for entry in dig(pod, "status", "conditions", default=[]))
    return latest(*times, parse_time(dig(pod, "status", "startTime")), created(pod))


def failing_since(pod: Json, events: Events) -> float | None:
    """A container that keeps crashing is Ready for a moment each time, so its condition shows only the last crash."""
    back_offs = (parse_time(event.get("firstTimestamp")) for event in events.about(pod, "BackOff"))
    return min(filter(None, (changed(pod, "Ready"), *back_offs)), default=None)
