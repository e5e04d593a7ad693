"""What is behind the message of a pod that gets no sandbox, where its words or its node's facts say more."""

from __future__ import annotations

import re
from dataclasses import replace

from ...._domain.causes.catalogue import CAUSES
from ...._domain.causes.quoting import plain
from ...._model.cause import Cause, Topic
from ...._model.data import dig
from .hosts import Host

_PAUSE = re.compile(r'failed to get sandbox image "(\S+)"|pod sandbox.{0,400}source docker://(\S+?): ')
_SPARE_ADDRESSES = 10  # Pods that have just ended still hold theirs.


def behind(known: Cause, message: object, host: Host | None, pods_on_node: int) -> Cause:
    text = plain(message)
    meaning = known.meaning_of(text)
    if (known.topic is Topic.PULL or known.vague) and (found := _PAUSE.search(text)):
        meaning = (
            meaning
            if known.topic is Topic.PULL
            else f"its pull fails: {text.rpartition(found[0])[2][-150:].partition(': ')[2]}"
        )
        lacks = f"the node lacks the pause image {found[1] or found[2]}, which every pod needs, and {meaning}"
        pause = CAUSES["no-pause-image"]
        # The runtime pulls this image itself, with none of the kubelet's or the pod's credentials.
        advice = pause.advice if known.id == "pull-unauthorized" else f"{known.advice} {pause.advice}"
        lacks = lacks.partition(", probably")[0]
        return replace(pause, meaning=lacks, advice=advice, passing=known.passing)
    if host and known.id == "no-address":
        for folder, count in dig(host.fact, "network", "reserved", default={}).items():
            if count > pods_on_node + _SPARE_ADDRESSES:
                return _leaked(folder, count, pods_on_node)
    is_unexplained = known.topic is Topic.SANDBOX and (known.vague or known.id == "process-limit")
    if host and is_unexplained and (full := host.fact.get("full_process_limits")):
        return replace(
            CAUSES["process-limit"],
            meaning=f"{full[0]['path']} has {full[0]['used']} processes, and its limit is {full[0]['limit']}",
            advice="Stop what leaks processes there, or raise that pids.max, which systemd calls TasksMax.",
        )
    return replace(known, meaning=meaning, detail="") if known.detail else known


def _leaked(folder: str, count: int, pods: int) -> Cause:
    return replace(
        CAUSES["addresses-leaked"],
        meaning=f"the node's pod addresses have leaked: host-local has reserved {count}, for at most {pods} pods",
        advice=f"In {folder}, each file is named for an address. Remove those that no pod of the node has.",
    )
