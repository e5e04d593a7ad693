"""Debian and Ubuntu: a file of our own in /etc/default/grub.d, which update-grub reads after the others."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Sequence

from ....._host.atomic_write import write_atomically
from ....._host.files import RootFiles
from ....._model.errors import NodecareError
from ....._model.run import Run
from ....._model.text import listed
from ..command_line import HUGEPAGE_KEYS, Word, displaced, replaced, split, texts
from .entries import GRUB, GRUB_CONFIG, next_boot_line
from .loaders import WRITE_SECONDS, BootLoader

_FOLDER = "etc/default/grub.d"
_NAME = "zz-nodecare.cfg"  # Providers' files have names such as hetzner.cfg, which sort after every number.
_OVERWRITES = re.compile(r"^\s*(?:export +)?GRUB_CMDLINE_LINUX_DEFAULT=(?!.*\$\{?GRUB_CMDLINE_LINUX_DEFAULT)", re.M)
# Recovery entries do not get GRUB_CMDLINE_LINUX_DEFAULT, so they still boot after too large a count.
_TEMPLATE = """\
# Written by nodecare.core.node_kernel_arguments. After changing or removing this file, run update-grub.
nodecare_arguments='{arguments}'
# Earlier values of these keys are dropped, since the kernel keeps the first count that it reads.
nodecare_keys='{keys}'
nodecare_others() {{
    printf ' %s \\n' "$1" | sed -E -e ':a' -e "s# ($nodecare_keys)(=[^ ]*)? # #" -e 'ta' -e 's/^ +| +$//g'
}}
GRUB_CMDLINE_LINUX="$(nodecare_others "${{GRUB_CMDLINE_LINUX-}}")"
GRUB_CMDLINE_LINUX_DEFAULT="$(nodecare_others "${{GRUB_CMDLINE_LINUX_DEFAULT-}}") $nodecare_arguments"
"""


class GrubDropIn(BootLoader):
    tool = GRUB

    def __init__(self, files: RootFiles) -> None:
        super().__init__(files)
        self._path = files.locate(f"{_FOLDER}/{_NAME}")
        self._text = files.read(f"{_FOLDER}/{_NAME}")
        found = re.search(r"^nodecare_arguments='(.*)'$", self._text or "", re.MULTILINE)
        self._own = split(found[1]) if found else []

    def read(self) -> list[Word]:
        line = next_boot_line(self.files)
        if line is None:
            raise NodecareError(f"Cannot read a Linux entry in /{GRUB_CONFIG}. Run as root (become: true).")
        return split(line)

    def vet(self, run: Run, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self.require_plain([*self._own, *wanted])
        names = [name for name in self.files.names_in(_FOLDER) if name.endswith(".cfg") and name != _NAME]
        for name in names:
            if name > _NAME and _OVERWRITES.search(self._code(f"{_FOLDER}/{name}")):
                raise NodecareError(
                    f"/{_FOLDER}/{name} is read after {_NAME} and overwrites GRUB_CMDLINE_LINUX_DEFAULT, so the "
                    "arguments would be lost. Make it append to that variable, or give it an earlier name."
                )
        theirs = [word.text for word in displaced(before, wanted) if word.is_about_hugepages and word not in self._own]
        paths = ["etc/default/grub", *(f"{_FOLDER}/{name}" for name in names)]
        holders = [f"/{path}" for path in paths if set(theirs) & set(re.split(r"""[\s"']+""", self._code(path)))]
        # Words that are wanted anyway are only put in order, and nobody's count loses.
        if holders and not set(theirs) <= set(texts(wanted)):
            run.refuse(
                "count-overridden",
                f"{listed(holders)} sets {' '.join(theirs)}, and the kernel keeps the first count that it reads. "
                f"Remove it there, or have {_NAME} drop it from the line.",
            )

    def write(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        own = replaced(self._own, wanted)
        keys = [word.key for word in own if not word.repeatable]
        keys += HUGEPAGE_KEYS if any(word.is_about_hugepages for word in own) else ()
        pattern = "|".join(key.replace("_", "[-_]").replace(".", "[./]") for key in dict.fromkeys(keys))
        self._save(_TEMPLATE.format(arguments=" ".join(texts(own)), keys=pattern))

    def undo(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self._save(None if self._text is None else f"{self._text}\n")

    def _save(self, text: str | None) -> None:
        try:
            if text is None:
                with contextlib.suppress(FileNotFoundError):
                    os.unlink(self._path)
            else:
                write_atomically(self._path, text.encode())
        except OSError as error:
            raise NodecareError(f"Cannot write /{_FOLDER}: {error.strerror}. Run as root (become: true).") from None
        self.programs.run(self.tool, timeout=WRITE_SECONDS)

    def _code(self, path: str) -> str:
        return re.sub(r"(?m)^\s*#.*$", "", self.files.read(path) or "")
