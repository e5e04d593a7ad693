"""Saving objects as a dump, and diagnosing it. No control plane is needed."""

import json

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import format_time, parse_time

from .running import run_module

NOW = parse_time("2026-03-02T12:00:00Z")


def ago(seconds):
    return format_time(NOW - seconds)


def save_list(folder, objects, empty=()):
    """As `oc get -o json` would. `empty` has the Kinds that were asked for, so that having none of them is known."""
    lists = [{"apiVersion": kind.api_version(), "kind": f"{kind.kind}List", "items": []} for kind in empty]
    documents = [*lists, {"apiVersion": "v1", "kind": "List", "items": list(objects)}]
    (folder / "objects.json").write_text("\n".join(map(json.dumps, documents)))
    (folder / "timestamp").write_text(ago(0))
    return folder


def save_must_gather(folder, objects, path_of=None):
    """In the layout of `oc adm inspect`, which has no file for a kind of which there are none."""
    root = folder / "quay-io-example-must-gather-sha256-0123"
    for obj in objects:
        metadata, group = obj["metadata"], obj["apiVersion"].rpartition("/")[0] or "core"
        scope = f"namespaces/{metadata['namespace']}" if metadata.get("namespace") else "cluster-scoped-resources"
        path = root / scope / ((path_of and path_of(obj)) or f"{group}/{obj['kind'].lower()}s/{metadata['name']}.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(yaml.safe_dump(obj) + ("" if path.suffix else "---------------\n"))
    (root / "timestamp").write_text(ago(0))
    return root


def diagnose_dump(path, area, **arguments):
    return run_module("diagnosis_info", must_gather=str(path), areas=[area], **arguments)
