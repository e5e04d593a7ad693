"""The pod that a controller would make in place of an evicted one, and what would keep it from starting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..._kube.kinds import POD
from ..._kube.objects import labels_of
from ..._model.data import Json, dig
from ..._model.forecast import Prediction
from ..._model.text import listed
from ..survey import Survey
from .admission import Admission, Answer
from .ordinals import ordinal_of

_PLACING = (
    *("containers", "initContainers", "overhead", "resources", "resourceClaims", "schedulerName"),
    *("nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"),
)


@dataclass(frozen=True)
class Replacement:
    pod: Json  # The running pod itself, where the scheduler would see no difference.
    failure: Prediction | None = None
    unchecked: Sequence[str] = ()


class Replacements:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._admission = survey, Admission(survey.source)
        self._known: dict[int, Replacement] = {}

    def of(self, pod: Json) -> Replacement:
        if id(pod) not in self._known:
            self._known[id(pod)] = self._next(pod)
        return self._known[id(pod)]

    def _next(self, pod: Json) -> Replacement:
        workload = self._survey.workload_of(pod)
        # Each of a Deployment's ReplicaSets keeps the template that it began with, and so does a Job.
        controller = self._survey.workloads.get(workload) if workload.kind in ("StatefulSet", "ReplicaSet") else None
        is_outdated = controller is not None and (
            workload.kind == "ReplicaSet" or _has_another_revision(pod, controller)
        )
        if is_outdated and controller and workload.kind == "StatefulSet" and _is_below_the_partition(pod, controller):
            return Replacement(pod)
        answer = self._admission.of(pod)
        template = dig(controller, "spec", "template") if is_outdated else None
        spec = dig(answer.admitted, "spec") or (template and _as_created(template.get("spec") or {}, pod))
        return Replacement(_with(pod, spec, template) if spec else pod, _failure(answer), answer.unchecked)


def _has_another_revision(pod: Json, stateful_set: Json) -> bool:
    newest = dig(stateful_set, "status", "updateRevision")
    return bool(newest) and labels_of(pod).get("controller-revision-hash") != newest


def _is_below_the_partition(pod: Json, stateful_set: Json) -> bool:
    partition = dig(stateful_set, "spec", "updateStrategy", "rollingUpdate", "partition", default=0)
    return bool(ordinal_of(pod) < dig(stateful_set, "spec", "ordinals", "start", default=0) + partition)


def _as_created(template: Json, pod: Json) -> Json:
    """A guess at what admission adds, from the running pod: injected containers, overhead and priority."""
    spec = {part: template[part] for part in _PLACING if part in template}
    for part in ("containers", "initContainers"):
        own = [_with_host_ports(one, template.get("hostNetwork")) for one in template.get(part) or ()]
        names = {one.get("name") for one in own}
        running = dig(pod, "spec", part, default=())
        is_renamed = part == "containers" and not any(one.get("name") in names for one in running)
        spec[part] = [*own, *(one for one in running if one.get("name") not in names and not is_renamed)]
    added = {part: pod["spec"][part] for part in ("overhead", "priority") if part in pod["spec"]}
    return {**added, **spec, "volumes": template.get("volumes") or []}


def _with_host_ports(container: Json, is_on_the_host: object) -> Json:
    ports = container.get("ports") or ()
    if is_on_the_host:
        ports = [{**port, "hostPort": port.get("containerPort")} for port in ports]
    return {**container, "ports": [port for port in ports if port.get("hostPort")]}


def _with(pod: Json, spec: Json, template: Json | None) -> Json:
    """`template` is given where it has changed. A pod's claims are its own, whichever pod the spec was asked for."""
    old = pod["spec"]
    if template is None and all(spec.get(part) == old.get(part) for part in (*_PLACING, "priority")):
        return pod
    volumes = {one.get("name"): one for one in old.get("volumes") or ()}
    volumes.update((one.get("name"), one) for one in dig(template, "spec", "volumes", default=()))
    labels = {**labels_of(pod), **dig(template, "metadata", "labels", default={})}
    metadata = {**pod["metadata"], "labels": labels}
    return POD.trimmed({"metadata": metadata, "spec": {**spec, "volumes": list(volumes.values())}}, "v1")


def _failure(answer: Answer) -> Prediction | None:
    if answer.refusal:
        cure = "Change its template or that policy, so that a new pod is admitted."
        return Prediction("stranded", f"the API server refuses its replacement in a dry run: {answer.refusal}", cure)
    if answer.missing:
        reason = f"its replacement could not start without {listed(answer.missing, 3)}, which is gone"
        return Prediction("stranded", reason, "Restore that, or take it out of the template.")
    return None
