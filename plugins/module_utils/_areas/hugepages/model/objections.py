"""The reasons not to write kernel arguments that lie in what the nodes would boot with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...._domain.pools.configs import kernel_arguments
from ...._kube.objects import annotations_of, name_of
from ...._model.data import Json, dig
from ...._model.errors import Objection
from ...._model.text import listed
from .capacity import allows_one_size_only, amount_kb, kernel_on, reserved_kb
from .command_line import Word, for_the_kernel, hugepage_text, split
from .kernels import EVERY_SIZE, Kernel
from .layout import layout_of
from .memory import TOO_LITTLE_MEMORY, shortage
from .pool_sizing import NumaMemory, cpu_objections, page_bounds, resized
from .prediction import Line, PoolChange, Prediction
from .profiles import Profile, arguments_config, offer
from .sizes import GIB, pages_text, size_text, total_kb
from .sizing import PodsByNode, unfit_workloads

Offers = Mapping[str, str]  # By generated config, the sentence that leads to its PerformanceProfile.


def objections(prediction: Prediction, generated: Mapping[str, Profile]) -> Iterator[Objection]:
    request = prediction.request
    words = split(
        [*(request.arguments or []), *(word for group in request.hugepage_groups(EVERY_SIZE) for word in group)]
    )
    offers = {name: offer(profile, words) for name, profile in generated.items()}
    yield from _owner(request.name, prediction.current or {}, offers)
    for change in prediction.changes:
        for kernel in change.kernels:
            yield from _misread(prediction, change, kernel)
            yield from overridden(request.name, change, kernel, offers)
        yield from outvoted(request.name, split(prediction.wanted), change, offers)
        yield from unfit_nodes(change, {})


def harm_to_nodes(prediction: Prediction, generated: Mapping[str, Profile], pods: PodsByNode) -> Iterator[Objection]:
    """A CPU list that a node lacks, or pages that leave its pods no room."""
    words = [word for word in split(prediction.wanted) if word not in split(prediction.stored)]
    for change in prediction.changes:
        yield from cpu_objections(change, words, generated.get(arguments_config(change.pool)))
        yield from unfit_workloads(f"pool {change.pool.name}", resized(change, {}), pods)


def _owner(name: str, config: Json, offers: Offers) -> Iterator[Objection]:
    owners = [f"{ref.get('kind')} {ref.get('name')}" for ref in dig(config, "metadata", "ownerReferences", default=[])]
    marks = [key for key in annotations_of(config) if key.endswith("/generated-by-controller-version")]
    tuning = name.startswith(("50-nto-", "50-performance-")) or any(
        text.startswith(("Tuned ", "Profile ", "PerformanceProfile ", "tuned.")) for text in owners + marks
    )
    if tuning:
        yield Objection(
            "owned-by-operator",
            f"{name} belongs to the Node Tuning Operator, which would revert this change and so reboot the pool twice. "
            + _change_instead([name], offers),
        )
    elif owners or marks:
        yield Objection(
            "owned-by-operator",
            f"{name} is generated from {listed(owners) or 'the templates of the Machine Config Operator'}, so this "
            "change would be reverted. Use a MachineConfig of your own.",
        )


def is_generated(config: Json) -> bool:
    return any(_owner(name_of(config), config, {}))


def _change_instead(names: Sequence[str], offers: Offers) -> str:
    """Never a generated config, whose change would only be refused in turn."""
    if offered := next((offers[name] for name in names if name in offers), None):
        return offered
    if any(name.startswith(("50-nto-", "50-performance-")) for name in names):
        return "Change the Tuned or PerformanceProfile behind it instead. See: oc get performanceprofiles,tuneds -A"
    return f"Change {listed(names)} instead."


def _misread(prediction: Prediction, change: PoolChange, kernel: Kernel) -> Iterator[Objection]:
    for note in layout_of(split(prediction.wanted), kernel).faults[:1]:
        yield Objection(
            "argument-ignored",
            f"The kernel of pool {change.pool.name} would not take {note.argument} as it is written: {note.reason}. "
            "Use the hugepages option, which writes a form that every kernel reads.",
        )


def overridden(name: str, change: PoolChange, kernel: Kernel, offers: Offers, source: str = "") -> Iterator[Objection]:
    """Ours must get what it asks for, and must not take that from a config that gets it now.

    `source` is what to call our config, where it is generated.
    """
    lost_already = set(_losses(change.configs_before, change.before, kernel))
    for (loser, wish), (outcome, winners) in _losses(change.configs_after, change.after, kernel).items():
        if loser == name or (loser, wish) not in lost_already:
            if winners:
                cause = f"because of {listed(winners)}: the kernel keeps the first value that it reads"
                rivals = winners if loser == name else [loser]
                advice = (
                    f"Remove that count from {listed(rivals)} first." if source else _change_instead(rivals, offers)
                )
            else:
                cause = "because this release's operator drops or reorders entries"
                advice = "Remove the config, and write it again once that has rolled out."
            yield Objection(
                "count-overridden",
                f"In pool {change.pool.name}, {source if source and loser == name else loser} asks for {wish} "
                f"and would get {outcome}, {cause}. "
                f"The nodes would boot with {hugepage_text(change.after.words)}. {advice}",
            )


def outvoted(
    name: str, words: Sequence[Word], change: PoolChange, offers: Offers, movable: bool = True
) -> Iterator[Objection]:
    """Of any key but the hugepage ones and those that add up, the last value counts."""
    line = change.after
    last = {word.key: (word, source) for word, source in zip(for_the_kernel(line.words), line.sources)}
    for word in {word.key: word for word in words}.values():
        winner, source = last.get(word.key, (word, name))
        if word.is_about_hugepages or word.repeatable or source == name or winner.value == word.value:
            continue
        advice = _change_instead([source], offers)
        if movable and not source.startswith("50-nto-"):
            advice = f"Change {source}, or give this config a name that sorts after it."
        if "cgroup" in word.key and source.endswith("-generated-kubelet"):
            advice = "Set spec.cgroupMode in nodes.config.openshift.io/cluster instead."
        elif source.endswith("-generated-kubelet"):
            advice = "Put it in a config whose name sorts after it, such as one that starts with 99-."
        yield Objection(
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


def unfit_nodes(change: PoolChange, numa: NumaMemory) -> Iterator[Objection]:
    after = {
        node: page_bounds(change.configs_after, change.after, kernel_on(node), len(numa.get(node.name, ())))[1]
        for node in (one.node for one in resized(change, numa) if one.most)
    }
    for node in sorted(after, key=lambda node: amount_kb(node, "capacity", "memory")):
        pages, memory = after[node], amount_kb(node, "capacity", "memory")
        needed = reserved_kb(node) and reserved_kb(node) + GIB // 2
        if memory and (fault := shortage(memory, total_kb(pages), needed)):
            yield Objection(
                TOO_LITTLE_MEMORY,
                f"With {pages_text(pages)}, {node.name} in pool {change.pool.name} might not finish booting: {fault}. "
                "Ask for fewer pages, or give the larger nodes a pool of their own.",
            )
            break
    for node, pages in after.items():
        if sum(map(bool, pages.values())) > 1 and allows_one_size_only(node):
            yield Objection(
                "mixed-sizes",
                f"{node.name} would have {pages_text(pages)}, and before Kubernetes 1.19 a node with "
                "pages of two sizes cannot report its status. Use one size.",
            )
            break
