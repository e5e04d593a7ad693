"""The node_kernel_arguments module: changing one node's boot entry, and reading it back."""

from __future__ import annotations

from collections.abc import Sequence

from ...._domain.kubelet_config.cpu_lists import parse_cpus
from ...._domain.kubelet_config.memory_manager import RESET_RULE, STATIC, MemoryManager
from ...._host.atomic_write import write_atomically
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError
from ...._model.run import Run
from ..model.boot.entries import CURRENT_CONFIG, RPM_OSTREE, boot_tool, replaced_by
from ..model.boot.grub_drop_in import GrubDropIn
from ..model.boot.guards import refuse_fighting_tuned, refuse_losing_rendered_arguments
from ..model.boot.loaders import Bootc, BootLoader, Grubby, RpmOstree
from ..model.command_line import Word, for_the_kernel, holds, replaced, split, texts
from ..model.cpu_arguments import unusable_cpu_lists
from ..model.facts import numa_node_numbers, read_meminfo, read_release
from ..model.kernels import kernel_of
from ..model.layout import Layout, layout_of
from ..model.memory import TOO_LITTLE_MEMORY, shortage
from ..model.sizes import total_kb
from ..model.wanted_pages import wanted_words

_NEEDED_TO_BOOT = ("root", "ostree", "boot", "BOOT_IMAGE", "composefs")


def set_node_kernel_arguments(run: Run) -> None:
    files = RootFiles(run.params["root"])
    sizes = kernel_of(read_release(files)).processor.sizes
    wanted, loader = wanted_words(run.params["arguments"], run.params["hugepages"], sizes), _boot_loader(files)
    before, booted = loader.read(), files.read("proc/cmdline")
    due, awaits_reboot = not holds(before, wanted), booted is not None and not holds(split(booted), wanted)
    after = replaced(before, wanted) if due else before
    run.result["boot_tool"] = loader.tool
    if due or awaits_reboot or run.params["reset_memory_manager"]:
        loader.vet_reboot(run)
    if due:
        _vet(run, loader, before, after)
        loader.vet(run, before, wanted)
        _vet_cpu_lists(run, loader, [word for word in wanted if word not in before])
    _prepare_memory_manager(run, files, split(booted) if booted else before, after, due or awaits_reboot)
    if due:
        after = after if run.check_mode else _write(run, loader, before, wanted)
        run.record("boot entry", {"arguments": texts(before)}, {"arguments": texts(after)})
        if owner := replaced_by(files):
            run.warn(
                f"This machine belongs to {owner}, and one that replaces it will not have the change. "
                "Put the arguments into its image or its bootstrap configuration too."
            )
    run.result.update(arguments=texts(after), hugepages=_layout(files, after).to_json())
    run.result["reboot_required"] = due if booted is None else awaits_reboot


def _boot_loader(files: RootFiles) -> BootLoader:
    tool = boot_tool(files) or (RPM_OSTREE if Programs(files).find(RPM_OSTREE) else None)
    for loader in (RpmOstree, Bootc, GrubDropIn, Grubby):
        if loader.tool == tool:
            return loader(files)
    raise NodecareError(
        "This node has no rpm-ostree, bootc, grubby or update-grub. Set its kernel arguments in its image, or with "
        "its own boot loader's tool."
    )


def _layout(files: RootFiles, words: Sequence[Word]) -> Layout:
    return layout_of(words, kernel_of(read_release(files)), numa_node_numbers(files) or None)


def _write(run: Run, loader: BootLoader, before: Sequence[Word], wanted: Sequence[Word]) -> list[Word]:
    """What the tool saved is judged like the prediction: update-grub also brings in the edits of others."""
    try:
        loader.write(before, wanted)
        after = loader.read()
        if not holds(after, wanted):
            raise NodecareError(
                f"{loader.tool} saved the arguments in another form or order: {' '.join(texts(after))}."
            )
        _vet(run, loader, before, after)
    except NodecareError as error:
        raise NodecareError(f"{error} {_take_back(run, loader, before, wanted)}") from None
    return after


def _take_back(run: Run, loader: BootLoader, before: Sequence[Word], wanted: Sequence[Word]) -> str:
    advice, undone = "Correct it first.", True
    try:
        loader.undo(before, wanted)
    except NodecareError as error:
        advice, undone = str(error), False
    left = loader.read()
    # grubby puts what it restores at the end.
    if left == before or (undone and sorted(texts(left)) == sorted(texts(before))):
        return "The boot entry is as it was."
    run.record("boot entry", {"arguments": texts(before)}, {"arguments": texts(left)})
    return f"Do not reboot yet: the boot entry is {' '.join(texts(left))}. {advice}"


def _vet(run: Run, loader: BootLoader, before: Sequence[Word], after: Sequence[Word]) -> None:
    files = loader.files
    if len(for_the_kernel(after)) < len(after):
        raise NodecareError(
            "The boot entry holds --, and what is appended after it never reaches the kernel. Remove it."
        )
    kept = {word.setting for word in after}
    for word in before:
        if word.key in _NEEDED_TO_BOOT and word.setting not in kept:
            run.refuse("boot-argument", f"The node needs {word.text} to find its system. Leave {word.key} out.")
    refuse_losing_rendered_arguments(run, files, before, after)
    if files.read(CURRENT_CONFIG) is None:
        refuse_fighting_tuned(run, files, before, after)
    layout, memory = _layout(files, after), read_meminfo(files).get("MemTotal")
    if memory and layout.pages != _layout(files, before).pages and (fault := shortage(memory, total_kb(layout.pages))):
        run.refuse(TOO_LITTLE_MEMORY, f"The node might not finish booting: {fault}. Ask for fewer pages.")
    for note in layout.faults:
        if note.argument not in {one.argument for one in _layout(files, before).faults}:
            run.refuse(
                "argument-ignored",
                f"The kernel would not take {note.argument} as it is written: {note.reason}. Correct the request.",
            )


def _vet_cpu_lists(run: Run, loader: BootLoader, words: Sequence[Word]) -> None:
    present = parse_cpus(loader.files.read("sys/devices/system/cpu/present"))
    for objection in unusable_cpu_lists(words, present, "this node"):
        run.refuse(*objection)


def _prepare_memory_manager(
    run: Run, files: RootFiles, running: Sequence[Word], after: Sequence[Word], changing: bool
) -> None:
    """A running kubelet writes its state file again, so it is removed at boot. OpenShift does that by itself."""
    manager = MemoryManager(files)
    rule = f"# Written by nodecare.core.node_kernel_arguments. It applies only at boot.\nr! {manager.path}"
    if manager.policy != STATIC or files.read(CURRENT_CONFIG) is not None or files.read(RESET_RULE) == rule:
        return
    old, new = _layout(files, running), _layout(files, after)
    if run.params["reset_memory_manager"]:
        try:
            if not run.check_mode:
                write_atomically(files.locate(RESET_RULE), f"{rule}\n".encode())
        except OSError as error:
            raise NodecareError(f"Cannot write /{RESET_RULE}: {error.strerror}. Run as root (become: true).") from None
        run.record(f"/{RESET_RULE}", {}, {"removed at boot": manager.path})
    elif changing and (old.pages, old.per_node) != (new.pages, new.per_node):
        run.refuse(
            "static-memory-manager",
            "The kubelet's memory manager has the Static policy, so it would not start after a boot with other pages. "
            f"Set reset_memory_manager, which has {manager.path} removed at each boot.",
        )
