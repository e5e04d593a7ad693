"""Checking the kernel arguments that a user gives."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from ...._model.errors import NodecareError
from ...._model.secrets import REDACTED
from .command_line import COUNT, DEFAULT_SIZE, END, SIZE, SYSCTL_COUNT, split
from .sizes import require_count, require_size
from .values import read_size

_PER_NODE = re.compile(r"[0-9]{1,4}:[0-9]{1,12}(,[0-9]{1,4}:[0-9]{1,12})*")


def as_entries(what: str, given: object) -> list[str]:
    """Ansible's own list type would cut a string at its commas, and so cut isolcpus=1,2 in two."""
    entries = [given] if isinstance(given, str) else given
    if not isinstance(entries, (list, tuple)) or not all(isinstance(entry, str) for entry in entries):
        raise NodecareError(f"{what} must be text or a list of strings, like [nosmt, iommu=pt].")
    return [entry.strip() for entry in entries]


def require_usable(entries: Sequence[str], sizes: Collection[int]) -> None:
    for entry in entries:
        if not entry.strip() or entry.count('"') % 2 or not entry.isprintable() or not entry.isascii():
            raise NodecareError(
                f"The argument {entry!r} is empty, or has an open quote, a line break or a character that is not "
                "ASCII. Give one argument in each entry, such as nosmt or iommu=pt."
            )
    for word in split(entries):
        if REDACTED in word.text:
            raise NodecareError(f"{word.text!r} comes from a result, in which its secret is masked. Give the real one.")
        if word.text == END or not word.key:
            raise NodecareError(f"{word.text!r} is not a kernel argument. Remove it, and any space around an = sign.")
        if word.key in (DEFAULT_SIZE, SIZE):
            size, trouble = read_size(word.value or "")
            if trouble or size not in sizes:
                require_size(word.key, word.value, sizes)
                raise NodecareError(f"The kernel does not read {word.text} as it is meant. Write it like 2M or 1G.")
        elif word.key == SYSCTL_COUNT or (word.key == COUNT and not _PER_NODE.fullmatch(word.value or "")):
            require_count(word.key, word.value)
