"""Following a placement from the CR to each pod's node, to the first link that departs from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...._domain.scheduling.constraints import label_obstacles
from ...._kube.objects import name_of
from ...._kube.pods import node_name_of, why_unschedulable
from ...._model.charts import chain
from ...._model.data import Json, dig
from ...._model.text import counted, listed
from .catalog import SUBSCRIBED, UNCLASSIFIED, Rule, candidates, rule_for
from .installation import Installation
from .kinds import COMPUTE, HYPERCONVERGED, SIDES, SUBSCRIPTION
from .patches import patch_on_workload, patched_placement
from .terms import describe, lacking, lingering, placement_in, same
from .workloads import Workload

OPERAND, TEMPLATE, POD, NODE = "operand", "template", "pod", "node"


class Link(NamedTuple):
    step: str
    label: str
    detail: str  # A phrase that follows the label.
    state: str = "ok"


@dataclass(frozen=True, eq=False)
class Component:
    workload: Workload
    rule: Rule
    wanted: Json
    links: Sequence[Link]
    patched_by: str | None  # The jsonpatch operation that explains a difference.
    misplaced: Mapping[str, str]  # By pod name: what is wrong with its node.

    @property
    def name(self) -> str:
        return self.workload.name

    @property
    def follows(self) -> str:
        return self.rule.follows

    @property
    def broken(self) -> Link | None:
        return next((link for link in self.links if link.state == "broken"), None)

    def breaks_at(self, *steps: str) -> bool:
        return self.broken is not None and self.broken.step in steps

    @property
    def evidence(self) -> list[str]:
        return [f"{link.label} {link.detail}." for link in self.links]

    @property
    def chart(self) -> Json:
        return chain(f"The placement of {self.name}", (link[1:] for link in self.links))

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "kind": self.workload.kind,
            "class": self.follows,
            "broken_link": self.broken and self.broken.step,
            "reason": self.broken and f"{self.broken.label} {self.broken.detail}",
            "nodes": self.workload.node_names,
            "trace": [link._asdict() for link in self.links],
        }


def trace(
    installation: Installation, additions: Mapping[str, Rule], former: Mapping[str, Sequence[Json]] | None = None
) -> list[Component]:
    """`former` has, by class, placements that are being replaced: what only they hold must be gone."""
    components = []
    for workload in installation.workloads:
        rule = rule_for(workload.name, additions) or _by_owner(installation, workload)
        forms = [
            _follow(installation, workload, form, (former or {}).get(form.follows, ()))
            for form in candidates(rule, installation.versions)
        ]
        components.append(min(forms, key=lambda form: (form.breaks_at(OPERAND, TEMPLATE), not form.wanted)))
    return components


def _by_owner(installation: Installation, workload: Workload) -> Rule:
    """An operator that is newer than the table still shows that it came with the Subscription."""
    installed = dig(installation.subscription, "status", "installedCSV")
    owners = dig(workload.raw, "metadata", "ownerReferences", default=[])
    return Rule(SUBSCRIBED if installed and any(one.get("name") == installed for one in owners) else UNCLASSIFIED)


def _follow(installation: Installation, workload: Workload, rule: Rule, former: Sequence[Json]) -> Component:
    wanted, links, patched_by = placement_in(installation.asked(rule.follows), rule.ignores), [], None
    if rule.follows in SIDES or rule.follows == SUBSCRIBED:
        kind, source = (
            (SUBSCRIPTION, installation.subscription)
            if rule.follows == SUBSCRIBED
            else (HYPERCONVERGED, installation.hco)
        )
        asks = Link(
            "source",
            kind.kind,
            f"asks for {describe(wanted)}" + (f" as {rule.follows}" if rule.follows in SIDES else ""),
        )
        links.append(asks if source else Link("source", kind.kind, "was not read", "unknown"))
    operand = installation.operands.get(rule.operand) if rule.operand else None
    if rule.operand and operand:
        handed = placement_in(dig(operand, *rule.operand.paths[rule.follows], default={}), rule.ignores)
        patched, patch = patched_placement(installation.hco, rule.operand, rule.follows, wanted, handed)
        if patch and not same(patched, wanted):
            wanted, patched_by = placement_in(patched, rule.ignores), patch
        link = _compare(OPERAND, f"{operand['kind']} {name_of(operand)}", wanted, handed, former)
        if patched_by and link.state == "ok":
            link = link._replace(detail=f"has {describe(wanted)}, by a jsonpatch annotation")
        links.append(link)
    elif rule.operand:
        links.append(Link(OPERAND, rule.operand.kind.kind, "was not read", "unknown"))
    link = _compare(TEMPLATE, f"{workload.kind} {workload.name}", wanted, workload.template, former)
    if link.state == "broken" and rule.operand is COMPUTE and (patch := patch_on_workload(operand, workload.name)):
        wanted, patched_by = placement_in(workload.template), patch
        link = Link(TEMPLATE, link.label, f"has {describe(wanted)}, by a jsonpatch annotation")
    misplaced = dict(_misplaced(installation, workload, wanted))
    links += [link, _pods(workload, wanted, former, bool(misplaced)), _nodes(installation, workload, misplaced)]
    return Component(workload, rule, wanted, links, patched_by, misplaced)


def _compare(step: str, label: str, wanted: Json, present: Json, former: Sequence[Json]) -> Link:
    if missing := lacking(wanted, present):
        return Link(step, label, f"lacks {listed(missing, 4)}", "broken")
    if left := lingering(former, wanted, present):
        return Link(step, label, f"still has {listed(left, 4)}", "broken")
    return Link(step, label, "has it" if wanted else f"has {describe(placement_in(present))}")


def _pods(workload: Workload, wanted: Json, former: Sequence[Json], any_misplaced: bool) -> Link:
    if workload.pods is None:
        return Link(POD, "Its pods", "were not read", "unknown")
    for pod in workload.pods:
        # A DaemonSet's pod has its node chosen, and waits only for room.
        if (why := why_unschedulable(pod)) and not workload.is_daemon:
            return Link(POD, f"Pod {name_of(pod)}", f"cannot be scheduled: {why.rstrip('.')}", "broken")
    # The DaemonSet controller rewrites its pods' node affinity.
    expected = placement_in(wanted, ("affinity",) if workload.is_daemon else ())
    links = (_compare(POD, f"Pod {name_of(pod)}", expected, pod.get("spec") or {}, former) for pod in workload.pods)
    old = next((link for link in links if link.state == "broken"), None)
    if old and not (workload.observed and workload.updated and not lacking(wanted, workload.template)):
        return old
    if any_misplaced and not workload.updated:
        return Link(POD, "Its pods", "are not all of the present template", "broken")
    return Link(POD, "Its pods", f"number {len(workload.pods)}")


def _misplaced(installation: Installation, workload: Workload, wanted: Json) -> Iterator[tuple[str, str]]:
    for pod in workload.pods or ():
        if node := installation.node_named.get(node_name_of(pod)):
            reasons = dict.fromkeys((*label_obstacles(wanted, node), *label_obstacles(workload.template, node)))
            if reasons:
                yield name_of(pod), f"{node.name}, which {listed(reasons)}"


def _nodes(installation: Installation, workload: Workload, misplaced: Mapping[str, str]) -> Link:
    for name, where in misplaced.items():
        others = f" ({counted(len(misplaced) - 1, 'more pod')} too)" if len(misplaced) > 1 else ""
        return Link(NODE, f"Pod {name}", f"runs on {where}{others}", "broken")
    if not workload.node_names or not all(name in installation.node_named for name in workload.node_names):
        return Link(NODE, "Their nodes", "are not known", "unknown")
    return Link(NODE, "Their nodes", f"are {listed(workload.node_names, 4)}")
