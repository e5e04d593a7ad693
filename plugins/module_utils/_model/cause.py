"""One entry of the catalogue of causes: how to tell it, what it means, and what to do."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from .data import Json

ANY_DISTRIBUTION = "default"
_AS_THEY_ARE = ("passing", "vague", "detail", "leads_to", "of_the_kubelet", "source", "versions")


class Topic(Enum):
    """Who says it, and about what."""

    STARTUP = "a kubelet or runtime that cannot start"
    NODE = "a node in trouble"
    KERNEL = "a kernel or hardware fault"
    SANDBOX = "a pod with no sandbox or container"
    VOLUME = "a pod with no volume"
    PULL = "an image that the node cannot pull"
    ADMISSION = "a pod that the kubelet refuses"
    SCHEDULER = "a pod with no node"
    DRAIN = "a drain that cannot end"
    DAEMON = "a node or pool that the Machine Config Operator has degraded"
    MACHINE = "a Machine that does not become a Node"
    AUTOSCALER = "an autoscaler that does not scale"
    MIGRATION = "a VM that cannot move"
    SLOW_START = "a sign that the startup area counts in a kubelet's log"
    SITE = "whatever a team's own entry matches"


@dataclass(frozen=True)
class LocalAdvice:
    """What to do on one distribution, where that differs."""

    distribution: str
    advice: str | None
    confirm: str | None


@dataclass(frozen=True)
class Cause:
    id: str
    topic: Topic
    pattern: str  # Empty for a cause that shows in a state, and not in a message.
    meaning: str  # A clause that can follow a colon.
    advice: str
    confirm: str = ""  # A command, in which NODE, POD and NAMESPACE stand for names.
    passing: bool = False  # A healthy node or pod says it too, for a moment.
    vague: bool = False  # A symptom of many causes, so any other message outranks it.
    detail: str = ""  # A pattern whose group is the file, setting or name that this message is about.
    leads_to: str | None = None  # It follows from another fault, which is looked for there.
    of_the_kubelet: bool = False  # From a pod, the same words mean something else.
    source: str | None = None
    versions: str | None = None
    keywords: tuple[str, ...] = ()
    outranks: tuple[str, ...] = ()
    local: tuple[LocalAdvice, ...] = ()

    @classmethod
    def of(cls, entry: Json) -> Cause:
        """From an entry as docs/causes.md describes it."""
        advice, commands = _by_distribution(entry["advice"]), _by_distribution(entry.get("command"))
        others = [name for name in {**advice, **commands} if name != ANY_DISTRIBUTION]
        return cls(
            id=entry["id"],
            topic=Topic[entry.get("topic", "site").upper()],
            pattern="|".join(as_tuple(entry.get("pattern"))),
            meaning=entry["meaning"],
            advice=advice[ANY_DISTRIBUTION],
            confirm=commands.get(ANY_DISTRIBUTION, ""),
            keywords=as_tuple(entry.get("keywords")),
            outranks=as_tuple(entry.get("outranks")),
            local=tuple(LocalAdvice(name, advice.get(name), commands.get(name)) for name in others),
            **{key: entry[key] for key in _AS_THEY_ARE if key in entry},
        )

    @property
    def is_a_symptom(self) -> bool:
        return self.vague or self.leads_to is not None

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled on first use: a healthy cluster needs none of them."""
        return re.compile(self.pattern)

    def detail_in(self, text: str) -> str | None:
        found = re.search(self.detail, text) if self.detail else None
        return next(filter(None, found.groups())) if found else None

    def meaning_of(self, text: str) -> str:
        detail = self.detail_in(text)
        return f"{self.meaning} ({detail})" if detail else self.meaning

    def command(self, node: str | None = None, pod: str | None = None, namespace: str | None = None) -> str | None:
        """A name that is not known stays in capitals, for the reader to fill in."""
        names = {"NODE": node, "POD": pod, "NAMESPACE": namespace}

        def filled(found: re.Match[str]) -> str:
            # A name from pasted text must not pass for an option.
            return shlex.quote((names[found[0]] or found[0]).lstrip("-"))

        return re.sub(r"(?<![\w$-])(?:NODE|POD|NAMESPACE)(?![\w-])", filled, self.confirm) or None


def as_tuple(given: str | list[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _by_distribution(given: str | dict[str, str] | None) -> dict[str, str]:
    return {ANY_DISTRIBUTION: given} if isinstance(given, str) else given or {}
