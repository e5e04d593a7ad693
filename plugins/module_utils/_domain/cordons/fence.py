"""The out-of-service taint, with the record that tells ours from anyone else's."""

from __future__ import annotations

import json

from ..._kube.kinds import NODE, NODE_VOLUMES, POD
from ..._kube.nodes import Node
from ..._kube.objects import format_time, full_name, is_terminating
from ..._kube.records import is_time, one_of, read_record
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from ..._model.text import listed
from .foreign import OUT_OF_SERVICE_TAINT

FENCE = "nodecare.core/fence"
FORMAT_VERSION = 1
SILENT_TOGETHER_SECONDS = 120


def is_fenced_by_us(node: Node) -> bool:
    """Someone may have removed our taint and set their own, which then has another time."""
    record = read_record(node.raw, FENCE, {"version": one_of(FORMAT_VERSION), "time": is_time})
    return record is not None and any(
        (taint.get("key"), taint.get("timeAdded")) == (OUT_OF_SERVICE_TAINT, record["time"]) for taint in node.taints
    )


def fencing_patch(node: Node, now: float) -> Json:
    time = format_time(now)
    taint = {"key": OUT_OF_SERVICE_TAINT, "value": "nodeshutdown", "effect": "NoExecute", "timeAdded": time}
    record = json.dumps({"version": FORMAT_VERSION, "time": time})
    return {"metadata": {"annotations": {FENCE: record}}, "spec": {"taints": [*node.taints, taint]}}


def vet_return(run: ClusterRun, node: Node) -> None:
    if not is_fenced_by_us(node):
        return
    pods = run.client.list(POD, fields=f"spec.nodeName={node.name}")
    faults = [] if node.ready else ["is not Ready"]
    if leaving := [full_name(pod) for pod in pods if is_terminating(pod)]:
        faults.append(f"has yet to lose {listed(leaving, 3)}")
    if volumes := dig(run.client.get(NODE_VOLUMES, node.name), "status", "volumesAttached"):
        faults.append(f"still has {listed((str(one.get('name')) for one in volumes), 3)} attached")
    if faults:
        run.refuse("fenced-node-not-back", f"{node.name} was fenced, and {listed(faults)}. Run again once it is back.")


def lift_fence(run: ClusterRun, node: Node) -> None:
    def decide(raw: Json) -> Json:
        current = Node(raw)
        others = [taint for taint in current.taints if taint.get("key") != OUT_OF_SERVICE_TAINT]
        untainted = {"spec": {"taints": others or None}} if is_fenced_by_us(current) else {}
        return {"metadata": {"annotations": {FENCE: None}}, **untainted}

    run.update(NODE, node.name, decide)
