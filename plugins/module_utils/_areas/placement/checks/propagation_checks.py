"""Checks that a placement has reached each workload's template."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._kube.kinds import DAEMON_SET, DEPLOYMENT, POD
from ...._kube.objects import holds, subject_of
from ...._model.data import dig
from ...._model.errors import NotServed
from ...._model.findings import Finding, Remedy, Skipped, Subject
from ...._model.text import listed
from ..model import catalog
from ..model.installation import Installation
from ..model.kinds import (
    COMPUTE,
    HYPERCONVERGED,
    MIGRATION,
    NETWORK,
    OPERANDS,
    QUOTA,
    SIDES,
    STORAGE,
    SUBSCRIPTION,
    TEMPLATES,
)
from ..model.patches import operations
from ..model.trace import OPERAND, TEMPLATE, Component
from .findings import JSONPATCH, NOT_PROPAGATED, UNCLASSIFIED
from .inputs import COMPONENTS, INSTALLATION, PLANS
from .remedies import known_defect, upgrade_for

_OPERATORS = {
    COMPUTE: "virt-operator",
    STORAGE: "cdi-operator",
    NETWORK: "cluster-network-addons-operator",
    TEMPLATES: "ssp-operator",
    QUOTA: "aaq-operator",
    MIGRATION: "kubevirt-migration-operator",
}


@check(NOT_PROPAGATED, needs=[INSTALLATION, COMPONENTS, PLANS])
def not_propagated(cluster: Cluster) -> Iterator[Finding]:
    installation, components = cluster[INSTALLATION], cluster[COMPONENTS]
    for one in components:
        if not (one.broken and one.breaks_at(OPERAND, TEMPLATE)):
            continue
        evidence, remedy = one.evidence, _look_at_the_operator(installation, one)
        if defect := known_defect(installation, one):
            release = ".".join(map(str, installation.versions.operator or ())) or "not known"
            evidence.append(f"{defect.what}, a known defect. The installed release is {release}.")
            remedy = upgrade_for(defect, installation, cluster.optional(PLANS) or [])
        alike = [
            other for other in components if (other.rule.operand, other.follows) == (one.rule.operand, one.follows)
        ]
        if followed := [other.name for other in alike if not other.breaks_at(OPERAND, TEMPLATE)]:
            evidence.append(f"By the same route, it has reached {listed(followed, 4)}.")
        yield NOT_PROPAGATED.about(
            subject_of(one.workload.raw),
            f"The {one.follows} placement has not reached {one.name}: {one.broken.label} {one.broken.detail}.",
            evidence=[*evidence, *_about_the_operator(installation, one)],
            remedy=remedy,
            chart=one.chart,
        )


@check(JSONPATCH, needs=[COMPONENTS, INSTALLATION])
def jsonpatch_overrides(cluster: Cluster) -> Iterator[Finding]:
    patched = [one for one in cluster[COMPONENTS] if one.patched_by and one.rule.operand]
    if patched:
        ways = {f"{one.rule.operand.patch_annotation} has: {one.patched_by}" for one in patched if one.rule.operand}
        yield JSONPATCH.about(
            subject_of(cluster[INSTALLATION].hco or {}),
            f"A jsonpatch annotation gives {listed((one.name for one in patched), 4)} a placement unlike the CR's.",
            evidence=[*(f"The annotation {way}." for way in sorted(ways)), *patched[0].evidence],
            remedy=Remedy("Nothing, if that is intended. Otherwise remove that operation from the annotation."),
            chart=patched[0].chart,
        )


@check(UNCLASSIFIED, needs=[INSTALLATION, COMPONENTS])
def unclassified(cluster: Cluster) -> Iterator[Finding]:
    installation = cluster[INSTALLATION]
    names = [one.name for one in cluster[COMPONENTS] if one.follows == catalog.UNCLASSIFIED]
    if names and any(map(installation.asked, SIDES)):
        yield UNCLASSIFIED.about(
            Subject("Namespace", installation.namespace),
            f"It is not known what placement {listed(names, 4)} should follow.",
            evidence=[f"Not in the table of components: {listed(names, 40)}."],
            remedy=Remedy("Classify each under components in nodecare_placement."),
        )


@check(needs=[INSTALLATION, COMPONENTS])
def unread_links(cluster: Cluster) -> Iterator[Skipped]:
    """The trace goes on past a link that cannot be read, so that is reported here."""
    installation = cluster[INSTALLATION]
    needed = [one.rule.operand for one in cluster[COMPONENTS] if one.wanted]
    kinds = [
        HYPERCONVERGED,
        SUBSCRIPTION,
        DEPLOYMENT,
        DAEMON_SET,
        POD,
        *(one.kind for one in OPERANDS if one in needed),
    ]
    for kind in kinds:
        gap = installation.gaps.get(kind)
        if gap and not (kind is SUBSCRIPTION and isinstance(gap, NotServed)):
            yield Skipped.because(gap, f"Placement was traced without any {kind.kind}.")


def _look_at_the_operator(installation: Installation, component: Component) -> Remedy:
    operand = component.rule.operand
    if component.follows == catalog.SUBSCRIBED:
        namespace, operator = "openshift-operator-lifecycle-manager", "olm-operator"
    else:
        namespace = installation.namespace
        operator = _OPERATORS[operand] if operand and component.breaks_at(TEMPLATE) else "hco-operator"
    if operand and component.breaks_at(OPERAND) and operations(installation.hco, operand) is None:
        return Remedy(
            f"Correct the CR's annotation {operand.patch_annotation}: it is not a JSON patch, so the operand is not "
            "updated."
        )
    return Remedy(
        f"Find out why {operator} does not pass it on. It would revert a change made by hand.",
        command=shlex.join(["oc", "-n", namespace, "logs", f"deployment/{operator}"]),
    )


def _about_the_operator(installation: Installation, component: Component) -> Iterator[str]:
    hco = installation.hco or {}
    if component.follows not in SIDES:
        return
    if dig(hco, "status", "observedGeneration", default=float("inf")) < dig(hco, "metadata", "generation", default=0):
        yield "The HyperConverged operator has not yet read the CR's last change."
    elif holds(hco, "Progressing"):
        yield "The HyperConverged CR is Progressing. During an upgrade, the network operator's CR is not updated."
