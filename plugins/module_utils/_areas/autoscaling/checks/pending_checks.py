"""For pods that cannot be scheduled: why no group takes them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ...._domain.observation import Cluster, check
from ...._domain.pending.reasons import Answer, NodeOutOnPurpose, WhyPending
from ...._domain.pending.rules import PENDING, why_pending
from ...._domain.scheduling.constraints import belongs, label_obstacles, obstacles
from ...._kube.objects import condition, controller_of, full_name, is_terminating, namespace_of, parse_time, subject_of
from ...._kube.pods import is_daemon, node_name_of, why_unschedulable
from ...._kube.quantities import requested
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, duration, listed
from ..model.capacity import LABELS_KEY, describe_amount
from ..model.groups import Group
from ..model.health import provision_seconds, signs_of_failure, unready_nodes
from ..model.limits import limits_of
from ..model.log import Sign
from ..model.scale_ups import answer_for, is_growing, size_given
from ..model.templates import Template, annotated_labels, declared_labels, template_for
from .findings import PODS_PENDING
from .inputs import (
    ALL_SETTINGS,
    GROUPS,
    LOG,
    OWN_GROUPS,
    SETTINGS,
    STATUS,
    WORKLOAD,
    logged,
    spec_of,
)

_DEFAULT_PRIORITY_CUTOFF = -10
_MOST_REASONS = 8
_NOT_JUDGED = "Look at what is not judged here: pod affinity, topology spread, ports and volume zones."
_SCHEDULING_FIELDS = ("nodeSelector", "affinity", "tolerations", "priority", "containers", "initContainers")


@dataclass(frozen=True)
class _Option:
    group: Group
    template: Template | None
    room: Mapping[str, Decimal]  # Less what its DaemonSets' pods take.
    fault: str | None  # Why it cannot grow, where another finding says so too.
    full: bool

    @property
    def is_imagined(self) -> bool:
        """It has no node to copy."""
        return self.template is not None and self.template.sample is None


@dataclass(frozen=True)
class _NoScaleUp:
    severity: str
    why: str
    advice: str
    reasons: Sequence[str] = ()  # One for each group.
    confidence: str = "confirmed"


@check(
    PODS_PENDING,
    needs=[WORKLOAD, OWN_GROUPS, PENDING, LOG, ALL_SETTINGS, SETTINGS, GROUPS, STATUS],
)
def pods_pending(cluster: Cluster) -> Iterator[Finding]:
    alike: dict[str, list[Json]] = {}
    for pod in cluster[WORKLOAD]:
        if _wants_a_node(pod):
            shape = [
                namespace_of(pod),
                (controller_of(pod) or {}).get("name"),
                *map(pod["spec"].get, _SCHEDULING_FIELDS),
            ]
            alike.setdefault(json.dumps(shape, sort_keys=True), []).append(pod)
    options = _options(cluster) if alike else []
    for pods in alike.values():
        reasons = [(pod, why_pending(pod, cluster)) for pod in pods]
        left = [(pod, answer_for(cluster, why)) for pod, why in reasons if not _is_provided_for(cluster, why, options)]
        if not left:
            continue
        pod, answer = max(left, key=lambda entry: _is_refusal(entry[1]))
        if refusal := _why_no_scale_up(cluster, pod, options, answer):
            others = f" and {counted(len(left) - 1, 'pod')} like it" if len(left) > 1 else ""
            hidden = len(refusal.reasons) - _MOST_REASONS
            yield PODS_PENDING.about(
                subject_of(pod),
                f"No node will be added for {full_name(pod)}{others}: {refusal.why}.",
                evidence=[
                    *refusal.reasons[:_MOST_REASONS],
                    *([f"{hidden} more groups do not suit it."] if hidden > 0 else []),
                    f"The scheduler says: {why_unschedulable(pod)}",
                    *([f"The autoscaler says: {answer.message}"] if answer else []),
                    *logged(cluster, "", Sign.NO_OPTIONS),
                ],
                remedy=Remedy(refusal.advice),
                severity=refusal.severity,
                confidence=refusal.confidence,
            )


def _is_refusal(answer: Answer | None) -> bool:
    return answer is not None and not answer.adds_a_node


def _is_provided_for(cluster: Cluster, why: WhyPending, options: Sequence[_Option]) -> bool:
    """Its own node will be back, or the autoscaler is adding one and nothing shows that to have failed."""
    if isinstance(why.expected, NodeOutOnPurpose):
        return True
    answer = why.answer
    if answer is None or not answer.adds_a_node or answer.age > provision_seconds(cluster):
        return False
    return not any(signs_of_failure(cluster, one.group) for one in options if size_given(answer, one.group))


def _wants_a_node(pod: Json) -> bool:
    waits_for_preemption = dig(pod, "status", "nominatedNodeName")
    return bool(why_unschedulable(pod)) and not (is_terminating(pod) or waits_for_preemption or is_daemon(pod))


def _why_no_scale_up(
    cluster: Cluster, pod: Json, options: Sequence[_Option], answer: Answer | None
) -> _NoScaleUp | None:
    """None while a scale-up may be under way."""
    cutoff = spec_of(cluster).get("podPriorityThreshold", _DEFAULT_PRIORITY_CUTOFF)
    priority, scheduled = pod["spec"].get("priority") or 0, condition(pod, "PodScheduled")
    if priority < cutoff:
        why = f"its priority, {priority}, is below the autoscaler's cutoff of {cutoff}"
        return _NoScaleUp("warning", why, "Give it a higher PriorityClass, or lower pod_priority_threshold.")
    if "persistentvolumeclaim" in str(scheduled.get("message")).lower():
        return _NoScaleUp("info", "it waits for a volume, not for a node", "Look at its PersistentVolumeClaims.")
    needs = {name: requested(pod, name) for name in _resources_asked_for(pod)}
    misfits = {option.group: list(_misfits(pod, needs, option)) for option in options}
    suitable = [option for option in options if not misfits[option.group]]
    refused = _is_refusal(answer)
    if not refused and any(is_growing(cluster, option.group) for option in suitable):
        return None
    ordered = sorted(options, key=lambda one: len(misfits[one.group]))
    reasons = [_reason(pod, one, misfits[one.group], refused) for one in ordered]
    if able := [option for option in suitable if not (option.fault or option.full)]:
        if answer and refused:
            return _turned_down(pod, able, answer, reasons)
        waited = cluster.now - (parse_time(scheduled.get("lastTransitionTime")) or cluster.now)
        why = f"a group seems to suit it, yet it has waited {duration(waited)}"
        return _NoScaleUp("warning", why, _NOT_JUDGED, reasons) if waited > provision_seconds(cluster) else None
    if blocked := [option.group.name for option in suitable if option.fault]:
        why = f"{listed(blocked, 3)} might take it, but cannot grow"
        return _NoScaleUp("info", why, "Fix the finding that says why.", reasons)
    if suitable:
        return _NoScaleUp("warning", "every group that suits it is at its maximum", "Raise a group's maximum.", reasons)
    if _is_meant_for_fixed_nodes(cluster, pod, options):
        why = "it asks for nodes that are not autoscaled"
        return _NoScaleUp("info", why, "Free up resources on those nodes, or fix them.", reasons)
    advice = "Change its requests, selector or tolerations, or add a group that suits it."
    # For a group at zero, the autoscaler may still remember a former node, which we cannot see.
    confidence = "likely" if not refused and any(option.is_imagined for option in options) else "confirmed"
    return _NoScaleUp("warning", "a new node of no group would suit it", advice, reasons, confidence)


def _turned_down(pod: Json, able: Sequence[_Option], answer: Answer, reasons: Sequence[str]) -> _NoScaleUp:
    """Our model found a group for the pod and the autoscaler did not, so the model is wrong."""
    imagined = [option for option in able if option.is_imagined]
    if imagined and (short := re.findall(r"Insufficient ([\w./-]*\w)", answer.message)):
        names = listed((option.group.name for option in imagined), 3)
        resources = listed(dict.fromkeys(short))
        why = f"a new node of {names} would have too little {resources} left beside its DaemonSets' pods"
        return _NoScaleUp(
            "warning", why, "Lower its requests or theirs, or add a group of larger machines.", reasons, "likely"
        )
    # Of a MachineSet of OpenShift's, the autoscaler reads the labels in the template too.
    for option in imagined:
        labels = declared_labels(option.group)
        asked = json.dumps([pod["spec"].get("nodeSelector"), dig(pod, "spec", "affinity", "nodeAffinity")])
        unseen = [key for key in labels if json.dumps(key) in asked and key not in annotated_labels(option.group)]
        if unseen and "affinity/selector" in answer.message and not option.group.machine_api:
            pairs = ",".join(f"{key}={labels[key]}" for key in sorted(unseen))
            why = f"with {option.group.name} at zero, the autoscaler does not know that its nodes will have {pairs}"
            advice = f"Add {pairs} to the annotation {LABELS_KEY} of {option.group.title}."
            return _NoScaleUp("warning", why, advice, reasons, "likely")
    return _NoScaleUp("warning", "the autoscaler has rejected it", f"Act on its reason. {_NOT_JUDGED}", reasons)


def _options(cluster: Cluster) -> list[_Option]:
    groups = [group for group in cluster[OWN_GROUPS] if group.meant_to_scale]
    masters = (node.labels.get("kubernetes.io/arch") for node in cluster.nodes if node.is_control_plane)
    architecture, startup_taints = next(masters, None) or "amd64", spec_of(cluster).get("startupTaints") or []
    daemons: dict[str, list[Json]] = {}
    for pod in cluster[WORKLOAD]:
        if is_daemon(pod):
            daemons.setdefault(node_name_of(pod), []).append(pod)
    stopped, limits = _why_all_stopped(cluster), limits_of(cluster)
    options = []
    for group in groups:
        template = template_for(group, architecture, startup_taints)
        on_it = daemons.get(template.sample.name, []) if template and template.sample else []
        room = {
            name: amount - sum(requested(pod, name) for pod in on_it)
            for name, amount in (template.room if template else {}).items()
        }
        crossed = next((f"one more would cross the limit on {one.field}" for one in limits if one.blocks(group)), None)
        full = bool(group.bounds and 0 < group.bounds.most <= (group.replicas or 0))
        options.append(
            _Option(group, template, room, stopped or (None if full else _fault(cluster, group) or crossed), full)
        )
    return options


def _why_all_stopped(cluster: Cluster) -> str | None:
    if any(group.bounds is None for group in cluster[OWN_GROUPS]):
        return "a set's malformed bounds turn every group off"
    if cluster.optional(ALL_SETTINGS) is not None and cluster[SETTINGS] is None:
        return "there is no ClusterAutoscaler named default"
    return "too many nodes are not Ready" if unready_nodes(cluster) else None


def _fault(cluster: Cluster, group: Group) -> str | None:
    if group.bounds and group.replicas is not None and group.replicas + 1 < group.bounds.least:
        return "a scale-up that ends below its minimum is rejected"
    return group.why_hidden or ("its machines fail to become nodes" if signs_of_failure(cluster, group) else None)


def _misfits(pod: Json, needs: Mapping[str, Decimal], option: _Option) -> Iterator[str]:
    if option.template is None:
        return
    yield from obstacles(pod["spec"], option.template.node)
    for name, amount in needs.items():
        room = max(option.room.get(name, Decimal(0)), Decimal(0))
        if amount > room:
            has, asked = describe_amount(name, room), describe_amount(name, amount)
            yield f"has only {has} of {name}, where the pod asks for {asked}"


def _reason(pod: Json, option: _Option, misfits: Sequence[str], refused: bool) -> str:
    name = option.group.name
    if misfits:
        blind = option.is_imagined and option.template and any(label_obstacles(pod["spec"], option.template.node))
        note = " With no node to copy, only the labels that the set declares are known." if blind else ""
        return f"A new node of {name} {listed(misfits)}.{note}"
    if option.fault:
        return f"{name} cannot grow: {option.fault}."
    if option.full:
        return f"{name} is at its maximum."
    return f"{name} can grow, but the autoscaler rules it out." if refused else f"{name} would suit it, and can grow."


def _resources_asked_for(pod: Json) -> list[str]:
    containers = [*dig(pod, "spec", "containers", default=[]), *dig(pod, "spec", "initContainers", default=[])]
    return sorted({name for container in containers for name in dig(container, "resources", "requests", default={})})


def _is_meant_for_fixed_nodes(cluster: Cluster, pod: Json, options: Sequence[_Option]) -> bool:
    if not all(option.template and any(label_obstacles(pod["spec"], option.template.node)) for option in options):
        return False
    # A group at zero may lack only in its declared labels what the nodes of its sister groups have.
    if any(option.is_imagined for option in options) and not _is_pinned(pod):
        return False
    return any(belongs(pod["spec"], node) for node in cluster.nodes)


def _is_pinned(pod: Json) -> bool:
    keys = dig(pod, "spec", "nodeSelector", default={})
    return any(key == "kubernetes.io/hostname" or key.endswith(("/master", "/control-plane")) for key in keys)
