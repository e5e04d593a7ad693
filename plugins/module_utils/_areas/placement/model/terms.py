"""Comparing placements. Operators add terms of their own, so what was asked need only be a subset."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ...._domain.scheduling.constraints import (
    CORDON_TAINT,
    PREFERRED,
    REQUIRED,
    describe_taint,
    describe_terms,
    required_terms,
    requirements_of,
)
from ...._model.data import Json, dig
from ...._model.text import listed

FIELDS = ("nodeSelector", "affinity", "tolerations")
_PLATFORM_LABELS = ("kubernetes.io/os", "kubernetes.io/arch", "beta.kubernetes.io/arch")
_CONTROL_PLANE = ("node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane")
_OWN_TOLERATIONS = ("", "CriticalAddonsOnly", CORDON_TAINT["key"], *_CONTROL_PLANE)
_OTHER_AFFINITIES = (
    ("nodeAffinity", PREFERRED),
    *((kind, strength) for kind in ("podAffinity", "podAntiAffinity") for strength in (REQUIRED, PREFERRED)),
)


def placement_in(spec: Json, ignored: Collection[str] = ()) -> Json:
    return {field: spec[field] for field in FIELDS if spec.get(field) and field not in ignored}


def lacking(wanted: Json, present: Json) -> list[str]:
    """What was asked and is not there."""
    return [text for _keys, text in _lacking(wanted, present)]


def lingering(former: Iterable[Json], wanted: Json, present: Json) -> list[str]:
    """What is no longer asked and is still there, unless an operator may have added it by itself."""
    found = []
    for old in former:
        gone = {text for _keys, text in _lacking(old, present)}
        found += [text for own, text in _lacking(old, wanted) if not own and text not in gone]
    return list(dict.fromkeys(found))


def same(one: Json, other: Json) -> bool:
    return not lacking(one, other) and not lacking(other, one) and _term_set(one) == _term_set(other)


def terms_only(placement: Json) -> Json:
    """Empty where it asks for nothing, as with an affinity that has only empty parts."""
    return placement if lacking(placement, {}) else {}


def describe(placement: Json) -> str:
    return listed(lacking(placement, {}), 5) or "no placement"


def _lacking(wanted: Json, present: Json) -> Iterator[tuple[bool, str]]:
    """Each part comes with whether operators are known to add the like."""
    for key, value in (wanted.get("nodeSelector") or {}).items():
        if dig(present, "nodeSelector", key) != value:
            yield key in _PLATFORM_LABELS, f"the selector {key}={value}"
    tolerated = set(map(_toleration, present.get("tolerations") or ()))
    for toleration in wanted.get("tolerations") or ():
        if _toleration(toleration) not in tolerated:
            yield (toleration.get("key") or "") in _OWN_TOLERATIONS, f"the toleration {describe_taint(toleration)}"
    terms = _term_set(present)
    for term in required_terms(wanted) or ():
        if not any(_requirements(term) <= other for other in terms):
            keys = {requirement.get("key") for requirement in requirements_of(term)}
            yield keys <= {*_PLATFORM_LABELS, *_CONTROL_PLANE}, f"the required node affinity {describe_terms([term])}"
    for path in _OTHER_AFFINITIES:
        entries = set(map(_canonical, dig(present, "affinity", *path, default=[])))
        if any(_canonical(entry) not in entries for entry in dig(wanted, "affinity", *path, default=[])):
            yield True, f"a {'required' if path[1] == REQUIRED else 'preferred'} {path[0]} term"


def _toleration(toleration: Json) -> tuple[object, ...]:
    texts = (toleration.get(field) or "" for field in ("key", "value", "effect"))
    return *texts, toleration.get("operator") or "Equal", toleration.get("tolerationSeconds")


def _requirements(term: Json) -> frozenset[object]:
    return frozenset(
        (one.get("key"), one.get("operator"), frozenset(one.get("values") or ())) for one in requirements_of(term)
    )


def _term_set(placement: Json) -> set[frozenset[object]]:
    return set(map(_requirements, required_terms(placement) or ()))


def _canonical(entry: Json) -> str:
    """An operator's Go types drop empty lists."""

    def pruned(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: pruned(part) for key, part in value.items() if part not in (None, [], {}, "")}
        return [pruned(part) for part in value] if isinstance(value, list) else value

    return json.dumps(pruned(entry), sort_keys=True)
