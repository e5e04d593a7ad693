"""Admission webhooks that must answer for an eviction or a new pod, and would have no one to do so."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..._kube.kinds import Kind
from ..._kube.lookup import list_if_possible
from ..._kube.objects import full_name, labels_of, namespace_of, subject_of
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._kube.trim import metadata
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.forecast import Prediction
from ..scheduling.demands import Demands

_HOOK = ("name", "rules", "failurePolicy", "namespaceSelector", "objectSelector", "matchConditions")
WEBHOOK_CONFIGURATIONS = tuple(
    Kind(
        f"{stage}WebhookConfiguration",
        f"{stage.lower()}webhookconfigurations",
        "admissionregistration.k8s.io",
        keep={
            "metadata": metadata(annotations={}),
            "webhooks": {**dict.fromkeys(_HOOK, True), "clientConfig": {"service": True}},
        },
    )
    for stage in ("Mutating", "Validating")
)
ENDPOINT_SLICE = Kind(
    "EndpointSlice",
    "endpointslices",
    "discovery.k8s.io",
    namespaced=True,
    keep={"metadata": metadata(annotations={}), "endpoints": {"conditions": True, "nodeName": True, "targetRef": True}},
)
SERVICE = Kind(
    "Service", "services", namespaced=True, keep={"metadata": metadata(annotations={}), "spec": {"type": True}}
)
WEBHOOK_KINDS = (*WEBHOOK_CONFIGURATIONS, ENDPOINT_SLICE, SERVICE)
_CURE = "Run its pods on two nodes, exclude their own namespace from it, or set its failurePolicy to Ignore."


@dataclass(frozen=True, eq=False)
class Webhook:
    configuration: Subject
    raw: Json
    endpoints: Sequence[Json] | None  # The ready ones. None where they could not be read.

    @property
    def pods(self) -> list[str]:
        targets = (dig(endpoint, "targetRef", default={}) for endpoint in self.endpoints or ())
        return [f"{target.get('namespace')}/{target.get('name')}" for target in targets]

    def judges(self, resource: str) -> bool:
        return _judges(self.raw, resource)


class Webhooks:
    def __init__(self, source: Source, demands: Demands) -> None:
        self._source, self._demands = source, demands

    @property
    def readable(self) -> bool:
        return self._configurations is not None

    def predictions(
        self, closed: Collection[str], evicted: Sequence[Json], moving: Sequence[Json], sheltered: Collection[str]
    ) -> Iterator[tuple[Json, Prediction]]:
        """`moving` are those of the evicted pods whose replacements find a node.

        `sheltered` names those that a budget or an extra replica lets go only while another one serves.
        """
        for hook in self._required:
            if any(name in sheltered for name in hook.pods):
                continue
            if hook.endpoints and any(endpoint.get("nodeName") not in closed for endpoint in hook.endpoints):
                continue
            own = [pod for pod in moving if full_name(pod) in hook.pods]
            returns = any(not self._intercepts(hook, pod, "pods") for pod in own)
            for resource, pods in (("pods/eviction", evicted), ("pods", moving)):
                prediction = _prediction(hook, resource == "pods", returns)
                yield from ((pod, prediction) for pod in pods if self._intercepts(hook, pod, resource))

    def judging_eviction_of(self, pod: Json) -> list[str]:
        """Also those that may fail: one that answers can deny all the same."""
        hooks = (
            Webhook(subject_of(configuration), raw, None)
            for configuration in self._configurations or ()
            for raw in configuration.get("webhooks") or ()
        )
        return [str(hook.raw.get("name")) for hook in hooks if self._intercepts(hook, pod, "pods/eviction")]

    def _intercepts(self, hook: Webhook, pod: Json, resource: str) -> bool:
        namespace = namespace_of(pod)
        # An eviction is an object of its own, with no labels.
        labels = labels_of(pod) if resource == "pods" else {}
        if not hook.judges(resource) or not selects(hook.raw.get("objectSelector") or {}, labels):
            return False
        chosen = hook.raw.get("namespaceSelector") or {}
        known = (self._demands.namespace_labels or {}).get(namespace, {}) if any(chosen.values()) else {}
        return selects(chosen, {"kubernetes.io/metadata.name": namespace, **known})

    @cached_property
    def _configurations(self) -> list[Json] | None:
        found = [list_if_possible(self._source, kind) for kind in WEBHOOK_CONFIGURATIONS]
        # A dump of both kinds shows nothing of one that the cluster has none of.
        if None in found if self._source.live else found == [None, None]:
            return None
        return [one for of_kind in found for one in of_kind or ()]

    @cached_property
    def _required(self) -> list[Webhook]:
        return [
            Webhook(subject_of(configuration), hook, self._endpoints(service))
            for configuration in self._configurations or ()
            for hook in configuration.get("webhooks") or ()
            if hook.get("failurePolicy") != "Ignore"
            and (_judges(hook, "pods") or _judges(hook, "pods/eviction"))
            and (service := dig(hook, "clientConfig", "service"))
        ]

    def _endpoints(self, service: Json) -> list[Json] | None:
        namespace, name = service["namespace"], service["name"]
        slices = list_if_possible(self._source, ENDPOINT_SLICE, namespace)
        if slices is None:
            return None
        own = [one for one in slices if labels_of(one).get("kubernetes.io/service-name") == name]
        for other in () if own else list_if_possible(self._source, SERVICE, namespace) or ():
            if full_name(other) == f"{namespace}/{name}" and dig(other, "spec", "type") == "ExternalName":
                return [{}]
        endpoints = (endpoint for one in own for endpoint in one.get("endpoints") or ())
        return [endpoint for endpoint in endpoints if dig(endpoint, "conditions", "ready") is not False]


def _judges(hook: Json, resource: str) -> bool:
    names = {"pods", "*", "*/*", "pods/*"} if resource == "pods" else {resource, "*/*", "pods/*", "*/eviction"}
    return any(
        {"", "*"} & set(rule.get("apiGroups") or ())
        and {"CREATE", "*"} & set(rule.get("operations") or ())
        and names & set(rule.get("resources") or ())
        and rule.get("scope") != "Cluster"
        for rule in hook.get("rules") or ()
    )


def _prediction(hook: Webhook, creation: bool, returns: bool) -> Prediction:
    must = f"the webhook {hook.raw.get('name')} must approve its {'replacement' if creation else 'eviction'}"
    if hook.endpoints is None:
        cure = "Let the account list endpointslices, or add them to the dump."
        return Prediction("unknown", f"{must}, and its endpoints could not be read", cure, hook.configuration)
    state = "all of its endpoints are on the nodes to drain" if hook.endpoints else "it has no ready endpoint"
    cure = _CURE if hook.endpoints else "Bring its pods back, or remove the webhook if its application is gone."
    if hook.raw.get("matchConditions"):
        return Prediction("unknown", f"{must} if its matchConditions hold, and {state}", cure, hook.configuration)
    if returns:
        return Prediction("at_risk", f"{must}, and cannot until its own pods have moved", cure, hook.configuration)
    return Prediction("destroyed" if creation else "blocked", f"{must}, and {state}", cure, hook.configuration)
