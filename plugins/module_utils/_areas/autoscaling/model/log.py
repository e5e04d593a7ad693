"""The lines of the autoscaler's log that show why it does nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import TextIO

from .status import group_key

_LONGEST_ENTRY = 4096
_LONGEST_QUOTE = 300
_MOST_KEPT = 20_000
_CHUNK = 2**20
_HEADER = re.compile(r"[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6}")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00")
_ID = r"(?P<id>[-\w./]{1,400})"


class Sign(Enum):
    """Each value says what the line can mean."""

    SIZE_NOT_FOUND = "the set has no spec.replicas, or is at zero with nodes left"
    NIL_REPLICAS = "a set has no spec.replicas"
    BAD_BOUNDS = "some set has malformed min-size or max-size annotations, which turns every group off"
    NO_ROOM = "the set's bounds leave no room to scale"
    AT_MAX = "the set is at or above its maximum"
    BELOW_MIN = "a set is so far below its minimum that a scale-up was rejected"
    LIMIT = "a limit of the ClusterAutoscaler is reached"
    FAILING = "the set's machines fail to become nodes"
    UNREADY = "too many nodes are not Ready"
    NO_TEMPLATE = "the autoscaler cannot tell what a node of the set would be like"
    NO_OPTIONS = "no group can take the Pending pods"
    KEPT = "a pod keeps the node from being removed"


# Line numbers drift and there is no year, so only the message is matched.
_PATTERNS = (
    (Sign.SIZE_NOT_FOUND, rf"Error while checking node group size {_ID}: group size not found"),
    (Sign.NIL_REPLICAS, rf'Machine(?:Set|Deployment) "{_ID}" has nil spec\.replicas'),
    (Sign.NIL_REPLICAS, r"unable to find replicas"),
    (Sign.BAD_BOUNDS, r"error validating min/max annotations"),
    (Sign.NO_ROOM, rf"nodegroup {_ID} has no scaling capacity"),
    (Sign.AT_MAX, rf"Skipping node group {_ID} - max size reached"),
    (Sign.AT_MAX, r"size increase too large"),
    (Sign.BELOW_MIN, r"size decrease too large"),
    (Sign.LIMIT, r"; maximal limit exceeded for"),
    (Sign.LIMIT, r"Max total nodes in cluster reached"),
    (Sign.LIMIT, r"max node total count already reached"),
    (Sign.LIMIT, r"Capping size to max cluster total size"),
    (Sign.FAILING, rf"Node group {_ID} is not ready for scaleup"),
    (Sign.FAILING, rf"Scale-up timed out for node group {_ID}"),
    (Sign.FAILING, rf"Disabling scale-up for node group {_ID}"),
    (Sign.UNREADY, r"Cluster is not ready for autoscaling"),
    (Sign.NO_TEMPLATE, rf"No node info for: {_ID}"),
    (Sign.NO_TEMPLATE, rf"Unable to build proper template node for {_ID}"),
    (Sign.NO_OPTIONS, r"No expansion options"),
    (Sign.KEPT, rf"Node {_ID} cannot be removed: "),
)
_COMPILED = [(sign, re.compile(pattern)) for sign, pattern in _PATTERNS]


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
        for sign, pattern in _COMPILED:
            if match := pattern.search(entry):
                name = group_key(match.groupdict().get("id", ""))[1]
                log.add(sign, name, entry[:_LONGEST_QUOTE])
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
