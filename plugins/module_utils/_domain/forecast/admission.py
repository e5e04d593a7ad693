"""Asking the API server whether it would admit a controller's next pod, and whether what that pod needs exists."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..._kube.client import ApiError, Client
from ..._kube.kinds import CONFIG_MAP, JOB, POD, REPLICA_SET, STATEFUL_SET, Kind
from ..._kube.lookup import may
from ..._kube.objects import controller_of, name_of, namespace_of, uid_of
from ..._kube.source import Source
from ..._kube.transport import Unreachable
from ..._model.codec import Record
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from ..._model.forecast import NodeForecast
from ..._model.text import listed
from ..._model.untrusted import shortened

SERVICE_ACCOUNT = Kind("ServiceAccount", "serviceaccounts", namespaced=True, keep={"metadata": {"name": True}})
_SECRET = Kind("Secret", "secrets", namespaced=True)
_REPLICATION_CONTROLLER = Kind("ReplicationController", "replicationcontrollers", namespaced=True)
_CONTROLLERS = {kind.kind: kind for kind in (REPLICA_SET, STATEFUL_SET, JOB, _REPLICATION_CONTROLLER)}
_MOST_CONTROLLERS, _MOST_SECONDS = 200, 30
_ADMISSION, _TOO_MANY = "admission", "too many"
_ROLE = "the example role nodecare-dry-run"
_Reference = tuple[Kind, str, "str | None"]  # With the key that is read of it.


@dataclass(frozen=True)
class Answer(Record):
    refusal: str | None = None  # The API server's own words.
    missing: Sequence[str] = ()
    admitted: Json | None = None  # The pod as admission would leave it.
    unchecked: Sequence[str] = ()  # _ADMISSION, _TOO_MANY, or the plural of a kind.


class Admission:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._answers: dict[str, Answer] = {}
        self._found: dict[tuple[str, _Reference], bool] = {}
        self._forbidden: set[Kind] = set()
        self._seconds = 0.0

    def of(self, pod: Json) -> Answer:
        """The same for all pods of one controller."""
        owner = controller_of(pod) or {}
        if owner.get("kind") not in _CONTROLLERS:
            return Answer()
        title = f"{owner['kind']} {namespace_of(pod)}/{owner.get('name')}"
        if title not in self._answers:
            self._answers[title] = self._recalled(title, pod, owner)
        return self._answers[title]

    def _recalled(self, title: str, pod: Json, owner: Json) -> Answer:
        began = time.monotonic()
        try:
            found = self._source.derived(f"the next pod of {title}", lambda: self._asked(pod, owner).to_json())
            return Answer.from_json(found)
        except (Unavailable, ApiError, Unreachable):
            return Answer(unchecked=[_ADMISSION])
        finally:
            self._seconds += time.monotonic() - began

    def _asked(self, pod: Json, owner: Json) -> Answer:
        client = self._source
        if not isinstance(client, Client):
            return Answer(unchecked=[_ADMISSION])
        if len(self._answers) >= _MOST_CONTROLLERS or self._seconds >= _MOST_SECONDS:
            return Answer(unchecked=[_TOO_MANY])
        controller = client.get(_CONTROLLERS[owner["kind"]], str(owner.get("name")), namespace_of(pod))
        if controller is None:
            return Answer()
        draft = _draft(controller, pod)
        answer = _rehearsed(client, draft) if self._may_create else Answer(unchecked=[_ADMISSION])
        references = list(_references(draft["spec"], with_account=bool(answer.unchecked)))
        missing = [_title(one) for one in references if self._lacks(client, namespace_of(pod), one)]
        unread = sorted({kind.plural for kind, _name, _key in references if kind in self._forbidden})
        return replace(answer, missing=list(dict.fromkeys(missing)), unchecked=[*answer.unchecked, *unread])

    @cached_property
    def _may_create(self) -> bool:
        return isinstance(self._source, Client) and may(self._source, "create", POD)

    def _lacks(self, client: Client, namespace: str, reference: _Reference) -> bool:
        kind, name, key = reference
        if (namespace, reference) not in self._found and kind not in self._forbidden:
            try:
                is_there = (
                    client.exists(kind, name, namespace) if key is None else _has_key(client, namespace, name, key)
                )
                self._found[namespace, reference] = is_there
            except (Unavailable, ApiError):
                self._forbidden.add(kind)
        return not self._found.get((namespace, reference), True)


def _draft(controller: Json, pod: Json) -> Json:
    """The pod that the controller would send. Policies often ask for its owner."""
    template = dig(controller, "spec", "template", default={})
    spec = dict(template.get("spec") or {})
    if claims := {name_of(one) for one in dig(controller, "spec", "volumeClaimTemplates", default=())}:
        own = [one for one in dig(pod, "spec", "volumes", default=()) if one.get("name") in claims]
        spec["volumes"] = [*own, *(one for one in spec.get("volumes") or () if one.get("name") not in claims)]
    owner = {key: controller.get(key) for key in ("apiVersion", "kind")}
    metadata = {
        **{part: dig(template, "metadata", part, default={}) for part in ("labels", "annotations")},
        "generateName": f"{name_of(controller)}-",
        "namespace": namespace_of(controller),
        "ownerReferences": [{**owner, "name": name_of(controller), "uid": uid_of(controller), "controller": True}],
    }
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def _rehearsed(client: Client, draft: Json) -> Answer:
    reply = client.write("POST", client.path(POD, namespace_of(draft)), draft, dry_run=True, retry=False)
    if reply.ok:
        admitted = POD.trimmed(reply.json(), "v1")
        return Answer(admitted={"spec": admitted["spec"]})
    said = reply.message
    # Quotas are asked last, and the old pod still has its share. They are counted separately.
    if "exceeded quota" in said:
        return Answer()
    is_about_us = 'cannot create resource "pods"' in said or "does not support dry run" in said
    is_a_verdict = reply.status in (400, 403, 422) or "denied the request" in said
    if is_about_us or not is_a_verdict or "status unknown for quota" in said:
        return Answer(unchecked=[_ADMISSION])
    return Answer(refusal=shortened(said.partition(" is forbidden: ")[2] or said, 400).rstrip("."))


def _references(spec: Json, with_account: bool) -> Iterator[_Reference]:
    """What the kubelet needs before it starts the pod. The keys of a Secret are not looked at."""
    if with_account and spec.get("serviceAccountName") not in (None, "", "default"):
        yield SERVICE_ACCOUNT, spec["serviceAccountName"], None
    containers = [*(spec.get("initContainers") or ()), *(spec.get("containers") or ())]
    holders = [
        *(spec.get("volumes") or ()),
        *(one for volume in spec.get("volumes") or () for one in dig(volume, "projected", "sources", default=())),
        *(one for container in containers for one in container.get("envFrom") or ()),
        *(one.get("valueFrom") or {} for container in containers for one in container.get("env") or ()),
    ]
    for field, reference in (pair for holder in holders for pair in holder.items()):
        if field.startswith(("configMap", "secret")) and not reference.get("optional"):
            name = reference.get("name") or reference.get("secretName")
            if name and field.startswith("secret"):
                yield _SECRET, name, None
            elif name:
                keys = [one.get("key") for one in reference.get("items") or [reference]]
                yield from ((CONFIG_MAP, name, key) for key in keys)


def _has_key(client: Client, namespace: str, name: str, key: str) -> bool:
    found = client.get(CONFIG_MAP, name, namespace) or {}
    return any(key in (found.get(part) or ()) for part in ("data", "binaryData"))


def _title(reference: _Reference) -> str:
    kind, name, key = reference
    return f"the {kind.kind} {name}" if key is None else f"the key {key} of the {kind.kind} {name}"


def describe_unchecked(nodes: Sequence[NodeForecast], is_live: bool) -> str | None:
    """One sentence for a whole forecast."""
    unchecked = {what for node in nodes for what in node.unchecked}
    if not unchecked:
        return None
    if not is_live:
        return "A dump cannot show whether the replacements pass admission, and find their ConfigMaps and Secrets."
    parts = []
    if _ADMISSION in unchecked:
        parts.append("pass admission")
    if kinds := sorted(unchecked - {_ADMISSION, _TOO_MANY}):
        parts.append(f"find their {listed(kinds)}")
    sentences = [f"It was not checked whether all replacements {' or '.join(parts)}. See {_ROLE}."] if parts else []
    if _TOO_MANY in unchecked:
        sentences.append(
            f"Replacements are tried for at most {_MOST_CONTROLLERS} workloads and {_MOST_SECONDS} s. "
            "For the others, forecast fewer nodes."
        )
    return " ".join(sentences)
