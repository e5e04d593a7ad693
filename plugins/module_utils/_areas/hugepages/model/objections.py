"""The reasons not to write kernel arguments that lie in what the nodes would boot with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.pools.configs import kernel_arguments
from ...._kube.objects import annotations_of, name_of
from ...._model.data import Json, dig
from ...._model.text import listed
from .capacity import allows_one_size_only, amount_kb, kernel_on, reserved_kb
from .command_line import for_the_kernel, hugepage_text, split
from .intent import placed_by_units
from .kernels import Kernel
from .layout import layout_of
from .memory import TOO_LITTLE_MEMORY, shortage
from .prediction import Line, PoolChange, Prediction
from .sizes import GIB, Pages, pages_text, size_text, total_kb

Objection = tuple[str, str]  # A refusal's id and reason.


def objections(prediction: Prediction) -> Iterator[Objection]:
    yield from _owner(prediction.request.name, prediction.current or {})
    for change in prediction.changes:
        for kernel in change.kernels:
            yield from _misread(prediction, change, kernel)
            yield from _overridden(prediction.request.name, change, kernel)
        yield from _outvoted(prediction, change)
        yield from _unfit_nodes(change)


def _owner(name: str, config: Json) -> Iterator[Objection]:
    owners = [f"{ref.get('kind')} {ref.get('name')}" for ref in dig(config, "metadata", "ownerReferences", default=[])]
    marks = [key for key in annotations_of(config) if key.endswith("/generated-by-controller-version")]
    tuning = name.startswith(("50-nto-", "50-performance-")) or any(
        text.startswith(("Tuned ", "Profile ", "PerformanceProfile ", "tuned.")) for text in owners + marks
    )
    if tuning:
        yield (
            "owned-by-operator",
            f"{name} belongs to the Node Tuning Operator, which would revert this change and so reboot the pool twice. "
            f"Change {listed(owners) or 'the Tuned or PerformanceProfile behind it'} instead.",
        )
    elif owners or marks:
        yield (
            "owned-by-operator",
            f"{name} is generated from {listed(owners) or 'the templates of the Machine Config Operator'}, so this "
            "change would be reverted. Use a MachineConfig of your own.",
        )


def _misread(prediction: Prediction, change: PoolChange, kernel: Kernel) -> Iterator[Objection]:
    for note in layout_of(split(prediction.wanted), kernel).faults[:1]:
        yield (
            "argument-ignored",
            f"The kernel of pool {change.pool.name} would not take {note.argument} as it is written: {note.reason}. "
            "Use the hugepages option, which writes a form that every kernel reads.",
        )


def _overridden(name: str, change: PoolChange, kernel: Kernel) -> Iterator[Objection]:
    """Ours must get what it asks for, and must not take that from a config that gets it now."""
    lost_already = set(_losses(change.configs_before, change.before, kernel))
    for (loser, wish), (outcome, winners) in _losses(change.configs_after, change.after, kernel).items():
        if loser == name or (loser, wish) not in lost_already:
            if winners:
                cause = f"because of {listed(winners)}: the kernel keeps the first value that it reads"
                advice = f"Change {listed(winners if loser == name else [loser])} instead."
            else:
                cause = "because this release's operator drops or reorders entries"
                advice = "Remove the config, and write it again once that has rolled out."
            yield (
                "count-overridden",
                f"In pool {change.pool.name}, {loser} asks for {wish} and would get {outcome}, {cause}. "
                f"The nodes would boot with {hugepage_text(change.after.words)}. {advice}",
            )


def _outvoted(prediction: Prediction, change: PoolChange) -> Iterator[Objection]:
    """Of any key but the hugepage ones and those that add up, the last value counts."""
    name, line = prediction.request.name, change.after
    last = {word.key: (word, source) for word, source in zip(for_the_kernel(line.words), line.sources)}
    for word in {word.key: word for word in split(prediction.wanted)}.values():
        winner, source = last.get(word.key, (word, name))
        if word.is_about_hugepages or word.repeatable or source == name or winner.value == word.value:
            continue
        advice = f"Change {source}, or give this config a name that sorts after it."
        if "cgroup" in word.key and source.endswith("-generated-kubelet"):
            advice = "Set spec.cgroupMode in nodes.config.openshift.io/cluster instead."
        elif source.endswith("-generated-kubelet"):
            advice = "Give this config a name that sorts after it, such as one that starts with 99-."
        yield (
            "argument-overridden",
            f"In pool {change.pool.name}, {word.text} would have no effect: {source} puts {winner.text} after it, "
            f"and the last value counts. {advice}",
        )


def _losses(configs: Sequence[Json], line: Line, kernel: Kernel) -> dict[tuple[str, str], tuple[str, list[str]]]:
    """By config and wish, what the merged line gives instead, and the configs that cause it."""
    together, losses = layout_of(line.words, kernel), {}
    involved = [source for word, source in zip(line.words, line.sources) if word.is_about_hugepages]

    def blame(loser: str, index: int | None) -> list[str]:
        winner = [line.sources[index]] if index is not None and line.sources[index] != loser else involved
        return [source for source in dict.fromkeys(winner) if source != loser]

    for config in configs:
        name, alone = name_of(config), layout_of(split(kernel_arguments(config)), kernel)
        for size in alone.set_by:
            asked, given = alone.pages.get(size, 0), together.pages.get(size, 0)
            if asked != given:
                losses[name, f"{asked} x {size_text(size)}"] = str(given), blame(name, together.set_by.get(size))
        if alone.default_set_by is not None and alone.default_size != together.default_size:
            wish = f"the default size {size_text(alone.default_size)}"
            losses[name, wish] = size_text(together.default_size), blame(name, together.default_set_by)
    return losses


def _unfit_nodes(change: PoolChange) -> Iterator[Objection]:
    before = {kernel: _pages(change.configs_before, change.before, kernel) for kernel in change.kernels}
    after = {kernel: _pages(change.configs_after, change.after, kernel) for kernel in change.kernels}
    nodes = [node for node in change.pool.nodes if before[kernel_on(node)] != after[kernel_on(node)]]
    for node in sorted(nodes, key=lambda node: amount_kb(node, "capacity", "memory")):
        pages, memory = after[kernel_on(node)], amount_kb(node, "capacity", "memory")
        needed = reserved_kb(node) and reserved_kb(node) + GIB // 2
        if memory and (fault := shortage(memory, total_kb(pages), needed)):
            yield (
                TOO_LITTLE_MEMORY,
                f"With {pages_text(pages)}, {node.name} in pool {change.pool.name} might not finish booting: {fault}. "
                "Ask for fewer pages, or give the larger nodes a pool of their own.",
            )
            break
    for node in nodes:
        if len(after[kernel_on(node)]) > 1 and allows_one_size_only(node):
            yield (
                "mixed-sizes",
                f"{node.name} would have {pages_text(after[kernel_on(node)])}, and before Kubernetes 1.19 a node with "
                "pages of two sizes cannot report its status. Use one size.",
            )
            break


def _pages(configs: Sequence[Json], line: Line, kernel: Kernel) -> Pages:
    pages = dict(layout_of(line.words, kernel).pages)
    for size, counts in placed_by_units(configs).items():
        pages[size] = pages.get(size, 0) + sum(counts.values())
    return {size: count for size, count in pages.items() if count}
