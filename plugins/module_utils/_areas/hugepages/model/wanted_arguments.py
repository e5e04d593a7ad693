"""What a user wants a MachineConfig's kernel arguments to be: a task's options, or an entry of the inventory."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...._domain.scheduling.constraints import is_object_name
from ...._model.errors import NodecareError
from .arguments import as_entries, require_usable
from .command_line import split
from .wanted_pages import read_pages, require_one_source


@dataclass(frozen=True)
class Request:
    name: str
    role: str | None
    present: bool
    arguments: list[str] | None
    hugepages: Any
    replaces: Sequence[str] = ()  # The configs that the same run removes afterwards.

    def validate(self, sizes: Collection[int]) -> None:
        require_usable(self.arguments or [], sizes)
        require_one_source("arguments", self.arguments or [], self.hugepages)
        self.hugepage_groups(sizes)

    @property
    def names_hugepages(self) -> bool:
        return self.hugepages is not None or any(word.is_about_hugepages for word in split(self.arguments or []))

    def hugepage_groups(self, sizes: Collection[int]) -> list[list[str]]:
        return read_pages(self.hugepages, sizes).groups()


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
    return Request(name, str(role), True, entries, options.get("hugepages"), tuple(options.get("replaces") or ()))
