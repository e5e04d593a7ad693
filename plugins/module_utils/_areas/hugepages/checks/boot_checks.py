"""Checks of the boot entries of nodes that have no Machine Config Operator."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.kubelet_config.memory_manager import STATIC
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._model.data import Json
from ...._model.errors import Objection
from ...._model.findings import Finding, Remedy, Skipped, Subject
from ...._model.text import suggestion
from ..actions import Reboot
from ..model.capacity import amount_kb, as_capacity, reserved_kb
from ..model.command_line import Word, holds, hugepage_text, replaced, texts
from ..model.cpu_arguments import unusable_cpu_lists
from ..model.desired import NODE_VARIABLE, entries_by_node
from ..model.intent import Intent
from ..model.memory import TOO_LITTLE_MEMORY, shortage
from ..model.sizes import GIB, pages_text, total_kb
from ..model.sizing import Resized, unfit_workloads
from ..model.survey import Survey
from ..model.wanted_pages import wanted_words
from .findings import ARGUMENT_DRIFT, NODE_DRIFT
from .inputs import FLEET, has_our_cordon
from .remedies import replacement_note

_DESIRED = "node_kernel_arguments"


@check(ARGUMENT_DRIFT, needs=[FLEET])
def fleeting_pages(cluster: Cluster) -> Iterator[Finding]:
    """Where the inventory describes a node, its drift says this."""
    described, _unknown = entries_by_node(cluster.desired.get(_DESIRED) or [], cluster.nodes)
    for survey in cluster[FLEET].settled:
        booted, following = survey.booted, survey.next_boot
        if survey.has_operator or survey.node.name in described or not booted or not following or booted.layout.faults:
            continue
        if any(following.layout.pages.get(size, 0) < count for size, count in booted.layout.pages.items()):
            words = [word.text for word in booted.words if word.is_about_hugepages]
            # Another count is someone's decision. None at all is what a provider's GRUB drop-in leaves.
            lost = not following.names_hugepages and survey.facts.get("boot_tool")
            change = Reboot(words, as_capacity(booted.promised), []).change(survey.node.name)
            yield ARGUMENT_DRIFT.about(
                survey.node.subject,
                f"{survey.node.name} booted with {pages_text(booted.layout.pages)}, but its boot entry now gives "
                f"{pages_text(following.layout.pages)}, so its pages will not survive a reboot.",
                evidence=[
                    f"/proc/cmdline has {' '.join(words)}.",
                    f"The boot entry has {hugepage_text(following.words)}.",
                ],
                remedy=Remedy(
                    f"Put the arguments back, unless they were meant to go.{replacement_note(survey.node)}", (change,)
                )
                if lost
                else Remedy("If that is not intended, restore them with node_kernel_arguments."),
                severity=None if lost else "info",
            )


@check(NODE_DRIFT, needs=[FLEET, PODS_BY_NODE])
def node_drift(cluster: Cluster) -> Iterator[Finding | Skipped]:
    entries, unknown = entries_by_node(cluster.desired.get(_DESIRED) or [], cluster.nodes)
    for name in unknown:
        yield NODE_DRIFT.about(
            Subject("Node", name),
            f"No Node matches {name}.{suggestion(name, (node.name for node in cluster.nodes))}",
            evidence=[f"{NODE_VARIABLE} describes it."],
            remedy=Remedy("Give the Node's own name or labels, or remove it from the entry."),
        )
    groups: dict[int, list[Survey]] = {}
    for survey in (survey for survey in cluster[FLEET].settled if survey.node.name in entries):
        if survey.has_operator:
            yield NODE_DRIFT.about(
                survey.node.subject,
                f"The Machine Config Operator manages {survey.node.name}, so its boot entry is left alone.",
                evidence=[f"{NODE_VARIABLE} describes it."],
                remedy=Remedy("Describe its pool in nodecare_pool_kernel_arguments or nodecare_performance_profiles."),
            )
        else:
            groups.setdefault(id(entries[survey.node.name]), []).append(survey)
    for surveys in groups.values():
        entry = entries[surveys[0].node.name]
        plans = {
            one: wanted_words(entry.get("arguments"), entry.get("hugepages"), one.kernel.processor.sizes)
            for one in surveys
        }
        # The group is judged as a whole, so that no node is changed to a layout that a later one cannot have.
        objections = list(dict(_objections(cluster, plans)).items())
        for survey, wanted in plans.items():
            if survey.booted:
                yield from _drift(survey, survey.booted, wanted, entry, objections)
            else:
                yield Skipped(
                    "Its command line was not read, so it was not compared with the inventory.", survey.node.subject
                )


def _after(survey: Survey, wanted: Sequence[Word]) -> Intent:
    line = survey.next_boot or survey.booted
    numa_nodes = [entry["node"] for entry in survey.numa] or None
    return Intent(replaced(line.words if line else [], wanted), survey.kernel, numa_nodes=numa_nodes)


def _objections(cluster: Cluster, plans: dict[Survey, list[Word]]) -> Iterator[Objection]:
    resized = []
    for survey, wanted in plans.items():
        node, after = survey.node, _after(survey, wanted)
        pages = after.layout.pages if any(word.is_about_hugepages for word in wanted) else survey.advertised
        counts = {size: pages.get(size, 0) for size in {*pages, *survey.advertised}}
        resized.append(Resized(node, counts, counts))
        memory = survey.facts.get("memory_kb") or amount_kb(node, "capacity", "memory")
        if memory and (fault := shortage(memory, total_kb(pages), reserved_kb(node) and reserved_kb(node) + GIB // 2)):
            yield Objection(TOO_LITTLE_MEMORY, f"{node.name} might not finish booting: {fault}.")
        for note in (note for note in after.layout.faults if note.argument in texts(wanted)):
            yield Objection(
                "argument-ignored", f"{node.name} would not take {note.argument} as written: {note.reason}."
            )
        new = [word for word in wanted if not survey.booted or word not in survey.booted.words]
        yield from unusable_cpu_lists(new, [cpu for entry in survey.numa for cpu in entry.get("cpus") or ()], node.name)
    yield from unfit_workloads("this group of nodes", resized, cluster.optional(PODS_BY_NODE) or {})


def _drift(
    survey: Survey, booted: Intent, wanted: Sequence[Word], entry: Json, objections: Sequence[tuple[str, str]]
) -> Iterator[Finding]:
    node, following, after = survey.node, survey.next_boot, _after(survey, wanted)
    running = holds(booted.words, wanted)
    if running and (following is None or holds(following.words, wanted)) and not has_our_cordon(node):
        return
    given = entry.get("override") or []
    override = [str(one).strip() for one in (given if isinstance(given, list) else str(given).split(","))]
    standing = [refusal for refusal, _why in objections if refusal not in override and not running]
    static = survey.memory_manager_policy == STATIC or None
    change = Reboot(texts(wanted), as_capacity(after.promised), [], static, override or None).change(node.name)
    steps = "Finish the change. No reboot is needed." if running else "Drain it, change its boot entry, and reboot it."
    if static:
        steps += " Its memory manager's state file will be removed at each boot."
    remedy = Remedy(steps + replacement_note(node), (change,))
    if standing:
        remedy = Remedy(f"Correct the entry. To go ahead anyway, add {', '.join(standing)} to its override.")
    elif "boot_tool" in survey.facts and not survey.facts["boot_tool"]:
        remedy = Remedy("It has no rpm-ostree, bootc, grubby or update-grub. Set the arguments in its image.")
    keys = {word.key for word in wanted}
    lines = {"/proc/cmdline": booted, "Its boot entry": following}
    yield NODE_DRIFT.about(
        node.subject,
        f"{node.name} {'is not yet' if running else 'does not boot'} as the inventory describes it.",
        evidence=[
            f"{NODE_VARIABLE} asks for {' '.join(texts(wanted))}.",
            *(
                f"{source} has "
                f"{' '.join(w.text for w in line.words if w.key in keys or w.is_about_hugepages) or 'none of that'}."
                for source, line in lines.items()
                if line
            ),
            *(["It is still cordoned by an earlier run."] if has_our_cordon(node) else []),
            *(f"This is refused ({refusal}): {why}" for refusal, why in objections if refusal in standing),
        ],
        remedy=remedy,
    )
