"""The machine_set module: replicas, and the capacity that scaling from zero needs."""

from __future__ import annotations

from decimal import Decimal

from ...._domain.scheduling.constraints import is_label_key, is_label_value
from ...._kube.objects import name_of
from ...._kube.quantities import parse_quantity
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged, without_none
from ...._model.errors import NodecareError
from ...._model.text import listed
from ..model.capacity import GPU, KEYS, LABELS_KEY, LEAST_MEMORY, MIB, whole_number
from ..model.groups import Group
from ..model.kinds import MACHINE_SET, NAMESPACE
from ..model.preflight import declare_set, no_such_set, observed_count, refuse_set_patch, with_machines
from ..model.provider import provider_values
from ..model.templates import parse_labels

OBSERVED = "observed"


def set_machine_set(run: ClusterRun) -> None:
    name, wanted = run.params["name"], _wanted_replicas(run.params["replicas"])
    amounts, node_labels = _wanted_capacity(run.params["capacity"] or {})
    found = run.client.get(MACHINE_SET, name, NAMESPACE)
    if found is None:
        raise NodecareError(no_such_set(run.client, name))

    def decide(current: Json) -> Json:
        group = with_machines(run.client, current)
        replicas = wanted if not isinstance(wanted, str) else observed_count(run, group)
        patch = _patch(group, replicas, {**_annotations(group, amounts), **_labels_annotation(group, node_labels)})
        after = Group(merged(current, patch), machines=group.machines)
        run.result.update(replicas=after.replicas, **_effect(group, after.replicas))
        if replicas is not None or amounts or node_labels:
            declare_set(run, after)
        if patch:
            refuse_set_patch(run, group, patch)
            _refuse_if_rewritten(run, group, patch)
        _warn(run, after)
        return patch

    run.update(MACHINE_SET, name, decide, namespace=NAMESPACE, known=found)


def _patch(group: Group, replicas: int | None, annotations: dict[str, str]) -> Json:
    changed = {key: value for key, value in annotations.items() if group.annotations.get(key) != value}
    patch: Json = {"metadata": {"annotations": changed}} if changed else {}
    if replicas is not None and replicas != group.replicas:
        patch["spec"] = {"replicas": replicas}
    return patch


def _wanted_replicas(value: object) -> int | str | None:
    if value is None:
        return None
    text = str(value).strip()
    if text.lower() == OBSERVED:
        return OBSERVED
    number = whole_number(text)
    if number is None or not 0 <= number < 2**31:
        raise NodecareError(
            f"replicas is {value!r}. Give a whole number from 0 up, or the word observed; "
            "leave the option out to keep the field as it is."
        )
    return number


def _wanted_capacity(capacity: Json) -> tuple[dict[str, int], Json]:
    """The amounts by resource, with memory in MiB, and the labels, of which None removes one."""
    memory = capacity.get("memory_mb")
    if (text := capacity.get("memory")) is not None:
        memory = int((parse_quantity(text.replace(" ", "")) or Decimal(0)) // MIB)
    if memory is not None and memory * MIB < LEAST_MEMORY:
        raise NodecareError(
            f"No machine has a memory of {memory if text is None else text!r}. "
            "Give capacity.memory with its unit, such as 16Gi, or capacity.memory_mb in MiB."
        )
    amounts = without_none(
        {"cpu": capacity.get("cpu"), "memory": memory, GPU: capacity.get("gpu"), "pods": capacity.get("max_pods")}
    )
    for resource, amount in amounts.items():
        if amount < (least := 0 if resource == GPU else 1):
            raise NodecareError(f"The capacity for {resource} is {amount}. Give a whole number from {least} up.")
    labels = capacity.get("labels") or {}
    for key, value in labels.items():
        if not (is_label_key(key) and (value is None or (isinstance(value, str) and is_label_value(value)))):
            raise NodecareError(f"capacity.labels has {key}: {value!r}, which is not a valid label. Quote its value.")
    return amounts, labels


def _labels_annotation(group: Group, wanted: Json) -> dict[str, str]:
    """The platform's controller adds the architecture to this annotation, and writes it back in its own order."""
    present = parse_labels(group.annotations.get(LABELS_KEY, ""))
    labels = without_none({**present, **wanted})
    return {} if labels == present else {LABELS_KEY: ",".join(f"{key}={labels[key]}" for key in sorted(labels))}


def _refuse_if_rewritten(run: ClusterRun, group: Group, patch: Json) -> None:
    wanted = dig(patch, "metadata", "annotations", default={})
    kept = [f"{key} to {value}" for key, value in provider_values(group).items() if wanted.get(key, value) != value]
    if kept:
        run.refuse(
            "owned-by-operator",
            f"The platform's controller takes the capacity of {group.title} from its machine type, and would reset "
            f"{listed(kept)}. Leave that out of capacity, or change the machine type in the set's providerSpec.",
        )


def _annotations(group: Group, amounts: dict[str, int]) -> dict[str, str]:
    annotations = {}
    for resource, amount in amounts.items():
        old, new = KEYS[resource]
        annotations[old] = str(amount)
        # From 4.19 the operator's copy is preferred, and the operator never brings it up to date.
        copy = f"{amount}Mi" if resource == "memory" else str(amount)
        if new in group.annotations and parse_quantity(group.annotations[new]) != parse_quantity(copy):
            annotations[new] = copy
    return annotations


def _effect(group: Group, replicas: int | None) -> Json:
    difference = 0 if replicas is None else replicas - group.machine_count
    return {
        "adds": max(0, difference),
        "removes": max(0, -difference),
        "machines": sorted(map(name_of, group.live_machines)),
    }


def _warn(run: ClusterRun, group: Group) -> None:
    bounds, replicas = group.bounds, group.replicas
    if replicas is None:
        run.warn(f"{group.title} has no spec.replicas, so no machine of it is replaced. Set replicas to observed.")
    elif bounds and bounds.most and not bounds.least <= replicas <= bounds.most:
        run.warn(f"{replicas} replicas are outside the autoscaler's bounds for {group.name}, {bounds}. It may stay so.")
    elif group.meant_to_scale and replicas == 0 and group.capacity.faults:
        run.warn(f"The autoscaler cannot start {group.name} from zero: {group.capacity.faults[0]}. Give capacity.")
