"""The privileged pod through which one run reaches one node."""

from __future__ import annotations

import contextlib
import hashlib
import time
from dataclasses import dataclass

from ...module_utils._kube.client import ApiError, Client, Conflict
from ...module_utils._kube.kinds import DEBUG_POD_LABEL, NODE, POD
from ...module_utils._kube.nodes import Node, NodeIndex, no_such_node
from ...module_utils._kube.objects import is_terminating, name_of, parse_time
from ...module_utils._kube.pods import is_active
from ...module_utils._model.data import Json, dig
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.untrusted import shortened
from .image import default_image

CONTAINER = "debug"
_NODE_LABEL = "nodecare.core/debug-node"
_STILL_STARTING = (None, "ContainerCreating", "PodInitializing")
_KUBELET_ANSWERS_WITHIN_SECONDS = 20


@dataclass(frozen=True)
class PodSettings:
    run: str
    namespace: str
    image: str | None
    lifetime: int
    start_timeout: int


def find_node(client: Client, alias: str) -> Node:
    if raw := client.get(NODE, alias):
        return Node(raw)
    nodes = {name_of(raw): Node(raw) for raw in client.list(NODE)}
    name = NodeIndex(nodes.values()).match(alias)
    if name is None:
        raise no_such_node(alias, nodes)
    return nodes[name]


def has_ended(pod: Json) -> bool:
    return not is_active(pod)


def running_pod(client: Client, node: Node, settings: PodSettings) -> Json:
    """This run's pod on the node. One that a reboot has ended, or that is soon to expire, gets a successor."""
    if node.silent:
        raise NodecareError(
            f"The kubelet of {node.name} has stopped reporting, so it cannot start a debug pod. Use SSH or a console."
        )
    labels = {DEBUG_POD_LABEL: settings.run, _NODE_LABEL: hashlib.sha256(node.name.encode()).hexdigest()[:10]}
    earlier = client.list(POD, settings.namespace, labels=",".join(map("=".join, labels.items())))
    for pod in earlier:
        if not has_ended(pod) and _age(client, pod) < settings.lifetime / 2:
            return _started(client, pod, node, settings)
    number = max((int(name_of(pod).rpartition("-")[2]) for pod in earlier), default=0) + 1
    # Two tasks that race choose the same name, and so share one pod.
    metadata = {"name": f"nodecare-{'-'.join(labels.values())}-{number}", "namespace": settings.namespace}
    pod = {"metadata": {**metadata, "labels": labels}, "spec": _spec(client, node, settings)}
    try:
        with contextlib.suppress(Conflict):
            client.create(POD, pod)
    except ApiError as error:
        if error.reply.status != 403:
            raise
        reason = shortened(error.reply.message.split("is forbidden: ")[-1], 300)
        raise NodecareError(
            f"The cluster rejected the debug pod for {node.name}: {reason}. "
            "Set nodecare_debug_namespace to a namespace that admits privileged pods."
        ) from None
    return _started(client, pod, node, settings)


def _spec(client: Client, node: Node, settings: PodSettings) -> Json:
    """It has no volume, not even a token: a kubelet with a volume backlog starts such a pod at once."""
    return {
        "nodeName": node.name,
        "hostPID": True,
        "hostNetwork": True,
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "restartPolicy": "Never",
        "activeDeadlineSeconds": settings.lifetime,
        "terminationGracePeriodSeconds": 1,
        "tolerations": [{"operator": "Exists"}],
        "containers": [
            {
                "name": CONTAINER,
                "image": settings.image or default_image(client),
                "imagePullPolicy": "IfNotPresent",
                "command": ["sleep", str(settings.lifetime)],
                "securityContext": {"privileged": True, "runAsUser": 0},
            }
        ],
    }


def _started(client: Client, pod: Json, node: Node, settings: PodSettings) -> Json:
    pause = 0.1
    while dig(pod, "status", "phase") != "Running":
        time.sleep(pause)
        pause = min(pause * 1.3, 1)
        pod = client.get(POD, name_of(pod), settings.namespace) or {}
        if why := _why_unselected(pod, node, settings.namespace) or _why_not(
            pod, _age(client, pod), settings.start_timeout
        ):
            raise NodecareError(f"The debug pod on {node.name} did not start: {why}")
    return pod


def _why_unselected(pod: Json, node: Node, namespace: str) -> str | None:
    """Admission adds the namespace's or the cluster's default selector, and the kubelet then rejects the pod."""
    selector = dig(pod, "spec", "nodeSelector", default={})
    unmet = ",".join(f"{key}={value}" for key, value in selector.items() if node.labels.get(key) != value)
    if not unmet:
        return None
    return (
        f"the namespace {namespace} gives its pods the node selector {unmet}, which this node does not match. "
        "Set nodecare_debug_namespace to a namespace whose annotation openshift.io/node-selector (elsewhere "
        "scheduler.alpha.kubernetes.io/node-selector) is empty."
    )


def _why_not(pod: Json, age: float, timeout: int) -> str | None:
    if not pod or is_terminating(pod):
        return "something deleted it. Run again."
    status = pod.get("status", {})
    state: Json = next((entry.get("state", {}) for entry in status.get("containerStatuses", ())), {})
    trouble = state.get("waiting") or state.get("terminated") or status
    if has_ended(pod) or (state and trouble.get("reason") not in _STILL_STARTING):
        said = ": ".join(str(trouble[key]) for key in ("reason", "message") if trouble.get(key)) or "it ended at once"
        return f"{said.rstrip('.')}. If its image is at fault, set nodecare_debug_image to one that the node can run."
    if not state and status.get("phase") != "Running" and age > min(timeout, _KUBELET_ANSWERS_WITHIN_SECONDS):
        return "the kubelet has not started on it, so it is stuck or cut off. Use SSH or a console."
    if status.get("phase") != "Running" and age > timeout:
        return f"after {timeout} s the kubelet is still creating it. Use SSH, or raise nodecare_debug_start_timeout."
    return None


def _age(client: Client, pod: Json) -> float:
    return client.now() - (parse_time(dig(pod, "metadata", "creationTimestamp")) or client.now())
