"""What the kubelet's complaints mean. Its log and its Events use the same words."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..._model.cause import Cause, Topic
from ..._model.untrusted import shortened
from ..causes.catalogue import CAUSES, recognise

SLOW_SECONDS = 60
MOUNT_TIMEOUT_SECONDS = 123  # A constant of the kubelet, so the time to the first error says nothing of the cause.
RETRY_SECONDS = 300  # A pod that is still stuck complains again well within this.
RECENT_SECONDS = 3600

API = "api"
ATTACH = "attach"
ERROR = "error"
MOUNT_LIMIT = "mount_limit"
MOUNT_TABLE = "mount_table"
DEAD_SERVER = "dead_server"
ORPHAN = "orphan"
OWNERSHIP = "ownership"
RELABEL = "relabel"
SYSTEMD = "systemd"
THROTTLE = "throttle"

_LISTS = re.compile(r"(unmounted|unattached|failed to process) volumes=\[([^\]]{0,20000})\]")
_TOKEN = re.compile(r"kube-api-access(-\w+)?|.+-token-\w{5}")
_UNIQUE_NAME = re.compile(r" \(UniqueName: .{0,600}?\(UID: [^)]{0,80}\) ?")
_REASON_STARTS = re.compile(r"\(durationBeforeRetry [^)]{0,20}\)\. Error: \"?|err=\"(?=error processing PVC)")
_LONGEST_QUOTE = 300


def cause_of(text: str) -> str | None:
    cause = recognise(text, Topic.SLOW_START)
    return cause.id.removeprefix("slow-start-").replace("-", "_") if cause else None


def entry_for(sign: str) -> Cause:
    return CAUSES[f"slow-start-{sign.replace('_', '-')}"]


def quote(text: str) -> str:
    """The telling part of a complaint, short enough for a finding."""
    text = " ".join(_UNIQUE_NAME.sub("", _REASON_STARTS.split(text[:4000], 1)[-1]).replace("\\n", " ").split())
    text = text[:-1] if text.endswith('"') and text.count('"') % 2 else text
    return shortened(text, _LONGEST_QUOTE)


@dataclass(frozen=True)
class Timeout:
    """The volume lists of a mount timeout."""

    unmounted: tuple[str, ...]
    unattached: tuple[str, ...]
    unprocessed: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Timeout | None:
        lists = {name: tuple(volumes.split()) for name, volumes in _LISTS.findall(text)}
        if "unmounted" not in lists:
            return None
        return cls(lists["unmounted"], lists.get("unattached", ()), lists.get("failed to process", ()))

    @property
    def lacks_token(self) -> bool:
        """The token needs no storage, so when even that is missing, the kubelet has not reached the pod."""
        return any(_TOKEN.fullmatch(name) for name in self.unmounted)

    @property
    def some_are_mounted(self) -> bool:
        """Old kubelets list every volume as unattached, which shows those that did get mounted."""
        return bool(set(self.unattached) - set(self.unmounted))
