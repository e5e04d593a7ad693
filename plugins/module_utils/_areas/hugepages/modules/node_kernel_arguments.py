"""The node_kernel_arguments module: repairing one node's boot entry through rpm-ostree."""

from __future__ import annotations

from collections.abc import Sequence

from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError
from ...._model.run import Run
from ..model.arguments import as_entries, require_usable
from ..model.boot_entry import refuse_booting_staged_update, refuse_losing_rendered_arguments
from ..model.command_line import Word, for_the_kernel, in_order, split, texts
from ..model.facts import read_meminfo, read_release
from ..model.kernels import Kernel, kernel_of
from ..model.layout import layout_of
from ..model.memory import TOO_LITTLE_MEMORY, shortage
from ..model.sizes import total_kb

_STAGING_SECONDS = 600
_NEEDED_TO_BOOT = ("root", "ostree", "boot", "BOOT_IMAGE")


def set_node_kernel_arguments(run: Run) -> None:
    files = RootFiles(run.params["root"])
    programs, kernel = Programs(files), kernel_of(read_release(files))
    entries = as_entries("arguments", run.params["arguments"])
    require_usable(entries, kernel.processor.sizes)
    wanted = split(entries)
    if not programs.find("rpm-ostree"):
        raise NodecareError("This node has no rpm-ostree. Set its kernel arguments with its own boot loader's tool.")
    before = split(programs.run("rpm-ostree", "kargs"))
    after, booted = before, files.read("proc/cmdline")
    if not _holds(before, wanted) or (booted is not None and not _holds(split(booted), wanted)):
        refuse_booting_staged_update(run, programs)
    if not _holds(before, wanted):
        removed = _displaced(before, wanted)
        after = [word for word in before if word not in removed] + wanted
        _vet(run, files, kernel, before, after)
        if not run.check_mode:
            # One call is one transaction. --append-if-missing is no use: it looks only at the key.
            edits = [f"--delete={word.text}" for word in removed] + [f"--append={word.text}" for word in wanted]
            programs.run("rpm-ostree", "kargs", *edits, timeout=_STAGING_SECONDS)
            after = split(programs.run("rpm-ostree", "kargs"))
        run.record("boot entry", {"arguments": texts(before)}, {"arguments": texts(after)})
    run.result["arguments"] = texts(after)
    run.result["reboot_required"] = run.changed if booted is None else not _holds(split(booted), wanted)
    if not _holds(after, wanted):
        raise NodecareError(
            f"rpm-ostree saved the arguments in another form or order: {' '.join(texts(after))}. Do not reboot yet: "
            "correct them with rpm-ostree kargs --editor, or discard them with rpm-ostree cleanup --pending."
        )


def _displaced(entry: Sequence[Word], wanted: Sequence[Word]) -> list[Word]:
    """The words that the wanted ones replace. Hugepage arguments depend on each other, so they go as a whole."""
    settings = {word.setting for word in wanted}
    keys = {word.key for word in wanted if not word.repeatable}
    hugepages = any(word.is_about_hugepages for word in wanted)
    return [
        word
        for word in entry
        if word.setting in settings or word.key in keys or (hugepages and word.is_about_hugepages)
    ]


def _holds(entry: Sequence[Word], wanted: Sequence[Word]) -> bool:
    own = _displaced(for_the_kernel(entry), wanted)
    settings = [word.setting for word in wanted]
    return (
        in_order(settings, (word.setting for word in own))
        and all(word.setting in settings for word in own)
        and sum(word.is_about_hugepages for word in own) == sum(word.is_about_hugepages for word in wanted)
    )


def _vet(run: Run, files: RootFiles, kernel: Kernel, before: Sequence[Word], after: Sequence[Word]) -> None:
    if len(for_the_kernel(after)) < len(after):
        raise NodecareError(
            "The boot entry holds --, and what is appended after it never reaches the kernel. Remove it."
        )
    kept = {word.setting for word in after}
    for word in before:
        if word.key in _NEEDED_TO_BOOT and word.setting not in kept:
            run.refuse("boot-argument", f"The node needs {word.text} to find its system. Leave {word.key} out.")
    refuse_losing_rendered_arguments(run, files, before, after)
    layout, memory = layout_of(after, kernel), read_meminfo(files).get("MemTotal")
    if (
        memory
        and layout.pages != layout_of(before, kernel).pages
        and (fault := shortage(memory, total_kb(layout.pages)))
    ):
        run.refuse(TOO_LITTLE_MEMORY, f"The node might not finish booting: {fault}. Ask for fewer pages.")
    for note in layout.faults:
        run.warn(f"The kernel will not take {note.argument} as it is written: {note.reason}.")
