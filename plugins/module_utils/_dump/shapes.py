"""Objects from files, which no server has validated."""

from __future__ import annotations

import json

from .._model.data import Json, dig

_MAPS = {"metadata": ("labels", "annotations"), "spec": ("nodeSelector",), "status": ()}
_LISTS_OF_MAPS = {
    "metadata": ("ownerReferences", "managedFields"),
    "spec": ("taints", "containers"),
    "status": ("conditions", "addresses"),
}


def _has_the_usual_types(obj: Json) -> bool:
    for name, keys in _MAPS.items():
        if (part := obj.get(name)) is None:
            continue
        if not isinstance(part, dict) or not {type(part.get(key)) for key in keys} <= {dict, type(None)}:
            return False
        for entries in map(part.get, _LISTS_OF_MAPS[name]):
            if entries is not None and not (isinstance(entries, list) and {*map(type, entries)} <= {dict}):
                return False
    return isinstance(dig(obj, "spec", "nodeSelector", "matchLabels", default={}), dict)


def as_the_api_gives_it(obj: Json) -> Json:
    """Raises ValueError where the parts that every check reads are of the wrong type."""
    if not dig(obj, "metadata", "name") or not _has_the_usual_types(obj):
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
