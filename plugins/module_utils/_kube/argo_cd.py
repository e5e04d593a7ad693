"""What an Argo CD Application leaves alone.

The object itself cannot show that: Argo CD copies the live value of an ignored field into the manifest that it applies.
"""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase

from .._model.data import Json, dig
from .kinds import Kind
from .lookup import list_if_possible
from .objects import annotations_of, labels_of, name_of, namespace_of
from .ownership import gitops_owner
from .source import Source
from .trim import metadata

APPLICATION = Kind(
    "Application",
    "applications",
    "argoproj.io",
    ("v1alpha1",),
    namespaced=True,
    keep={"metadata": metadata(annotations={}), "spec": {"ignoreDifferences": True, "syncPolicy": True}},
)
_MARKS = ("argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "app.kubernetes.io/instance")


def is_tracked(obj: Json) -> bool:
    return (gitops_owner(obj) or "").startswith("Argo CD")


def read_applications(source: Source, objects: Sequence[Json]) -> list[Json]:
    """None are known where Argo CD runs in another cluster, or the account may not list them."""
    return (list_if_possible(source, APPLICATION) if any(map(is_tracked, objects)) else None) or []


def application_of(obj: Json, applications: Sequence[Json]) -> Json | None:
    marks = {**labels_of(obj), **annotations_of(obj)}
    wanted = next((marks[key].split(":")[0] for key in _MARKS if marks.get(key)), None)
    found = [one for one in applications if wanted in (name_of(one), f"{namespace_of(one)}_{name_of(one)}")]
    return found[0] if len(found) == 1 and is_tracked(obj) else None


def respects_ignored(application: Json) -> bool:
    """Without this option, an ignored field starts no sync, but the next sync still resets it."""
    return "RespectIgnoreDifferences=true" in dig(application, "spec", "syncPolicy", "syncOptions", default=[])


def ignores(application: Json, obj: Json, field: Sequence[str], writer: str) -> bool:
    """Whether ignoreDifferences covers the field once the field manager `writer` has set it."""
    parents = [field[:length] for length in range(1, len(field) + 1)]
    return any(
        writer in (rule.get("managedFieldsManagers") or ())
        or any("/" + "/".join(path) in (rule.get("jsonPointers") or ()) for path in parents)
        or any("." + ".".join(path) in (rule.get("jqPathExpressions") or ()) for path in parents)
        for rule in dig(application, "spec", "ignoreDifferences", default=[])
        if _is_about(rule, obj)
    )


def leaves_alone(application: Json | None, obj: Json, field: Sequence[str], writer: str) -> bool:
    return application is not None and respects_ignored(application) and ignores(application, obj, field, writer)


def _is_about(rule: Json, obj: Json) -> bool:
    return (
        fnmatchcase(str(obj["apiVersion"]).rpartition("/")[0], rule.get("group") or "")
        and fnmatchcase(obj["kind"], rule.get("kind") or "")
        and rule.get("name") in (None, "", name_of(obj))
        and rule.get("namespace") in (None, "", namespace_of(obj))
    )
