"""The jsonpatch annotations, with which a user makes an operand differ from the HyperConverged CR on purpose."""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Sequence
from typing import Any

from ...._kube.objects import annotations_of
from ...._model.data import Json, dig
from .kinds import Operand, nested
from .terms import describe, placement_in


def operations(hco: Json | None, operand: Operand) -> list[Json] | None:
    """None where the annotation is not a JSON patch, which keeps the operator from updating the operand at all."""
    try:
        parsed = json.loads(annotations_of(hco or {}).get(operand.patch_annotation) or "[]")
    except (TypeError, ValueError, RecursionError):
        return None
    valid = isinstance(parsed, list) and all(isinstance(dig(one, "path"), str) for one in parsed)
    return parsed if valid else None


def patched_placement(
    hco: Json | None, operand: Operand, side: str, asked: Json, handed: Json
) -> tuple[Json, str | None]:
    """What the annotation makes of the CR's placement, and the last operation that reaches it."""
    path, cause = operand.paths[side], None
    document = nested(path, copy.deepcopy(asked))
    for operation in operations(hco, operand) or ():
        steps = [step.replace("~1", "/").replace("~0", "~") for step in operation["path"].split("/")[1:]]
        if steps and operation.get("op") != "test" and all(a == b for a, b in zip(steps, path)):
            cause = f"{operation.get('op')} {operation['path']}"
            if operation.get("op") not in ("add", "replace", "remove"):
                return handed, cause  # Its value comes from a part of the operand that is not known here.
            try:
                _apply(document, steps, operation)
                describe(dig(document, *path, default={}))
            except (AttributeError, LookupError, TypeError, ValueError):
                # It does not apply, or leaves no placement. The operator fails on that too, so it explains nothing.
                return asked, None
    return placement_in(dig(document, *path, default={})), cause


def patch_on_workload(kubevirt: Json | None, name: str) -> str | None:
    """KubeVirt's customizeComponents, which only an annotation can set, patches a workload itself."""
    for patch in dig(kubevirt, "spec", "customizeComponents", "patches", default=[]):
        if patch.get("resourceName") in (name, "*") and re.search(
            "nodeSelector|affinity|tolerations", str(patch.get("patch"))
        ):
            return f"a patch of {name} in /spec/customizeComponents"
    return None


def _apply(document: Any, steps: Sequence[str], operation: Json) -> None:
    for step in steps[:-1]:
        document = document[int(step)] if isinstance(document, list) else document.setdefault(step, {})
    key: Any = steps[-1]
    if isinstance(document, list):
        key = len(document) if key == "-" else int(key)
    if operation["op"] == "remove":
        del document[key]
    elif operation["op"] == "add" and isinstance(document, list):
        document.insert(key, operation["value"])
    else:
        document[key] = operation["value"]
