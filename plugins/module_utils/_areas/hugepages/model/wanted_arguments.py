"""What a user wants a MachineConfig's kernel arguments to be: a task's options, or an entry of the inventory."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ...._domain.scheduling.constraints import is_object_name
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from .arguments import as_entries, require_usable
from .command_line import COUNT, DEFAULT_SIZE, SIZE, split
from .sizes import require_count, require_size, size_text


@dataclass(frozen=True)
class Request:
    name: str
    role: str | None
    present: bool
    arguments: list[str] | None
    hugepages: Any

    def validate(self, sizes: Collection[int]) -> None:
        require_usable(self.arguments or [], sizes)
        if self.hugepages is not None and any(word.is_about_hugepages for word in split(self.arguments or [])):
            raise NodecareError("Both arguments and hugepages set hugepages. Give them in one of the two.")
        self.hugepage_groups(sizes)

    def hugepage_groups(self, sizes: Collection[int]) -> list[list[str]]:
        """The one order that every kernel reads alike: the default size, then each size directly before its count."""
        given = with_known_keys("hugepages", self.hugepages or {}, ("default_size", "pages"))
        if not isinstance(given.get("pages") or [], list):
            raise NodecareError("hugepages.pages must be a list, like [{size: 1G, count: 40}].")
        counts: dict[int, int] = {}
        for entry in given.get("pages") or []:
            page = with_known_keys("An entry of hugepages.pages", entry, ("size", "count"))
            size = require_size("size", page.get("size"), sizes)
            if size in counts:
                raise NodecareError(f"hugepages.pages has {size_text(size)} twice. Give each size once.")
            counts[size] = require_count("count", page.get("count"))
        groups = [pair(size, count) for size, count in counts.items()]
        if given.get("default_size") is None:
            return groups
        return [[f"{DEFAULT_SIZE}={size_text(require_size('default_size', given['default_size'], sizes))}"], *groups]


def pair(size: int, count: int) -> list[str]:
    return [f"{SIZE}={size_text(size)}", f"{COUNT}={count}"]


def read_request(options: Mapping[str, Any]) -> Request:
    role, state, arguments = options.get("pool"), options.get("state") or "present", options.get("arguments")
    if state not in ("present", "absent"):
        raise NodecareError(f"state is {state!r}. The choices are present and absent.")
    if not role and (state == "present" or not options.get("name")):
        raise NodecareError("pool is missing. Give the name of a MachineConfigPool.")
    name = str(options.get("name") or f"50-{role}-kernel-arguments")
    if not is_object_name(name):
        raise NodecareError(f"{name!r} cannot name a MachineConfig. Use lower-case letters, digits, - and dots.")
    if state == "absent":
        return Request(name, role and str(role), False, None, None)
    if arguments is None and options.get("hugepages") is None:
        raise NodecareError(f"Neither arguments nor hugepages is given for {name}. To remove it, set state to absent.")
    entries = None if arguments is None else as_entries("arguments", arguments)
    return Request(name, str(role), True, entries, options.get("hugepages"))
