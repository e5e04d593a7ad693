"""Checks of kernel arguments: those that a node booted with, and those that its configuration holds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._domain.pools.configs import MACHINE_CONFIG, MACHINE_CONFIGS, traced_arguments
from ...._domain.pools.phase import annotation, is_degraded
from ...._domain.pools.pools import POOLS
from ...._kube.objects import name_of
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import counted, listed
from ..model.command_line import hugepage_text, texts
from ..model.evidence import by_numa_node, chart
from ..model.intent import Intent
from ..model.layout import Note
from ..model.prediction import Line
from ..model.profiles import PROFILES, generating
from ..model.sizes import pages_text, size_choices, size_text
from ..model.survey import Survey
from .findings import ARGUMENT_DRIFT, ARGUMENT_IGNORED
from .inputs import FLEET
from .remedies import rebooting, remedy, replacement_note

_DAEMON_COMPLAINT = re.compile(r"missing expected kernel arguments:? ?\[?([^\]\n]{0,500})")
_REPAIR = "Repair its boot entry, then drain and reboot it."


@check(ARGUMENT_DRIFT, needs=[FLEET])
def drifted_arguments(cluster: Cluster) -> Iterator[Finding]:
    for survey in cluster[FLEET].settled:
        node, booted, configured = survey.node, survey.booted, survey.configured
        complaint = _DAEMON_COMPLAINT.search(annotation(node, "reason")) if is_degraded(node) else None
        if survey.drifted and booted and configured:
            yield _drift(cluster, survey, booted, configured)
        elif complaint:
            yield ARGUMENT_DRIFT.about(
                node.subject,
                f"The boot entry of {node.name} lacks {complaint[1] or 'arguments'}, which blocks its pool's updates.",
                evidence=[f"The Machine Config Operator's annotation reason says: {complaint[0].rstrip()}"],
                remedy=Remedy("Restore them with node_kernel_arguments. Forcing the operator's update does not."),
                severity="error",
            )
        elif booted and booted.layout.pages and survey.intent is booted and _is_known(survey):
            yield ARGUMENT_DRIFT.about(
                node.subject,
                f"{node.name} boots with {pages_text(booted.layout.pages)}, which no MachineConfig asks for.",
                evidence=[f"/proc/cmdline has {hugepage_text(booted.words)}.", "They would win over a later config's."],
                remedy=Remedy("If they are not meant to be there, remove them with rpm-ostree kargs --delete."),
                severity="info",
            )


def _is_known(survey: Survey) -> bool:
    return bool(survey.configuration and survey.configuration.rendered)


def _drift(cluster: Cluster, survey: Survey, booted: Intent, configured: Intent) -> Finding:
    source = survey.configuration.source if survey.configuration else ""
    differences, evidence = [], []
    if survey.pages_drifted:
        differences.append(f"gives {_outcome(booted, configured)} instead of {_outcome(configured, booted)}")
        evidence += [
            f"{source} has {hugepage_text(configured.words)}.",
            f"/proc/cmdline has {hugepage_text(booted.words)}.",
        ]
        evidence += [_sentence(note) for note in booted.layout.faults]
    if survey.lost_words:
        differences.append(f"lacks or overrides {listed(texts(survey.lost_words))}")
        keys = {word.key for word in survey.lost_words}
        instead = listed(word.text for word in booted.words if word.key in keys) or "none of that"
        evidence.append(f"{source} has {listed(texts(survey.lost_words))}, and /proc/cmdline has {instead}.")
    fleeting = any(
        booted.layout.pages.get(size, 0) < count <= survey.present(size)
        for size, count in configured.layout.pages.items()
    )
    change = rebooting(survey)
    fix = Remedy("Check that its configuration is right, then restore the arguments with node_kernel_arguments.")
    return ARGUMENT_DRIFT.about(
        survey.node.subject,
        f"The boot line of {survey.node.name} {listed(differences)}."
        + (" The pages that it has now will not survive a reboot." if fleeting else ""),
        evidence=evidence,
        remedy=remedy(cluster, survey, _REPAIR, [change]) if change else fix,
        severity="error" if survey.missing else None,
        confidence="confirmed" if _is_known(survey) else "likely",
        chart=chart(survey, configured.meant) if survey.pages_drifted else None,
    )


def _outcome(intent: Intent, other: Intent) -> str:
    """The first thing in which it differs from the other."""
    if intent.layout.pages != other.layout.pages:
        return pages_text(intent.layout.pages)
    if intent.layout.default_size != other.layout.default_size:
        return f"the default size {size_text(intent.layout.default_size)}"
    if intent.layout.sizes != other.layout.sizes:
        return f"a choice of {size_choices(intent.layout.sizes)}"
    return listed(map(by_numa_node, intent.layout.per_node.values())) or "an even spread"


def _sentence(note: Note) -> str:
    return f"The kernel does not take {note.argument} as it is written: {note.reason}."


@check(ARGUMENT_IGNORED, needs=[FLEET, PROFILES, POOLS, MACHINE_CONFIGS])
def ignored_arguments(cluster: Cluster) -> Iterator[Finding]:
    """A fault in a config is reported once, however many nodes and pools it reaches."""
    sharing: dict[object, list[Survey]] = {}
    for survey in cluster[FLEET].settled:
        if survey.configured and survey.configured.layout.faults:
            sharing.setdefault((id(survey.configuration), *survey.configured.layout.faults), []).append(survey)
        elif survey.booted and survey.booted.layout.faults and not survey.pages_drifted:
            sentences = [_sentence(note) for note in survey.booted.layout.faults]
            fix = Remedy("Correct its boot line: put each hugepagesz once, directly before its count.")
            if not survey.has_operator and (change := rebooting(survey)):
                fix = Remedy(_REPAIR + replacement_note(survey.node), (change,))
            yield ARGUMENT_IGNORED.about(
                survey.node.subject,
                f"The kernel of {survey.node.name} does not take {survey.booted.layout.faults[0].argument} as it is "
                f"written, and allocates {pages_text(survey.booted.layout.pages)}.",
                evidence=[f"/proc/cmdline has {hugepage_text(survey.booted.words)}.", *sentences],
                remedy=fix,
            )
    culprits: dict[Subject, tuple[dict[str, None], set[str]]] = {}
    for surveys in sharing.values():
        for subject, sentence in _traced_faults(cluster, surveys[0]):
            evidence, nodes = culprits.setdefault(subject, ({}, set()))
            evidence[sentence] = None
            nodes.update(survey.node.name for survey in surveys if cluster.in_scope(survey.node.name))
    generated = generating(cluster.optional(PROFILES) or (), cluster.optional(POOLS) or {})
    for subject, (evidence, nodes) in culprits.items():
        advice = "Have one config set the hugepages, with the hugepages option of pool_kernel_arguments."
        if profile := generated.get(subject.name):
            advice = (
                f"It comes from the PerformanceProfile {profile.name}. Set the pages only there, with "
                "performance_profile."
            )
        if nodes:
            yield ARGUMENT_IGNORED.about(
                subject,
                f"On {counted(len(nodes), 'node')}, the kernel does not take the hugepage arguments of {subject.kind} "
                f"{subject.name} as they are written.",
                evidence=[*evidence, f"That concerns {listed(sorted(nodes))}."],
                remedy=Remedy(advice),
            )


def _traced_faults(cluster: Cluster, survey: Survey) -> Iterator[tuple[Subject, str]]:
    intent, pool = survey.intent if survey.configured is None else survey.configured, survey.pool
    rendered = survey.configuration.rendered if survey.configuration else None
    entries = traced_arguments(pool, cluster[MACHINE_CONFIGS].values(), rendered) if pool and rendered else None
    fallback = (
        pool.subject if pool else Subject(MACHINE_CONFIG.kind, name_of(rendered)) if rendered else survey.node.subject
    )
    sources = Line.of(entries or []).sources
    merged = f"The merged line has {hugepage_text(intent.words)}, which gives {pages_text(intent.layout.pages)}."
    for note in intent.layout.faults:
        subject = Subject(MACHINE_CONFIG.kind, sources[note.index]) if sources else fallback
        yield subject, merged
        yield subject, _sentence(note)
        for size, index in intent.layout.set_by.items():
            if sources and sources[index] != subject.name:
                yield subject, f"The count of {size_text(size)} pages comes from {sources[index]}."
