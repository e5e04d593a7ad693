"""Reading one file of objects: telling their kinds, and what the file is where it holds none."""

from __future__ import annotations

import re
from typing import Callable, TextIO

from .._model.data import Json, dig
from .documents import read_objects
from .fast_yaml import NeededPart
from .layouts import CLUSTER_INFO, INSIGHTS, SAVED_OUTPUT, Place, insights_resource, resource_name
from .limits import BrokenDocument
from .store import FileObjects, Store
from .text import PodLog

LOOKS_LIKE_OBJECTS = re.compile(
    r"""^(- )?["']?(apiVersion|kind|items|metadata)["']? *:|^\s*[{\[][\s{]*"(apiVersion|kind|items|metadata)"|"""
    r"^\{\s+apiVersion: |\A==== START logs",
    re.MULTILINE,
)
UNTYPED = "objects in it lack their kind or apiVersion. Save them again with: oc get KIND -o yaml"


class ObjectFile:
    def __init__(self, path: str, place: Place, store: Store) -> None:
        self.objects = FileObjects(path)
        self.layout = place.layout
        self.problem: str | None = None  # Why a part of it is of no use.
        self.recognised = False
        self._place, self._store = place, store

    def read(self, text: TextIO, on_log: Callable[[PodLog], None], needed_part: NeededPart | None) -> None:
        for obj in read_objects(text, type_of=self._type_of, on_log=on_log, needed_part=needed_part):
            self.add(obj)
        if self.recognised:
            self.layout = self.layout or SAVED_OUTPUT

    def _type_of(self, header: Json) -> Json:
        """Go's typed clients leave out the kind, so Insights, old kubectl and old support bundles have none."""
        is_list = "items" in header
        if not is_list and not dig(header, "metadata", "name"):
            return {}
        filed = insights_resource(self.objects.path)
        self.layout = INSIGHTS if filed else self.layout
        linked = str(dig(header, "metadata", "selfLink", default="")).split("/")[-1 if is_list else -2 :][0]
        kind = self._store.kind_named(filed or resource_name(linked) or self._place.resource)
        if linked == "replicationcontrollers":
            self.layout = CLUSTER_INFO
        if kind is None:
            return {"kind": "", "apiVersion": "v1" if filed or linked or self.layout else None}
        return {"kind": f"{kind.kind}List" if is_list else kind.kind, "apiVersion": kind.api_version()}

    def add(self, obj: Json) -> None:
        kind_name, api_version = obj.get("kind"), obj.get("apiVersion")
        if kind_name == "Status" and obj.get("status") == "Failure":
            self.problem = _describe_failure(obj)
        elif kind_name == "Config" and obj.keys() & {"clusters", "users", "contexts"}:
            self.problem = "it is a kubeconfig. To diagnose that cluster, give it as nodecare_kubeconfig instead"
        elif not (kind_name and isinstance(kind_name, str) and isinstance(api_version, str)):
            self._note_untyped(obj)
        elif kind_name.endswith("List") and "items" in obj:
            self._note_list(api_version.rpartition("/")[0], kind_name.removesuffix("List"))
        else:
            self.recognised = True
            self._store.note_object(obj, self.objects)

    def _note_untyped(self, obj: Json) -> None:
        if "items" in obj and obj.get("kind") is None:
            raise BrokenDocument("it is cut short: the List does not end with its kind")
        if dig(obj, "metadata", "name") and not (obj.get("kind") == "" and obj.get("apiVersion")):
            self.problem = UNTYPED

    def _note_list(self, group: str, kind_name: str) -> None:
        self.recognised = self.objects.has_list = True
        if kind_name == "ReplicationController" and self.layout is None:
            self.layout = CLUSTER_INFO  # No other tool saves these beside Nodes and Pods.
        named = None if kind_name else self._store.kind_named(self._place.resource)
        self._store.note_list(*((named.group, named.kind) if named else (group, kind_name)), self.objects)


def _describe_failure(status: Json) -> str:
    answer = re.sub(r"[^\w ]", "", f"{status.get('code', '')} {status.get('reason', '')}").strip()[:40]
    return f"it is an error from the API server ({answer}). Correct that, and save the objects again"
