"""The kubelet's settings: checking what a user asks for, and the flags that stand for them."""

from __future__ import annotations

import re
from typing import Any

from ..._kube.durations import parse_duration
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.run import Run
from ..._model.text import suggestion

# The fields of KubeletConfiguration up to 1.34. The kubelet ignores any other without failing.
_FIELDS = """
address allowedUnsafeSysctls authentication authorization cgroupDriver cgroupRoot cgroupsPerQOS clusterDNS
clusterDomain configMapAndSecretChangeDetectionStrategy containerLogMaxFiles containerLogMaxSize
containerLogMaxWorkers containerLogMonitorInterval containerRuntimeEndpoint contentType cpuCFSQuota cpuCFSQuotaPeriod
cpuManagerPolicy cpuManagerPolicyOptions cpuManagerReconcilePeriod crashLoopBackOff enableContentionProfiling
enableControllerAttachDetach enableDebugFlagsHandler enableDebuggingHandlers enableProfilingHandler enableServer
enableSystemLogHandler enableSystemLogQuery enforceNodeAllocatable eventBurst eventRecordQPS evictionHard
evictionMaxPodGracePeriod evictionMinimumReclaim evictionPressureTransitionPeriod evictionSoft evictionSoftGracePeriod
failCgroupV1 failSwapOn featureGates fileCheckFrequency hairpinMode healthzBindAddress healthzPort httpCheckFrequency
imageGCHighThresholdPercent imageGCLowThresholdPercent imageMaximumGCAge imageMinimumGCAge
imagePullCredentialsVerificationPolicy imageServiceEndpoint iptablesDropBit iptablesMasqueradeBit
kernelMemcgNotification kubeAPIBurst kubeAPIQPS kubeReserved kubeReservedCgroup kubeletCgroups
localStorageCapacityIsolation logging makeIPTablesUtilChains maxOpenFiles maxParallelImagePulls maxPods
memoryManagerPolicy memorySwap memoryThrottlingFactor mergeDefaultEvictionSettings nodeLeaseDurationSeconds
nodeStatusMaxImages nodeStatusReportFrequency nodeStatusUpdateFrequency oomScoreAdj podCIDR podLogsDir podPidsLimit
podsPerCore port preloadedImagesVerificationAllowlist protectKernelDefaults providerID qosReserved readOnlyPort
registerNode registerWithTaints registryBurst registryPullQPS reservedMemory reservedSystemCPUs resolvConf
rotateCertificates runOnce runtimeRequestTimeout seccompDefault serializeImagePulls serverTLSBootstrap
showHiddenMetricsForVersion shutdownGracePeriod shutdownGracePeriodByPodPriority shutdownGracePeriodCriticalPods
singleProcessOOMKill staticPodPath staticPodURL staticPodURLHeader streamingConnectionIdleTimeout syncFrequency
systemCgroups systemReserved systemReservedCgroup tlsCertFile tlsCipherSuites tlsMinVersion tlsPrivateKeyFile
topologyManagerPolicy topologyManagerPolicyOptions topologyManagerScope tracing userNamespaces volumePluginDir
volumeStatsAggPeriod
""".split()  # noqa: SIM905
_WHOLE_NUMBER = re.compile(
    r"QPS$|Burst$|Port$|^port$|Percent$|Seconds$|^max[A-Z]|^podsPerCore$|^podPidsLimit$|MaxFiles$"
)
_PERIOD = re.compile(r"Frequency$|Timeout$|^(?!evictionMaxPod|evictionSoft).*Period$|GCAge$")
_SWITCH = re.compile(r"^(enable|fail|serialize|protect|rotate)[A-Z]|^(cgroupsPerQOS|cpuCFSQuota|serverTLSBootstrap)$")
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


def seconds_in(text: object) -> float | None:
    """The kubelet takes a duration only as text."""
    return parse_duration(text) if isinstance(text, str) else None


def whole_number(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else None


def shows(wanted: Any, present: Any) -> bool:
    """Whether a config that Go wrote has this value. It respells durations, adds defaults and leaves out zeroes."""
    if isinstance(wanted, dict):
        return all(
            shows(value, present.get(key) if isinstance(present, dict) else None) for key, value in wanted.items()
        )
    if present is None:
        return not wanted
    return bool(wanted == present or (seconds_in(wanted) is not None and seconds_in(wanted) == seconds_in(present)))


def checked_settings(run: Run) -> Json:
    """Templates and surveys give numbers as text, which the kubelet would not start with."""
    settings = run.params["settings"]
    if not settings:
        raise NodecareError("settings is empty. Give at least one, such as kubeAPIQPS: 50.")
    for field in settings:
        if not re.fullmatch(r"[a-zA-Z][\w-]*", str(field)) or field in ("kind", "apiVersion"):
            raise NodecareError(f"{field!r} is no setting. Give fields of KubeletConfiguration, such as kubeAPIQPS.")
        if field not in _FIELDS:
            plain = str(field).lower().replace("-", "").replace("_", "")
            meant = next((f" Did you mean {known}?" for known in _FIELDS if known.lower() == plain), None)
            run.refuse(
                "unknown-setting",
                f"The kubelet has no setting {field}, and would ignore it.{meant or suggestion(field, _FIELDS)}",
            )
    return {field: _checked(field, value) for field, value in settings.items()}


def _checked(field: str, value: Any) -> Any:
    if value is None:
        raise NodecareError(f"{field} has no value. Give one.")
    if _WHOLE_NUMBER.search(field):
        number, least = whole_number(value), -1 if field == "podPidsLimit" else 1 if "kubeAPI" in field else 0
        if number is None or not least <= number < 2**31:
            raise NodecareError(f"{field} is {value!r}. Give a whole number from {least} up.")
        return number
    if _PERIOD.search(field) and seconds_in(value) is None:
        raise NodecareError(f"{field} is {value!r}. Give a duration with its unit, such as 30s or 1m.")
    if _SWITCH.search(field):
        if str(value).lower() not in ("true", "false"):
            raise NodecareError(f"{field} is {value!r}. Give true or false.")
        return str(value).lower() == "true"
    return value
