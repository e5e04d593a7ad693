"""Whether resource quotas admit new pods, once the old ones have given their share back."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..._kube.kinds import Kind
from ..._kube.lookup import list_if_possible
from ..._kube.objects import namespace_of, subject_of
from ..._kube.quantities import parse_quantity, requested
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..._model.findings import Subject

QUOTA = Kind("ResourceQuota", "resourcequotas", namespaced=True)


@dataclass(frozen=True)
class Exceeded:
    quota: Subject
    resource: str
    hard: str
    pods: Sequence[Json]  # Those of the new pods that it counts. At least one of them is refused.


class Quotas:
    def __init__(self, source: Source) -> None:
        self._source = source

    def exceeded(self, old: Sequence[Json], new: Sequence[Json]) -> Iterator[Exceeded]:
        for namespace in dict.fromkeys(map(namespace_of, new)):
            for quota in self._by_namespace.get(namespace, ()):
                going, coming = (_counted_by(quota, pods) for pods in (old, new))
                for name, hard in dig(quota, "status", "hard", default={}).items():
                    used = parse_quantity(dig(quota, "status", "used", name)) or Decimal(0)
                    used = max(used - sum(_charge(pod, name) for pod in going), Decimal(0))
                    charged = [pod for pod in coming if _charge(pod, name)]
                    if charged and used + sum(_charge(pod, name) for pod in charged) > (parse_quantity(hard) or 0):
                        yield Exceeded(subject_of(quota), name, str(hard), charged)

    @cached_property
    def _by_namespace(self) -> dict[str, list[Json]]:
        quotas: dict[str, list[Json]] = {}
        for quota in list_if_possible(self._source, QUOTA) or ():
            quotas.setdefault(namespace_of(quota), []).append(quota)
        return quotas


def _counted_by(quota: Json, pods: Sequence[Json]) -> list[Json]:
    return [pod for pod in pods if namespace_of(pod) == namespace_of(quota) and _counts_against(quota, pod)]


def _charge(pod: Json, name: str) -> Decimal:
    """What one more such pod adds to this line of a quota."""
    if name in ("pods", "count/pods"):
        return Decimal(1)
    if not name.startswith("limits."):
        return requested(pod, name.removeprefix("requests."))
    limits_only = {
        part: [{**one, "resources": {"limits": dig(one, "resources", "limits")}} for one in pod["spec"].get(part, ())]
        for part in ("containers", "initContainers")
    }
    return requested({"spec": limits_only}, name.removeprefix("limits."))


def _counts_against(quota: Json, pod: Json) -> bool:
    plain = [{"scopeName": name, "operator": "Exists"} for name in dig(quota, "spec", "scopes", default=())]
    terms = [*plain, *dig(quota, "spec", "scopeSelector", "matchExpressions", default=())]
    spec = pod["spec"]
    is_best_effort = not any(requested(pod, resource) for resource in ("cpu", "memory"))
    # Only a pod with activeDeadlineSeconds is Terminating, and few controllers' templates may have that.
    scopes = {"NotTerminating": "", "BestEffort" if is_best_effort else "NotBestEffort": ""}
    if spec.get("priorityClassName"):
        scopes["PriorityClass"] = spec["priorityClassName"]
    if re.search(r'"namespace(s|Selector)"', json.dumps(spec.get("affinity"))):
        scopes["CrossNamespacePodAffinity"] = ""
    return selects({"matchExpressions": [{**term, "key": term["scopeName"]} for term in terms]}, scopes)
