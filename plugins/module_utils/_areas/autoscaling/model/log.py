"""The lines of the autoscaler's log that show why it does nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import TextIO

from ...._domain.causes.catalogue import CAUSES
from ...._model.untrusted import shortened
from .status import group_key

_LONGEST_ENTRY = 4096
_LONGEST_QUOTE = 300
_MOST_KEPT = 20_000
_CHUNK = 2**20
_HEADER = re.compile(r"[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6}")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00")


class Sign(Enum):
    """Line numbers drift and there is no year, so only the message is matched."""

    SIZE_NOT_FOUND = CAUSES["size-not-found"]
    NIL_REPLICAS = CAUSES["nil-replicas"]
    BAD_BOUNDS = CAUSES["bad-bounds"]
    NO_ROOM = CAUSES["no-room"]
    AT_MAX = CAUSES["at-maximum"]
    BELOW_MIN = CAUSES["below-minimum"]
    LIMIT = CAUSES["cluster-limit"]
    FAILING = CAUSES["group-failing"]
    UNREADY = CAUSES["cluster-unready"]
    NO_TEMPLATE = CAUSES["no-template"]
    NO_ACCESS = CAUSES["no-cloud-access"]
    NO_RIGHTS = CAUSES["autoscaler-forbidden"]
    SHRINK_FAILED = CAUSES["scale-down-failed"]
    NO_OPTIONS = CAUSES["no-options"]
    KEPT = CAUSES["node-kept"]


@dataclass
class Log:
    # By sign, and the name of the group or node ("" where the line has none): how often, and the last entry.
    seen: dict[tuple[Sign, str], tuple[int, str]] = field(default_factory=dict)

    def add(self, sign: Sign, name: str, entry: str, times: int = 1) -> None:
        if (sign, name) in self.seen or len(self.seen) < _MOST_KEPT:
            self.seen[sign, name] = (self.seen.get((sign, name), (0, ""))[0] + times, entry)

    def quotes(self, name: str, *signs: Sign) -> list[str]:
        """Evidence for one group, from the lines that name it or name none."""
        keys = dict.fromkeys((sign, about) for sign in signs for about in (name, ""))
        return [self.quote(*key) for key in keys if key in self.seen]

    def quote(self, sign: Sign, name: str) -> str:
        count, entry = self.seen[sign, name]
        return f"The autoscaler's log has{f', {count:,} times' if count > 1 else ''}: {entry}"


def parse_log(text: TextIO) -> Log:
    log = Log()
    for raw in _entries(text):
        # Copying from a terminal or a web page brings colour codes and no-break spaces.
        entry = " ".join(_COLOUR.sub("", raw).split())
        for sign in Sign:
            if match := sign.value.regex.search(entry):
                name = group_key(match.groupdict().get("id") or "")[1]
                log.add(sign, name, shortened(entry, _LONGEST_QUOTE))
                break
    return log


def joined(logs: Iterable[Log]) -> Log:
    whole = Log()
    for log in logs:
        for (sign, name), (count, entry) in log.seen.items():
            whole.add(sign, name, entry, count)
    return whole


def _entries(text: TextIO) -> Iterator[str]:
    """A log that was pasted from a ticket may have its entries run together on one line."""
    rest = ""
    while chunk := text.readline(_CHUNK):
        line = rest + chunk
        starts = [0, *(header.start() for header in _HEADER.finditer(line))]
        for start, end in zip(starts, starts[1:]):
            if end > start:
                yield line[start:end][:_LONGEST_ENTRY]
        rest = line[starts[-1] :]
        if rest.endswith("\n") or len(rest) > _LONGEST_ENTRY:
            yield rest[:_LONGEST_ENTRY]
            rest = ""
    yield rest
