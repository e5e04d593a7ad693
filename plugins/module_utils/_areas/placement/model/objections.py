"""What the product itself does not check before it takes a placement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...._domain.scheduling.constraints import belongs, fits, required_terms, why_none
from ...._kube.nodes import Node
from ...._kube.objects import full_name, is_finished
from ...._model.data import Json, dig, merged
from ...._model.errors import Objection
from ...._model.text import counted, listed
from .installation import Installation
from .kinds import WORKLOADS
from .terms import describe, placement_in
from .workloads import Workload

_HANDLER_TOLERATION = {"key": "CriticalAddonsOnly", "operator": "Exists"}


def linux_nodes(nodes: Iterable[Node]) -> list[Node]:
    return [node for node in nodes if node.labels.get("kubernetes.io/os", "linux") == "linux"]


def usable_nodes(spec: Json, nodes: Iterable[Node]) -> list[str]:
    return [node.name for node in linux_nodes(nodes) if not node.down and fits(spec, node)]


def relabelled(nodes: Iterable[Node], labels: Mapping[str, Mapping[str, str | None]]) -> list[Node]:
    """The nodes as they would be with these labels, by node name."""
    return [
        Node(merged(node.raw, {"metadata": {"labels": labels[node.name]}})) if node.name in labels else node
        for node in nodes
    ]


def running_vms(instances: Iterable[Json]) -> dict[str, list[str]]:
    by_node: dict[str, list[str]] = {}
    for instance in instances:
        node = dig(instance, "status", "nodeName")
        if node and not is_finished(instance):
            by_node.setdefault(node, []).append(full_name(instance))
    return by_node


def no_node_for(what: str, spec: Json, nodes: Sequence[Node]) -> Iterator[Objection]:
    if not usable_nodes(spec, nodes):
        reasons = " ".join(why_none(spec, linux_nodes(nodes))) or "The cluster has no Linux node."
        yield Objection(
            "no-node-matches",
            f"No schedulable node satisfies {what} ({describe(spec)}). {reasons} Label a node, or change the "
            "placement.",
        )


def objections_to_side(
    installation: Installation, side: str, placement: Json, vms: Mapping[str, list[str]] | None
) -> Iterator[Objection]:
    """`vms` is None where they cannot be read."""
    if placement:
        yield from no_node_for(f"the {side} placement", placement, installation.nodes)
    if side == WORKLOADS:
        kept = {node.name for node in installation.nodes if belongs(as_handler(placement), node)}
        yield from orphaning(sorted(handled_nodes(installation) - kept), vms)


def as_handler(placement: Json) -> Json:
    return {**placement, "tolerations": [*placement.get("tolerations", ()), _HANDLER_TOLERATION]}


def handled_nodes(installation: Installation) -> set[str]:
    """Where virt-handler runs, or is about to."""
    spec, handler = as_handler(installation.asked(WORKLOADS)), installation.handler
    return {*(handler.node_names if handler else ()), *(one.name for one in installation.nodes if belongs(spec, one))}


def orphaning(losing: Sequence[str], vms: Mapping[str, list[str]] | None) -> Iterator[Objection]:
    if losing and vms is None:
        yield Objection(
            "vms-unknown",
            f"This would take virt-handler away from {listed(losing)}, and the VMs there cannot be listed. "
            "Ask for permission to list virtualmachineinstances.",
        )
    elif vms and (hit := [name for name in losing if name in vms]):
        where = "; ".join(f"{name} runs {listed(sorted(vms[name]), 20)}" for name in hit[:20])
        yield Objection(
            "orphans-vms",
            f"This would take virt-handler away from {counted(len(hit), 'node')} with running VMs, which could then be "
            f"neither migrated nor stopped cleanly: {where}. Migrate them first, with nodecare.core.node_drain.",
        )


def operator_template(base: Json, config: Json) -> Json:
    """What the Operator Lifecycle Manager makes of an operator's own placement and the Subscription's."""
    affinity = {**(base.get("affinity") or {}), **(config.get("affinity") or {})}
    return placement_in(
        {
            "nodeSelector": config.get("nodeSelector") or base.get("nodeSelector"),
            "tolerations": [*(base.get("tolerations") or ()), *(config.get("tolerations") or ())],
            "affinity": {key: value for key, value in affinity.items() if value},
        }
    )


def own_placement(workload: Workload, config: Json, service_version: Json | None) -> Json:
    """An operator's placement before the Subscription's. Without its CSV, what `config` replaced is lost."""
    for entry in dig(service_version, "spec", "install", "spec", "deployments", default=[]):
        if entry.get("name") == workload.name:
            return placement_in(dig(entry, "spec", "template", "spec", default={}))
    template = workload.template
    return {
        "nodeSelector": None if config.get("nodeSelector") else template.get("nodeSelector"),
        "tolerations": [
            one for one in template.get("tolerations") or () if one not in (config.get("tolerations") or ())
        ],
        "affinity": {
            key: value
            for key, value in (template.get("affinity") or {}).items()
            if key not in (config.get("affinity") or {})
        },
    }


def objections_to_operators(
    placement: Json, templates: Mapping[str, Json], nodes: Sequence[Node]
) -> Iterator[Objection]:
    """`templates` has each operator's placement as it would become."""
    stranded = [name for name, template in templates.items() if not usable_nodes(template, nodes)]
    if len(stranded) == len(templates) and (plain := list(no_node_for("the operators' placement", placement, nodes))):
        yield from plain if placement else ()
    elif stranded:
        reasons = " ".join(why_none(templates[stranded[0]], linux_nodes(nodes)))
        yield Objection(
            "no-node-matches",
            f"{listed(stranded)} would stay Pending, with its own placement and the Subscription's together. "
            f"{reasons} {advice_for_operator(placement, templates[stranded[0]])}",
        )


def advice_for_operator(config: Json, template: Json) -> str:
    if required_terms(template) and not required_terms(config):
        return "Give affinity.nodeAffinity too: it replaces the operator's own, and an empty one clears it."
    return "Add the missing toleration or label."
