"""Builders of objects that have been in some state for a while, for dumps. Times are minutes before dumps.NOW."""

from . import objects
from .data import merged
from .dumps import ago, save_list
from .running import run_module

DAY = 24 * 60


def since(minutes):
    return ago(minutes * 60)


def state(name, status, minutes=DAY, reason=None, message=None):
    entry = {"type": name, "status": status, "lastTransitionTime": since(minutes), "reason": reason, "message": message}
    return {key: value for key, value in entry.items() if value}


def silent(minutes):
    return state("Ready", "Unknown", minutes, "NodeStatusUnknown", "Kubelet stopped posting node status.")


def not_ready(minutes, message):
    return state("Ready", "False", minutes, "KubeletNotReady", message)


def aged(obj, minutes):
    return merged(obj, {"metadata": {"creationTimestamp": since(minutes)}})


def node(name="w1", *conditions, age=DAY, **patch):
    own = (
        conditions if any(one["type"] == "Ready" for one in conditions) else (state("Ready", "True", age), *conditions)
    )
    return aged(merged(objects.node(name, **patch), {"status": {"conditions": list(own)}}), age)


def tainted(key, value=None):
    return {"taints": [{"key": key, "effect": "NoSchedule", **({"value": value} if value else {})}]}


def owned_by(kind, name):
    return {"ownerReferences": [{"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": name, "controller": True}]}


def pod(name, node_name, minutes, status, owner=("ReplicaSet", None), **patch):
    made = objects.pod(name, node_name, status=status, metadata=owned_by(owner[0], owner[1] or name))
    return merged(aged(made, minutes), patch)


def running(name="web", node_name="w1", minutes=DAY, **more):
    return pod(name, node_name, minutes, {"phase": "Running", "conditions": [state("Ready", "True", minutes)]}, **more)


def waiting(minutes, reason="ContainerCreating", message=None, name="web", node_name="w1", container=None, **more):
    status = {
        "phase": "Running" if reason == "CrashLoopBackOff" else "Pending",
        "conditions": [state("PodScheduled", "True", minutes), state("Ready", "False", minutes)],
        "containerStatuses": [
            {"name": "main", "state": {"waiting": {"reason": reason, "message": message}}, **(container or {})}
        ],
    }
    return pod(name, node_name, minutes, status, **more)


def crashing(name, restarts=40, minutes=60, ended=None, **more):
    container = {"restartCount": restarts, "lastState": {"terminated": ended or {"reason": "Error", "exitCode": 1}}}
    return waiting(minutes, "CrashLoopBackOff", name=name, container=container, **more)


def unschedulable(minutes, why, name="web", **more):
    scheduled = state("PodScheduled", "False", minutes, "Unschedulable", f"0/2 nodes are available: {why}.")
    return pod(name, None, minutes, {"phase": "Pending", "conditions": [scheduled]}, **more)


def failed(minutes, reason, message, name="web-1"):
    return pod(name, "w1", minutes, {"phase": "Failed", "reason": reason, "message": message}, ("ReplicaSet", "web"))


def event(about, reason, message="", minutes=1, count=1, first=None, kind="Warning"):
    where = {key: about["metadata"][key] for key in ("name", "namespace") if key in about["metadata"]}
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": f"{where['name']}.{reason}.{minutes}", "namespace": where.get("namespace", "default")},
        "involvedObject": {"kind": about["kind"], **where},
        "type": kind,
        "reason": reason,
        "message": message,
        "count": count,
        "firstTimestamp": since(first or minutes),
        "lastTimestamp": since(minutes),
    }


def custom(api_version, kind, name, *conditions, namespace=None, age=DAY, **patch):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    made = {"apiVersion": api_version, "kind": kind, "metadata": metadata, "status": {"conditions": list(conditions)}}
    return merged(aged(made, age), patch)


def diagnose(folder, given, **arguments):
    """With every area, on a cluster that has the healthy nodes w1 and w2 unless they are given."""
    names = {one["metadata"]["name"] for one in given if one["kind"] == "Node"}
    healthy = [node(name) for name in ("w1", "w2") if name not in names]
    dump = save_list(folder, [*healthy, running("bystander", "w2"), *given])
    return run_module("diagnosis_info", must_gather=str(dump), **arguments)


def alarms(result):
    return [one for one in result["findings"] if one["severity"] != "info"]


def words_of(finding):
    return " ".join([finding["summary"], *finding["evidence"], finding["remedy"]["summary"]])
