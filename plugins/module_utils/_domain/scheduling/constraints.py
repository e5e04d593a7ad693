"""Which nodes the scheduler would allow for a pod, by its selector, required node affinity and tolerations.

A `spec` is a pod's spec, or anything else with those three fields, such as an operator's node placement.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..._kube.nodes import Node
from ..._kube.selectors import requirement_holds
from ..._model.data import Json, dig
from ..._model.text import listed

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"

CORDON_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
_PASSING_TAINTS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
    "kubevirt.io/drain",
)
_INTEGER = re.compile(r"[+-]?[0-9]{1,63}")
_NAME = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")
_DOMAIN_PART = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?")


def obstacles(spec: Json, node: Node) -> Iterator[str]:
    """Why the scheduler would not put the pod on this node now, as phrases that follow the node's name."""
    yield from label_obstacles(spec, node)
    if node.cordoned and not tolerates(spec, CORDON_TAINT):
        yield "is cordoned"
    yield from taint_obstacles(spec, (taint for taint in node.taints if taint.get("key") != CORDON_TAINT["key"]))


def lasting_obstacles(spec: Json, node: Node) -> Iterator[str]:
    """The same, less cordons and the taints that come and go with a node's health."""
    yield from label_obstacles(spec, node)
    yield from taint_obstacles(spec, lasting_taints(node))


def label_obstacles(spec: Json, node: Node) -> Iterator[str]:
    labels = node.labels
    for key, value in (spec.get("nodeSelector") or {}).items():
        if labels.get(key) != value:
            yield f"lacks the label {key}={value}"
    terms = required_terms(spec)
    if terms is not None and not any(_term_holds(term, node) for term in terms):
        yield f"fails the required node affinity ({describe_terms(terms)})"


def fits(spec: Json, node: Node) -> bool:
    return not any(obstacles(spec, node))


def belongs(spec: Json, node: Node) -> bool:
    return not any(lasting_obstacles(spec, node))


def lasting_taints(node: Node) -> list[Json]:
    return [taint for taint in node.taints if not str(taint.get("key")).startswith(_PASSING_TAINTS)]


def why_none(spec: Json, nodes: Iterable[Node]) -> list[str]:
    """A sentence for each set of nodes that share their reasons, the nearest misses first."""
    by_reasons: dict[tuple[str, ...], list[str]] = {}
    for node in nodes:
        reasons = (*obstacles(spec, node), *(() if node.ready else ("is not Ready",)))
        if reasons:
            by_reasons.setdefault(reasons, []).append(node.name)
    return [
        f"{names[0] if len(names) == 1 else 'Each of ' + listed(names, 4)} {listed(reasons)}."
        for reasons, names in sorted(by_reasons.items(), key=lambda entry: (len(entry[0]), entry[0]))[:6]
    ]


def required_terms(spec: Json) -> list[Json] | None:
    """The alternatives of which a node must meet one. None where no node affinity is required."""
    required = dig(spec, "affinity", "nodeAffinity", REQUIRED)
    return None if required is None else list(required.get("nodeSelectorTerms") or [])


def tolerates(spec: Json, taint: Json) -> bool:
    return any(
        toleration.get("effect") in (None, "", taint.get("effect"))
        and toleration.get("key") in (None, "", taint.get("key"))
        and (toleration.get("operator") == "Exists" or (toleration.get("value") or "") == (taint.get("value") or ""))
        for toleration in spec.get("tolerations") or ()
    )


def describe_terms(terms: Iterable[Json]) -> str:
    def describe(requirement: Json) -> str:
        values = ", ".join(map(str, requirement.get("values") or ()))
        return f"{requirement.get('key')} {requirement.get('operator')}" + (f" [{values}]" if values else "")

    return " or ".join(" and ".join(map(describe, requirements_of(term))) or "an empty term" for term in terms)


def describe_taint(taint: Json) -> str:
    """Also for a toleration, whose key and effect may be left open."""
    value = f"={taint['value']}" if taint.get("value") else ""
    return f"{taint.get('key') or '*'}{value}:{taint.get('effect') or '*'}"


def requirements_of(term: Json) -> list[Json]:
    return [*(term.get("matchExpressions") or ()), *(term.get("matchFields") or ())]


def is_label_value(text: str) -> bool:
    return not text or bool(_NAME.fullmatch(text))


def is_label_key(text: str) -> bool:
    domain, slash, name = text.rpartition("/")
    return bool(_NAME.fullmatch(name)) and (not slash or is_object_name(domain))


def is_object_name(text: str) -> bool:
    return len(text) <= 253 and all(_DOMAIN_PART.fullmatch(part) for part in text.split("."))


def taint_obstacles(spec: Json, taints: Iterable[Json]) -> Iterator[str]:
    for taint in taints:
        if taint.get("effect") in ("NoSchedule", "NoExecute") and not tolerates(spec, taint):
            yield f"has the untolerated taint {describe_taint(taint)}"


def _term_holds(term: Json, node: Node) -> bool:
    # Unlike an empty label selector, an empty term matches no node.
    return (
        bool(requirements_of(term))
        and all(_holds(requirement, node.labels) for requirement in term.get("matchExpressions") or ())
        and all(_holds(requirement, {"metadata.name": node.name}) for requirement in term.get("matchFields") or ())
    )


def _holds(requirement: Json, labels: dict[str, str]) -> bool:
    if requirement.get("operator") not in ("Gt", "Lt"):
        return requirement_holds(requirement, labels)
    texts = [str(labels.get(requirement.get("key", ""), "")), *map(str, requirement.get("values") or ())]
    if len(texts) != 2 or not all(_INTEGER.fullmatch(text) and abs(int(text)) < 2**63 for text in texts):
        return False
    # The scheduler reads the limit as a label value first, so a negative one spoils its term.
    if not is_label_value(texts[1]):
        return False
    present, limit = map(int, texts)
    return present > limit if requirement["operator"] == "Gt" else present < limit
