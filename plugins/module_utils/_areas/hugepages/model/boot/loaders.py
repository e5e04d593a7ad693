"""The tools that change a node's boot entry. Each removes what the wanted words replace, and adds them in order."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from ....._host.files import RootFiles
from ....._host.programs import Programs
from ....._model.data import Json, dig
from ....._model.errors import NodecareError
from ....._model.run import Run
from ....._model.text import listed
from ..command_line import Word, displaced, holds, replaced, split, texts
from .entries import BOOTC, GRUBBY, RPM_OSTREE, expanded, next_boot_line, source_options
from .guards import refuse_booting_staged_update, refuse_losing_image_arguments

WRITE_SECONDS = 600
_FIRST_BOOTC_WITH_SOURCES = (1, 15, 2)
_PLAIN = re.compile(r"[\w.,:=/@%+-]+", re.ASCII)


class BootLoader(ABC):
    tool: str

    def __init__(self, files: RootFiles) -> None:
        self.files, self.programs = files, Programs(files)

    @abstractmethod
    def read(self) -> list[Word]:
        """The entry that boots next."""

    @abstractmethod
    def vet(self, run: Run, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        """Stops what this tool cannot write, or what it would not keep."""

    @abstractmethod
    def write(self, before: Sequence[Word], wanted: Sequence[Word]) -> None: ...

    @abstractmethod
    def undo(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        """Takes back `write`, or raises an error that says how to."""

    def vet_reboot(self, run: Run) -> None:
        """Only image-based systems stage anything."""
        return

    def require_plain(self, wanted: Sequence[Word]) -> None:
        """GRUB reads the entry as a script, and grubby puts each word into a sed expression."""
        if odd := [word.text for word in wanted if not _PLAIN.fullmatch(word.text)]:
            raise NodecareError(
                f"{self.tool} would not keep {odd[0]} as it is written. Leave out quotes, spaces and shell characters, "
                "or add this argument by hand."
            )


class RpmOstree(BootLoader):
    tool = RPM_OSTREE

    def read(self) -> list[Word]:
        return split(self.programs.run(self.tool, "kargs"))

    def vet(self, run: Run, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        refuse_losing_image_arguments(run, self.files, before, replaced(before, wanted))

    def vet_reboot(self, run: Run) -> None:
        refuse_booting_staged_update(run, self.programs)

    def write(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        # One call is one transaction. --append-if-missing does not help: it looks only at the key.
        edits = [f"--delete={word.text}" for word in displaced(before, wanted)]
        edits += [f"--append={word.text}" for word in wanted]
        self.programs.run(self.tool, "kargs", *edits, timeout=WRITE_SECONDS)

    def undo(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        # The pending deployment may hold arguments from before this run too.
        raise NodecareError(
            "Correct them with rpm-ostree kargs --editor, or discard them with rpm-ostree cleanup --pending."
        )


class Grubby(BootLoader):
    """Every entry is changed, since only then do the arguments reach the kernels that are installed later."""

    tool = GRUBBY

    def read(self) -> list[Word]:
        fields = dict(re.findall(r'^(args|root)="?(.*?)"?$', self.programs.run(self.tool, "--info=DEFAULT"), re.M))
        if "args" not in fields:
            raise NodecareError("grubby shows no default boot entry. Run as root, and see: grubby --info=ALL")
        root = f"root={fields['root']} " if fields.get("root") else ""
        return split(expanded(self.files, root + fields["args"]))

    def vet(self, run: Run, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self.require_plain(wanted)
        if (self.files.read("proc/sys/kernel/osrelease") or "").strip().endswith("s390x"):
            run.refuse(
                "boot-tool-unfit",
                "On IBM Z a changed boot entry counts only after zipl has run, which nodecare does not do. "
                "Change the arguments with grubby and zipl yourself.",
            )

    def write(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self._replace(displaced(before, wanted), self._same_keys(replaced(before, wanted), wanted))

    def undo(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self._replace(wanted, self._same_keys(before, [*wanted, *displaced(before, wanted)]))

    @staticmethod
    def _same_keys(entry: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        """grubby drops every value of a key that it adds, so those that are to stay, as of console, are added too."""
        keys = {word.key for word in words}
        return [word for word in entry if word.key in keys]

    def _replace(self, old: Sequence[Word], new: Sequence[Word]) -> None:
        keys = dict.fromkeys(word.text.partition("=")[0] for word in old)
        options = {"--remove-args": " ".join(keys), "--args": " ".join(texts(new))}
        edits = [f"{option}={value}" for option, value in options.items() if value]
        self.programs.run(self.tool, "--update-kernel=ALL", *edits, timeout=WRITE_SECONDS)


class Bootc(BootLoader):
    """Without rpm-ostree. bootc replaces one source's arguments at a time, and cannot remove any other."""

    tool = BOOTC
    _SOURCE = "nodecare"

    def __init__(self, files: RootFiles) -> None:
        super().__init__(files)
        self._own = split(source_options(files, self._SOURCE))

    def read(self) -> list[Word]:
        line = next_boot_line(self.files)
        if line is None:
            raise NodecareError("Cannot read the next boot entry in /boot/loader. Run as root (become: true).")
        return split(line)

    def vet(self, run: Run, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self.require_plain(wanted)
        if why := self._why_it_cannot_write():
            run.refuse("boot-tool-unfit", f"{why}. Put the arguments in the image's /usr/lib/bootc/kargs.d instead.")
        others = [word for word in before if word not in self._own]
        if holds(list(dict.fromkeys([*others, *replaced(self._own, wanted)])), wanted):
            return
        if theirs := texts(displaced(others, wanted)):
            raise NodecareError(
                f"The boot entry has {listed(theirs)} from the image or the installer, and bootc cannot remove that. "
                "Change it in the image's /usr/lib/bootc/kargs.d, or install rpm-ostree."
            )
        raise NodecareError(
            "bootc keeps only the first of two equal arguments, so a page size would lose its count. "
            "Give the two sizes different counts, or install rpm-ostree."
        )

    def _why_it_cannot_write(self) -> str | None:
        version = tuple(map(int, re.findall(r"\d+", self.programs.run(self.tool, "--version"))[:3]))
        if version < _FIRST_BOOTC_WITH_SOURCES:
            return f"bootc {'.'.join(map(str, version))} cannot set a machine's own arguments, which needs 1.15.2"
        if dig(self._status(), "booted", "composefs") and not dig(self._status(), "booted", "ostree"):
            return "bootc sets a machine's own arguments only with ostree storage, and this one boots from composefs"
        return None

    def _status(self) -> Json | None:
        try:
            return dict(json.loads(self.programs.run(self.tool, "status", "--format=json"))["status"])
        except (NodecareError, ValueError, LookupError, TypeError):
            return None

    def vet_reboot(self, run: Run) -> None:
        if (status := self._status()) is None:
            run.refuse("pending-deployment", "bootc status cannot be read, so an update may be staged. Fix that.")
            return
        booted, staged = (dig(status, which, "image", "imageDigest") for which in ("booted", "staged"))
        if staged and staged != booted:
            run.refuse(
                "pending-deployment",
                f"The node would boot into the image {staged}, which someone has staged. Have them finish that update.",
            )

    def write(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        # A word that bootc counts as ours would be removed with ours, even if the image had it first.
        others = [word for word in before if word not in self._own]
        self._set([word for word in replaced(self._own, wanted) if word not in others])

    def undo(self, before: Sequence[Word], wanted: Sequence[Word]) -> None:
        self._set(self._own)

    def _set(self, words: Sequence[Word]) -> None:
        options = [f"--source={self._SOURCE}", f"--options={' '.join(texts(words))}"]
        self.programs.run(self.tool, "loader-entries", "set-options-for-source", *options, timeout=WRITE_SECONDS)
