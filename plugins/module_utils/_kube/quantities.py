"""Kubernetes resource quantities, and what a pod requests."""

from __future__ import annotations

import re
from decimal import Decimal

from .._model.data import Json, dig

_QUANTITY = re.compile(r"([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}))(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?")
_DECIMAL_POWERS = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}


def parse_quantity(value: object) -> Decimal | None:
    """The amount in base units (bytes, cores), or None where Kubernetes would reject the text."""
    match = _QUANTITY.fullmatch(str(value))
    if not match:
        return None
    number, suffix, exponent = match.groups()
    if suffix and suffix.endswith("i"):
        return Decimal(number) * Decimal(1024) ** ("KMGTPE".index(suffix[0]) + 1)
    return Decimal(number) * Decimal(10) ** (_DECIMAL_POWERS[suffix] if suffix else int(exponent or 0))


def requested(pod: Json, resource: str) -> Decimal:
    """What the scheduler reserves for a pod: its containers and sidecars, or a larger init container, plus overhead."""

    def amount(data: Json, *path: str) -> Decimal:
        return parse_quantity(dig(data, *path, resource)) or Decimal(0)

    def of_container(container: Json) -> Decimal:
        # The API server takes a limit as the request where none is given.
        asks = dig(container, "resources", "requests", resource) is not None
        return amount(container, "resources", "requests" if asks else "limits")

    if whole := amount(pod, "spec", "resources", "requests"):
        return whole + amount(pod, "spec", "overhead")
    sidecars = peak = Decimal(0)
    for container in dig(pod, "spec", "initContainers", default=[]):
        own = of_container(container)
        peak = max(peak, sidecars + own)
        if container.get("restartPolicy") == "Always":
            sidecars += own
    containers = dig(pod, "spec", "containers", default=[])
    running = sum(map(of_container, containers), sidecars)
    return max(running, peak) + amount(pod, "spec", "overhead")


def requests_of(pod: Json) -> dict[str, Decimal]:
    spec = pod.get("spec") or {}
    holders = (spec, *(spec.get("containers") or ()), *(spec.get("initContainers") or ()))
    names = {name for one in holders for part in ("requests", "limits") for name in dig(one, "resources", part) or ()}
    amounts = {name: requested(pod, name) for name in sorted({*names, *(spec.get("overhead") or ())})}
    return {name: amount for name, amount in amounts.items() if amount}


def not_yet_given_back(pod: Json) -> dict[str, Decimal]:
    """While a pod is resized in place, the scheduler counts the larger of what it asks for and what it has."""
    if not any(str(one.get("type")).startswith("PodResize") for one in dig(pod, "status", "conditions", default=())):
        return {}
    asked = {one.get("name"): {"spec": {"containers": [one]}} for one in dig(pod, "spec", "containers", default=())}
    surplus: dict[str, Decimal] = {}
    for status in dig(pod, "status", "containerStatuses", default=()):
        for resource, amount in dig(status, "resources", "requests", default={}).items():
            more = (parse_quantity(amount) or 0) - requested(asked.get(status.get("name"), {}), resource)
            surplus[resource] = surplus.get(resource, Decimal(0)) + max(more, Decimal(0))
    return surplus


def format_quantity(resource: str, amount: Decimal | float) -> str:
    if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
        unit, size = ("Gi", 2**30) if amount >= 2**30 else ("Mi", 2**20)
        return f"{round(float(amount) / size, 1):g}{unit}"
    return f"{float(amount):g}"


_DURATION_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(ns|us|µs|μs|ms|s|m|h)")
_UNITS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}


def parse_duration(duration: object) -> float | None:
    """In seconds. None for anything else, and for a negative one."""
    text, position, total = str(duration).removeprefix("+"), 0, 0.0
    while part := _DURATION_PART.match(text, position):
        position, total = part.end(), total + float(part[1]) * _UNITS[part[2]]
    return total if text == "0" or (0 < position == len(text) and total < 2**63 / 1e9) else None
