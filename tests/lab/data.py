"""The lab's own helpers for Kubernetes objects. A misreading that it shared with the product would pass every test."""

from functools import reduce


def dig(data, *path, default=None):
    found = reduce(lambda inner, key: inner.get(key) if isinstance(inner, dict) else None, path, data)
    return default if found is None else found


def merged(target, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    kept = {key: value for key, value in target.items() if patch.get(key, key) is not None}
    return {**kept, **{key: merged(target.get(key), value) for key, value in patch.items() if value is not None}}


def replacing_patch(old, new):
    """The merge patch that turns `old` into `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: replacing_patch(old.get(key), new.get(key)) for key in {**old, **new}}
    return new


def name_of(obj):
    return obj["metadata"]["name"]


def namespace_of(obj):
    return obj["metadata"].get("namespace", "")


def full_name(obj):
    return "/".join(filter(None, (namespace_of(obj), name_of(obj))))


def labels_of(obj):
    return dig(obj, "metadata", "labels", default={})


def annotations_of(obj):
    return dig(obj, "metadata", "annotations", default={})


def is_terminating(obj):
    return "deletionTimestamp" in obj["metadata"]
