"""Objects from files, which no server has validated."""

from __future__ import annotations

import json

from .._model.data import Json, dig

_MAPS = (
    ("metadata",),
    ("spec",),
    ("status",),
    ("metadata", "labels"),
    ("metadata", "annotations"),
    ("spec", "nodeSelector"),
    ("spec", "nodeSelector", "matchLabels"),
)
_LISTS_OF_MAPS = (
    ("metadata", "ownerReferences"),
    ("metadata", "managedFields"),
    ("spec", "taints"),
    ("spec", "containers"),
    ("status", "conditions"),
    ("status", "addresses"),
)


def as_the_api_gives_it(obj: Json) -> Json:
    """Raises ValueError where the parts that every check reads are of the wrong type."""
    lists = [dig(obj, *path, default=[]) for path in _LISTS_OF_MAPS]
    if (
        not dig(obj, "metadata", "name")
        or not all(isinstance(dig(obj, *path, default={}), dict) for path in _MAPS)
        or not all(isinstance(entries, list) and all(isinstance(one, dict) for one in entries) for entries in lists)
    ):
        raise ValueError
    for part in ("labels", "annotations"):
        texts = obj["metadata"].get(part) or {}
        # An editor may have dropped the quotes around "", "true" or "1".
        for key in [key for key, value in texts.items() if not isinstance(value, str)]:
            texts[key] = "" if texts[key] is None else json.dumps(texts[key])
    for entry in dig(obj, "status", "conditions", default=[]):
        if isinstance(entry.get("status"), bool):
            entry["status"] = str(entry["status"])
    for taint in dig(obj, "spec", "taints", default=[]):
        if isinstance(taint.get("value"), (bool, int)):
            taint["value"] = json.dumps(taint["value"])
    if not isinstance(obj["metadata"]["name"], str):
        obj["metadata"]["name"] = str(obj["metadata"]["name"])
    if not isinstance(obj["metadata"].get("namespace") or "", str):
        obj["metadata"]["namespace"] = str(obj["metadata"]["namespace"])
    return obj
