"""The kubelet's settings: checking what a user asks for, and the flags that stand for them."""

from __future__ import annotations

import re
from typing import Any

from ..._kube.quantities import parse_quantity
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.run import Run
from ..._model.text import suggestion
from .schema import FIELDS, seconds_in, typed

_ODD_FLAGS = {
    "clusterDNS": "cluster-dns",
    "cpuCFSQuotaPeriod": "cpu-cfs-quota-period",
    "eventRecordQPS": "event-qps",
    "imageMinimumGCAge": "minimum-image-ttl-duration",
    "imageGCHighThresholdPercent": "image-gc-high-threshold",
    "imageGCLowThresholdPercent": "image-gc-low-threshold",
    "makeIPTablesUtilChains": "make-iptables-util-chains",
    "podPidsLimit": "pod-max-pids",
    "registryPullQPS": "registry-qps",
    "reservedSystemCPUs": "reserved-cpus",
    "resolvConf": "resolv-conf",
    "serverTLSBootstrap": "rotate-server-certificates",
    "staticPodPath": "pod-manifest-path",
    "kubeAPIQPS": "kube-api-qps",
}
# A flag that the kubelet lacks stops it from starting, so only these are ever added.
SURE_FLAGS = ("kubeAPIQPS", "kubeAPIBurst", "maxPods", "registryPullQPS", "registryBurst", "syncFrequency")


def flag_of(field: str) -> str:
    return _ODD_FLAGS.get(field) or re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", field).lower()


def as_flag_value(value: object) -> str | None:
    """None for what cannot be written without quotes."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if isinstance(value, (str, int, float)) and re.fullmatch(r"[\w./:,+-]+", text) else None


def shows(wanted: Any, present: Any) -> bool:
    """Whether a config that Go wrote has this value. It respells amounts, adds defaults and leaves out zeroes."""
    if isinstance(wanted, dict):
        return all(
            shows(value, present.get(key) if isinstance(present, dict) else None) for key, value in wanted.items()
        )
    if present is None:
        return not wanted
    if isinstance(wanted, list):
        return isinstance(present, list) and len(wanted) == len(present) and all(map(shows, wanted, present))
    if isinstance(wanted, str) and isinstance(present, str):
        readings = ((read(wanted), read(present)) for read in (str, seconds_in, parse_quantity))
        return any(first is not None and first == second for first, second in readings)
    return bool(wanted == present)


def checked_settings(run: Run) -> Json:
    """Templates and surveys give numbers as text, which the kubelet would not start with."""
    settings = run.params["settings"]
    if not settings:
        raise NodecareError("settings is empty. Give at least one, such as kubeAPIQPS: 50.")
    for field in settings:
        if not re.fullmatch(r"[a-zA-Z][\w-]*", str(field)) or field in ("kind", "apiVersion"):
            raise NodecareError(f"{field!r} is not a setting. Give fields of KubeletConfiguration, such as kubeAPIQPS.")
    unknown = [(field, FIELDS) for field in settings if field not in FIELDS]
    checked = {field: typed(field, value, FIELDS.get(field), unknown) for field, value in settings.items()}
    for path, known in unknown:
        field = path.rpartition(".")[2]
        plain = field.lower().replace("-", "").replace("_", "")
        meant = next((f" Did you mean {name}?" for name in known if name.lower() == plain), None)
        run.refuse(
            "unknown-setting",
            f"The kubelet has no setting {path}, and would ignore it.{meant or suggestion(field, known)}",
        )
    return checked
