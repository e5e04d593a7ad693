"""Nodes, Pods and Events from what `kubectl describe` and `kubectl get` print, as far as that shows them."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property

from .._kube.nodes import ROLE_PREFIX
from .._kube.objects import format_time, name_of, parse_time
from .._model.data import Json, dig, without_none
from .printed_tables import seconds_in, table_rows

_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_SECTION = re.compile(r"^(?=Name:[ \t]+\S+[ \t]*$)", re.MULTILINE)
_FIELD = re.compile(r"( *)([A-Za-z][\w ./()-]{0,80}):(?:[ \t]+(.*))?$")
_TIME = r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}|\d{4}-[\d-]{5}T[\d:.]{8,}Z"
_NODE_CONDITION = re.compile(rf"\s*(\w+)\s+(True|False|Unknown)\s+(?:({_TIME})\s+({_TIME})\s+)?(\S+)\s*(.*)")
_POD_CONDITION = re.compile(r"\s*(\w+)\s+(True|False|Unknown)\b")
_EVENT = re.compile(
    rf"\s*(?P<type>Normal|Warning)\s+(?P<reason>\w+)\s+(?P<age>{_TIME}|<\w+>|[\dsmhdy]+)"
    r"(?: \(x(?P<count>\d+) over (?P<over>\w+)\))?\s+(?P<source>[\w./-]+(?:, \S+)?)\s+(?P<message>.*)"
)
_TAINT = re.compile(r"([^\s=:]+)(?:=([^\s:]*))?:(\w+)")
_OF_A_DEPLOYMENT = re.compile(r"(.+-([b-df-hj-np-tv-z2-9]{6,10}))-[a-z0-9]{5}")
_OF_A_DAEMON_SET = re.compile(r"(.+)-[b-df-hj-np-tv-z2-9]{5}")
_PHASES = {"Pending": "Pending", "Running": "Running", "Completed": "Succeeded", "Evicted": "Failed"}
_WAITING = ("ContainerCreating", "CrashLoopBackOff", "ImagePullBackOff", "ErrImagePull", "CreateContainerError")
_KINDS = {"node": "Node", "pod": "Pod"}


@dataclass
class Field:
    """A line `Key: value`, with the lines that are indented under it."""

    value: str = ""
    lines: list[str] = field(default_factory=list)

    @cached_property
    def parts(self) -> dict[str, Field]:
        return _fields(self.lines)

    def __getitem__(self, key: str) -> Field:
        return self.parts.get(key, Field())

    @property
    def entries(self) -> list[str]:
        return [line.strip() for line in (self.value, *self.lines) if line.strip() not in ("", "<none>")]

    @property
    def values(self) -> dict[str, str]:
        return {key: part.value for key, part in self.parts.items()}


def _fields(lines: Sequence[str]) -> dict[str, Field]:
    found: dict[str, Field] = {}
    current, depth = Field(), None
    for line in lines:
        named = _FIELD.match(line.rstrip())
        if named and (depth is None or len(named[1]) <= depth):
            current, depth = Field(named[3] or ""), len(named[1])
            found.setdefault(named[2], current)
        else:
            current.lines.append(line)
    return found


def objects_in(text: str) -> tuple[list[Json], float]:
    """With the moment at which they were printed. Where no time in the text shows that, it is now."""
    text = _COLOUR.sub("", text).replace("\u00a0", " ")
    described = [Field("", part.splitlines()) for part in _SECTION.split(text) if part.startswith("Name:")]
    now = _moment(text, described)
    found: dict[tuple[str, str], Json] = {}
    events: list[Json] = []
    for _line, cells in table_rows(text):
        if "REASON" in cells and "OBJECT" in cells:
            events += _listed_event(cells, now)
        elif obj := _listed_node(cells, now) or _listed_pod(cells, now):
            found[obj["kind"], name_of(obj)] = obj
    for top in described:
        is_a_pod = "Node" in top.parts and "Namespace" in top.parts and "Kind" not in top.parts
        if obj := _pod(top, now) if is_a_pod else _node(top, now):
            found[obj["kind"], name_of(obj)] = obj
            events += _events(top, obj, now)
    for pod in (obj for obj in found.values() if obj["kind"] == "Pod"):
        _add_the_schedulers_word(pod, events)
    for number, event in enumerate(events):
        event["metadata"] = {
            "name": f"event-{number}",
            "namespace": event["involvedObject"].get("namespace", "default"),
        }
    return [*found.values(), *events], now


def _time(text: str | None) -> float | None:
    with contextlib.suppress(TypeError, ValueError):
        return parse_time(text) or parsedate_to_datetime(text or "").timestamp()
    return None


def _stamp(text: str | None) -> str | None:
    return format_time(moment) if (moment := _time(text)) else None


def _moment(text: str, described: Sequence[Field]) -> float:
    """A pod's oldest Event is about as old as the pod."""
    times = [_time(found) for found in re.findall(_TIME, text)]
    for top in described:
        ages = [
            seconds_in(row["over"] or row["age"])
            for row in map(_EVENT.match, top["Events"].lines)
            if row and not _time(row["age"])
        ]
        if ages and (started := _time(top["Start Time"].value)):
            times.append(started + max(ages))
    return max(filter(None, times), default=time.time())


def _labels(top: Field) -> dict[str, str]:
    return dict(entry.partition("=")[::2] for entry in top["Labels"].entries)


def _node(top: Field, now: float) -> Json | None:
    rows = [row for row in map(_NODE_CONDITION.match, top["Conditions"].lines) if row]
    if not any(row[1] == "Ready" for row in rows) or top.parts.keys() & {"Kind", "Namespace"}:
        return None
    conditions = [
        without_none(
            {
                "type": row[1],
                "status": row[2],
                "lastHeartbeatTime": _stamp(row[3]),
                "lastTransitionTime": _stamp(row[4]),
                "reason": row[5],
                "message": row[6],
            }
        )
        for row in rows
    ]
    info = top["System Info"].values
    names = ("Kernel Version", "OS Image", "Container Runtime Version", "Kubelet Version")
    keys = ("kernelVersion", "osImage", "containerRuntimeVersion", "kubeletVersion")
    taints = [
        dict(zip(("key", "value", "effect"), found.groups()))
        for found in map(_TAINT.match, top["Taints"].entries)
        if found
    ]
    annotations = dict(
        re.split(r"[:=] ?", entry, maxsplit=1)
        for entry in top["Annotations"].entries
        if re.match(r"[\w./-]+[:=] ?\S", entry)
    )
    metadata = {"name": top["Name"].value, "labels": _labels(top), "annotations": annotations}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": without_none({**metadata, "creationTimestamp": _stamp(top["CreationTimestamp"].value)}),
        "spec": {"unschedulable": top["Unschedulable"].value == "true", "taints": list(map(without_none, taints))},
        "status": {
            "conditions": conditions,
            "capacity": top["Capacity"].values,
            "allocatable": top["Allocatable"].values,
            "nodeInfo": {key: info[name] for key, name in zip(keys, names) if name in info},
        },
    }


def _pod(top: Field, now: float) -> Json:
    node_name = top["Node"].value.partition("/")[0].replace("<none>", "")
    ages = [_event_times(row, now)[0] for row in map(_EVENT.match, top["Events"].lines) if row]
    since = _stamp(top["Start Time"].value) or (format_time(min(ages)) if ages else None)
    kind, _slash, owner = top["Controlled By"].value.partition("/")
    pod = _new_pod(top["Name"].value, top["Namespace"].value, since)
    pod["metadata"]["labels"] = _labels(top)
    if owner or "Labels" in top.parts:
        pod["metadata"]["ownerReferences"] = [{"kind": kind, "name": owner, "controller": True}] if owner else []
    pod["spec"] = {
        "nodeName": node_name,
        "nodeSelector": dict(entry.partition("=")[::2] for entry in top["Node-Selectors"].entries),
    }
    rows = filter(None, map(_POD_CONDITION.match, top["Conditions"].lines))
    pod["status"] = {
        "phase": top["Status"].value if not top["Status"].value.startswith("Terminating") else "Running",
        "reason": top["Reason"].value,
        "message": " ".join(top["Message"].entries),
        "conditions": [without_none({"type": row[1], "status": row[2], "lastTransitionTime": since}) for row in rows],
    }
    for title, key in (("Containers", "container"), ("Init Containers", "initContainer")):
        containers = top[title].parts.items()
        pod["spec"][f"{key}s"] = [
            {"name": name, "resources": {"requests": own["Requests"].values}} for name, own in containers
        ]
        pod["status"][f"{key}Statuses"] = [
            _container_status(name, own) for name, own in containers if "State" in own.parts
        ]
    return pod


def _container_status(name: str, container: Field) -> Json:
    def state(described: Field) -> Json:
        code = described["Exit Code"].value
        details = {"reason": described["Reason"].value, "message": "\n".join(described["Message"].entries)}
        return (
            {described.value.lower(): {**details, **({"exitCode": int(code)} if code.isdecimal() else {})}}
            if described.value
            else {}
        )

    restarts = container["Restart Count"].value
    return {
        "name": name,
        "ready": container["Ready"].value == "True",
        "restartCount": int(restarts) if restarts.isdecimal() else 0,
        "state": state(container["State"]),
        "lastState": state(container["Last State"]),
    }


def _new_pod(name: str, namespace: str, since: str | None) -> Json:
    """Its name shows what made it."""
    metadata: Json = without_none({"name": name, "namespace": namespace, "creationTimestamp": since})
    if found := _OF_A_DEPLOYMENT.fullmatch(name):
        metadata["labels"] = {"pod-template-hash": found[2]}
        metadata["ownerReferences"] = [{"kind": "ReplicaSet", "name": found[1], "controller": True}]
    elif found := _OF_A_DAEMON_SET.fullmatch(name):
        metadata["ownerReferences"] = [{"kind": "DaemonSet", "name": found[1], "controller": True}]
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}


def _event_times(row: re.Match[str], now: float) -> tuple[float, float]:
    last = _time(row["age"]) or now - seconds_in(row["age"])
    return (now - seconds_in(row["over"]) if row["over"] else last), last


def _events(top: Field, obj: Json, now: float) -> list[Json]:
    events: list[Json] = []
    about = {
        "kind": obj["kind"],
        **{key: obj["metadata"][key] for key in ("name", "namespace") if key in obj["metadata"]},
    }
    for line in top["Events"].lines:
        if row := _EVENT.match(line):
            times = _event_times(row, now)
            events.append(_event(about, row["type"], row["reason"], row["message"], times, int(row["count"] or 1)))
            events[-1]["source"] = {"component": row["source"].partition(",")[0]}
        elif not line.strip() or line.startswith(("$", "#", "`")):
            if events:
                break
        elif events:
            events[-1]["message"] += f"\n{line.strip()}"
    return events


def _event(about: Json, kind: str, reason: str, message: str, times: tuple[float, float], count: int) -> Json:
    first, last = map(format_time, times)
    said = {"type": kind, "reason": reason, "message": message, "count": count}
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "involvedObject": about,
        "firstTimestamp": first,
        "lastTimestamp": last,
        **said,
    }


def _add_the_schedulers_word(pod: Json, events: Sequence[Json]) -> None:
    """kubectl shows the condition's message only as an Event."""
    own = [
        one for one in events if one["reason"] == "FailedScheduling" and one["involvedObject"]["name"] == name_of(pod)
    ]
    if own and not pod["spec"].get("nodeName") and pod["status"]["phase"] == "Pending":
        last = max(own, key=lambda event: event["lastTimestamp"])
        scheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": last["message"]}
        pod["status"]["conditions"] = [{**scheduled, "lastTransitionTime": dig(pod, "metadata", "creationTimestamp")}]


def _listed_node(cells: Mapping[str, str], now: float) -> Json | None:
    status = cells.get("STATUS", "")
    # The table does not say since when. A node that is cordoned may be rebooting, and a new one may be starting.
    is_unclear = status.startswith("NotReady") and ("," in status or seconds_in(cells.get("AGE", "1d")) < 600)
    if is_unclear or not re.match(r"(?:Not)?Ready\b", status) or not cells.keys() & {"VERSION", "ROLES"}:
        return None
    roles = [role for role in cells.get("ROLES", "").split(",") if role not in ("", "<none>")]
    columns = {
        "VERSION": "kubeletVersion",
        "OS-IMAGE": "osImage",
        "KERNEL-VERSION": "kernelVersion",
        "CONTAINER-RUNTIME": "containerRuntimeVersion",
    }
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": cells["NAME"].rpartition("/")[2], "labels": {ROLE_PREFIX + role: "" for role in roles}},
        "spec": {"unschedulable": "SchedulingDisabled" in status},
        "status": {
            "conditions": [{"type": "Ready", "status": str(status.startswith("Ready"))}],
            "nodeInfo": {key: cells[column] for column, key in columns.items() if column in cells},
        },
    }


def _listed_pod(cells: Mapping[str, str], now: float) -> Json | None:
    status, node_name = cells.get("STATUS", "").removeprefix("Init:"), cells.get("NODE", "").replace("<none>", "")
    ready, _slash, total = cells.get("READY", "").partition("/")
    if not total or not (status == "Pending" or (node_name and (status in _PHASES or status in _WAITING))):
        return None
    since = format_time(now - seconds_in(cells.get("AGE", "")))
    pod = _new_pod(cells["NAME"].rpartition("/")[2], cells.get("NAMESPACE", "default"), since)
    restarts = re.match(r"\d*", cells.get("RESTARTS", ""))
    container = {"name": "main", "ready": ready == total, "restartCount": int((restarts and restarts[0]) or 0)}
    container["state"] = {"waiting": {"reason": status}} if status in _WAITING else {}
    pod["spec"] = {"nodeName": node_name}
    pod["status"] = {
        "phase": _PHASES.get(status, "Running" if status == "CrashLoopBackOff" else "Pending"),
        "reason": "Evicted" if status == "Evicted" else "",
        "conditions": [{"type": "Ready", "status": str(ready == total), "lastTransitionTime": since}],
        "containerStatuses": [container] if node_name else [],
    }
    return pod


def _listed_event(cells: Mapping[str, str], now: float) -> list[Json]:
    kind, _slash, name = cells["OBJECT"].partition("/")
    if kind.lower() not in _KINDS:
        return []
    place = {"namespace": cells.get("NAMESPACE", "default")} if kind.lower() == "pod" else {}
    about, last = {"kind": _KINDS[kind.lower()], "name": name, **place}, now - seconds_in(cells.get("LAST SEEN", ""))
    return [_event(about, cells.get("TYPE", ""), cells["REASON"], cells.get("MESSAGE", ""), (last, last), 1)]
