"""Splitting a kernel command line as the kernel does, and comparing lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...._model.secrets import masked

DEFAULT_SIZE = "default_hugepagesz"
SIZE = "hugepagesz"
COUNT = "hugepages"
SYSCTL_COUNT = "sysctl.vm.nr_hugepages"
HUGEPAGE_KEYS = (DEFAULT_SIZE, SIZE, COUNT, SYSCTL_COUNT)
END = "--"

# A quote that is never closed runs to the end of the line.
_WORD = re.compile(r'(?:[^\s"]+|"[^"]*"?)+', re.ASCII)
# Of most keys only the last value counts. Each value of these adds to the others.
_REPEATABLE = re.compile(
    r"console|ip|nameserver|bond|bridge|vlan|team|ifname|memmap|pci|video|acpi_osi|cgroup_disable|cgroup_enable"
    r"|intel_iommu|amd_iommu|iommu|tsc|modprobe\.blacklist|systemd\.(mask|wants|setenv)|rd\..*"
)


@dataclass(frozen=True)
class Word:
    text: str
    key: str
    value: str | None

    @property
    def setting(self) -> tuple[str, str | None]:
        """What is the same however the word is quoted or hyphenated."""
        return self.key, self.value

    @property
    def is_about_hugepages(self) -> bool:
        return self.key in HUGEPAGE_KEYS

    @property
    def repeatable(self) -> bool:
        return bool(_REPEATABLE.fullmatch(self.key))


def split(line: str | Iterable[str]) -> list[Word]:
    """The words of a line, or of a list whose entries may each hold several."""
    entries = [line] if isinstance(line, str) else line
    return [_word(text) for entry in entries for text in _WORD.findall(entry)]


def masked_words(line: str | Iterable[str]) -> list[Word]:
    """For comparing a config with a node's facts, in which secrets are already masked."""
    return split(masked(word.text) for word in split(line))


def texts(words: Iterable[Word]) -> list[str]:
    return [word.text for word in words]


def hugepage_text(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words if word.is_about_hugepages) or "no hugepage argument"


def for_the_kernel(words: Sequence[Word]) -> Sequence[Word]:
    """What follows -- goes to init."""
    return next((words[:index] for index, word in enumerate(words) if word.text == END), words)


def in_order(wanted: Iterable[object], line: Iterable[object]) -> bool:
    rest = iter(line)
    return all(item in rest for item in wanted)


def without_effect(wanted: Sequence[Word], line: Sequence[Word]) -> list[Word]:
    """Those of `wanted` that the line lacks, or overrides with a later value. Hugepage arguments are left out."""
    present = {word.setting for word in for_the_kernel(line)}
    last = {word.key: word.value for word in for_the_kernel(line)}
    last_wanted = {word.key: word for word in wanted}
    return [
        word
        for word in for_the_kernel(wanted)
        if not word.is_about_hugepages
        and (
            word.setting not in present
            or (word is last_wanted[word.key] and not word.repeatable and last[word.key] != word.value)
        )
    ]


def displaced(entry: Sequence[Word], wanted: Sequence[Word]) -> list[Word]:
    """The words that the wanted ones replace. Hugepage arguments depend on each other, so they go as a whole."""
    settings = {word.setting for word in wanted}
    keys = {word.key for word in wanted if not word.repeatable}
    hugepages = any(word.is_about_hugepages for word in wanted)
    return [
        word
        for word in entry
        if word.setting in settings or word.key in keys or (hugepages and word.is_about_hugepages)
    ]


def replaced(entry: Sequence[Word], wanted: Sequence[Word]) -> list[Word]:
    removed = displaced(entry, wanted)
    return [*(word for word in entry if word not in removed), *wanted]


def holds(entry: Sequence[Word], wanted: Sequence[Word]) -> bool:
    own = displaced(for_the_kernel(entry), wanted)
    settings = [word.setting for word in wanted]
    return (
        in_order(settings, (word.setting for word in own))
        and all(word.setting in settings for word in own)
        and sum(word.is_about_hugepages for word in own) == sum(word.is_about_hugepages for word in wanted)
    )


def _word(text: str) -> Word:
    bare = text[1:].removesuffix('"') if text.startswith('"') else text
    key, sign, value = bare.partition("=")
    if value.startswith('"'):
        value = value[1:].removesuffix('"')
    key = key.replace("-", "_")
    return Word(text, key.replace("/", ".") if key.startswith("sysctl") else key, value if sign else None)
