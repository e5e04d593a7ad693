"""Site rules as one more area. Each object is judged whole as it is read, and only the verdicts are kept."""

from __future__ import annotations

import dataclasses
import hashlib
from collections.abc import Iterator, Sequence

from ...._domain.observation import Area, Check, Cluster, Input, Observer
from ...._kube.client import Client
from ...._kube.discovery import guessed_kind, served_kind
from ...._kube.kinds import Kind
from ...._kube.objects import full_name, name_of, namespace_of, subject_of
from ...._model.data import Json
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import listed
from ..model.rules import Rule


def site_area(rules: Sequence[Rule], known_kinds: Sequence[Kind]) -> Area:
    by_kind: dict[Kind, list[Rule]] = {}
    for rule in rules:
        by_kind.setdefault(guessed_kind(rule.kind, rule.api_version, known_kinds), []).append(rule)
    inputs = {kind: _verdicts(kind, alike) for kind, alike in by_kind.items()}
    checks = [_check(rule, inputs[kind]) for kind, alike in by_kind.items() for rule in alike]
    return Area("site", checks, [rule.type for rule in rules])


def _judged(kind: Kind, rules: Sequence[Rule]) -> Kind:
    def judge(obj: Json) -> Json:
        whole = {"kind": kind.kind, "apiVersion": kind.api_version(), **obj}
        verdicts = {rule.type.id: rule.holds_for(whole) for rule in rules}
        return {"metadata": {"name": name_of(obj), "namespace": namespace_of(obj)}, "verdicts": verdicts}

    conditions = repr(sorted((rule.type.id, rule.condition.expression) for rule in rules))
    return dataclasses.replace(kind, keep=judge, variant=hashlib.sha256(conditions.encode()).hexdigest()[:12])


def _verdicts(kind: Kind, rules: Sequence[Rule]) -> Input[list[Json]]:
    namespaces = {rule.namespace for rule in rules}

    def read(observer: Observer) -> list[Json]:
        source = observer.source
        served = served_kind(source, kind) if isinstance(source, Client) else kind
        return source.list(_judged(served, rules), next(iter(namespaces)) if len(namespaces) == 1 else None)

    return Input(read, needs=[_judged(kind, rules)])


def _check(rule: Rule, verdicts: Input[list[Json]]) -> Check:
    def check(cluster: Cluster) -> Iterator[Finding | Skipped]:
        objects = [obj for obj in cluster[verdicts] if rule.namespace in (None, namespace_of(obj))]
        for obj in objects:
            if obj["verdicts"][rule.type.id]:
                yield rule.type.about(
                    subject_of(obj),
                    rule.type.meaning,
                    evidence=[f"This is true of {obj['kind']} {full_name(obj)}: {rule.condition.expression}"],
                    remedy=Remedy(rule.type.advice),
                )
        if failed := [full_name(obj) for obj in objects if obj["verdicts"][rule.type.id] is None]:
            yield Skipped(
                f"The condition of {rule.type.id} could not be evaluated for {listed(failed, 3)}: it gives a function "
                "a field that is absent or of another type. Supply a default, as in: length(spec.taints || `[]`)"
            )

    return Check(rule.type.id, check, [rule.type], [verdicts])
