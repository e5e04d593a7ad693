"""What a workload's owner has allowed or denied for that workload alone, in its annotations."""

from __future__ import annotations

import re
from typing import Literal, get_args

from ..._kube.kinds import ALLOW, DENY
from ..._kube.objects import annotations_of
from ..._kube.pods import workload_of
from ..._model.data import Json
from .workloads import Workloads

Harm = Literal["surge", "delete_emptydir_data", "force", "outage"]
DENIED = "denied-by-workload"


def owners_answer(workloads: Workloads, pod: Json, harm: Harm) -> bool | None:
    """True if allowed, False if denied, and None if the owner has said nothing.

    The pod's own annotations count too, as a bare pod or that of an operator has no workload that we read.
    """
    annotations = [annotations_of(pod), annotations_of(workloads.get(workload_of(pod)) or {})]
    denied, allowed = (_words(annotations, key) for key in (DENY, ALLOW))
    # A misspelt word could have meant any of them.
    if harm in denied or not denied <= set(get_args(Harm)):
        return False
    return True if harm in allowed else None


def _words(annotations: list[dict[str, str]], key: str) -> set[str]:
    return {word for one in annotations for word in re.findall(r"\w+", str(one.get(key) or "").lower())}
