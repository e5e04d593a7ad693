"""The types of KubeletConfiguration's fields. The kubelet does not start with a value of another type.

A shape is the name of a type, a list of one shape, or a dict of shapes, in which ANY stands for every key.
"""

from __future__ import annotations

import re
from typing import Any

from ..._kube.quantities import parse_duration, parse_quantity
from ..._model.data import Json
from ..._model.errors import NodecareError

ANY = "*"


def _each(shape: Any, names: str) -> Json:
    return dict.fromkeys(names.split(), shape)


_STREAMS = {"splitStream": "switch", "infoBufferSize": "quantity"}
# Up to Kubernetes 1.36. The kubelet ignores any other field without failing.
FIELDS: Json = {
    **_each(
        "switch",
        """cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler
        enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery
        failCgroupV1 failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains
        mergeDefaultEvictionSettings protectKernelDefaults registerNode rotateCertificates runOnce seccompDefault
        serializeImagePulls serverTLSBootstrap singleProcessOOMKill""",
    ),
    **_each(
        range(2**31),
        """containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS maxOpenFiles maxParallelImagePulls
        maxPods nodeLeaseDurationSeconds podsPerCore registryBurst registryPullQPS""",
    ),
    **_each(range(1, 2**31), "kubeAPIBurst kubeAPIQPS"),
    **_each(range(-1, 2**31), "nodeStatusMaxImages podPidsLimit"),
    **_each(range(2**16), "healthzPort port readOnlyPort"),
    **_each(range(101), "imageGCHighThresholdPercent imageGCLowThresholdPercent"),
    **_each(range(32), "iptablesDropBit iptablesMasqueradeBit"),
    **_each(
        "duration",
        """containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
        fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency
        nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods
        streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod""",
    ),
    **_each(
        "text",
        """address cgroupDriver cgroupRoot clusterDomain configMapAndSecretChangeDetectionStrategy containerLogMaxSize
        containerRuntimeEndpoint contentType cpuManagerPolicy hairpinMode healthzBindAddress
        imagePullCredentialsVerificationPolicy imageServiceEndpoint kubeReservedCgroup kubeletCgroups
        memoryManagerPolicy memoryReservationPolicy podCIDR podLogsDir providerID reservedSystemCPUs resolvConf
        showHiddenMetricsForVersion staticPodPath staticPodURL systemCgroups systemReservedCgroup tlsCertFile
        tlsMinVersion tlsPrivateKeyFile topologyManagerPolicy topologyManagerScope volumePluginDir""",
    ),
    **_each(
        ["text"],
        "allowedUnsafeSysctls clusterDNS enforceNodeAllocatable preloadedImagesVerificationAllowlist tlsCipherSuites",
    ),
    **_each(
        {ANY: "word"},
        """cpuManagerPolicyOptions evictionHard evictionMinimumReclaim evictionSoft qosReserved
        topologyManagerPolicyOptions""",
    ),
    **_each({ANY: "quantity"}, "kubeReserved systemReserved"),
    "authentication": {
        "anonymous": {"enabled": "switch"},
        "webhook": {"cacheTTL": "duration", "enabled": "switch"},
        "x509": {"clientCAFile": "text"},
    },
    "authorization": {"mode": "text", "webhook": _each("duration", "cacheAuthorizedTTL cacheUnauthorizedTTL")},
    "crashLoopBackOff": {"maxContainerRestartPeriod": "duration"},
    "evictionMaxPodGracePeriod": range(-(2**31), 2**31),
    "evictionSoftGracePeriod": {ANY: "duration"},
    "featureGates": {ANY: "switch"},
    "logging": {
        "flushFrequency": "duration or nanoseconds",
        "format": "text",
        "options": {"json": _STREAMS, "text": _STREAMS},
        "verbosity": range(2**31),
        "vmodule": [{"filePattern": "text", "verbosity": range(2**31)}],
    },
    "memorySwap": {"swapBehavior": "text"},
    "memoryThrottlingFactor": "fraction",
    "oomScoreAdj": range(-1000, 1001),
    "registerWithTaints": [_each("word", "effect key timeAdded value")],
    "reservedMemory": [{"limits": {ANY: "quantity"}, "numaNode": range(2**31)}],
    "shutdownGracePeriodByPodPriority": [
        {"priority": range(-(2**31), 2**31), "shutdownGracePeriodSeconds": range(2**31)}
    ],
    "staticPodURLHeader": {ANY: ["word"]},
    "tlsCurvePreferences": [range(2**16)],
    "tracing": {"endpoint": "text", "samplingRatePerMillion": range(1_000_001)},
    "userNamespaces": {"idsPerPod": range(2**32)},
}


def seconds_in(text: object) -> float | None:
    """The kubelet takes a duration only as text."""
    return parse_duration(text) if isinstance(text, str) else None


def whole_number(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else None


def typed(path: str, value: Any, shape: Any, unknown: list[tuple[str, Json]]) -> Any:
    """The value in the type that the kubelet wants. Keys that it lacks go to `unknown`, with the ones that it has."""
    if value is None:
        raise NodecareError(f"{path} has no value. Give one.")
    if isinstance(shape, dict):
        _require(isinstance(value, dict), path, value, "a mapping")
        unknown += [(f"{path}.{key}", shape) for key in value if key not in shape and ANY not in shape]
        return {
            str(key): typed(f"{path}.{key}", item, shape.get(key, shape.get(ANY)), unknown)
            for key, item in value.items()
        }
    if isinstance(shape, list):
        _require(isinstance(value, list), path, value, "a list")
        return [typed(f"{path}[{index}]", item, shape[0], unknown) for index, item in enumerate(value)]
    if isinstance(shape, range):
        number = whole_number(value)
        limit = "up" if shape.stop >= 2**31 else f"to {shape.stop - 1}"
        _require(number is not None and number in shape, path, value, f"a whole number from {shape.start} {limit}")
        return number
    return value if shape is None else _scalar(path, value, shape)


def _scalar(path: str, value: Any, shape: str) -> Any:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if shape == "switch":
        _require(text.lower() in ("true", "false"), path, value, "true or false")
        return text.lower() == "true"
    if shape == "fraction":
        _require(bool(re.fullmatch(r"0?\.[0-9]+|1(\.0*)?", text)), path, value, "a number above 0 and up to 1")
        return float(text)
    if shape == "duration or nanoseconds" and whole_number(value) is not None:
        return whole_number(value)
    if shape.startswith("duration"):
        _require(seconds_in(value) is not None, path, value, "a duration with its unit, such as 30s or 1m")
    elif shape == "quantity":
        _require(parse_quantity(text) is not None, path, value, "a quantity, such as 500m or 2Gi")
    else:
        # Only a word may be true or false. Elsewhere that is YAML's reading of something like no or off.
        scalar = isinstance(value, (str, int, float)) and (shape == "word" or not isinstance(value, bool))
        _require(scalar, path, value, "text, in quotes")
    return text


def _require(holds: bool, path: str, value: Any, wanted: str) -> None:
    if not holds:
        raise NodecareError(f"{path} is {value!r}. Give {wanted}.")
