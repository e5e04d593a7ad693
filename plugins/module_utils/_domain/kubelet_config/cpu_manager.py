"""The kubelet's CPU manager. It does not start after a change of its policy or, if that is static, of the CPUs."""

from __future__ import annotations

from ..._model.data import dig
from .cpu_lists import cpus_text, parse_cpus
from .manager_files import ManagerFiles

CPU_STATE = "cpu_manager_state"
_POLICY = "cpuManagerPolicy", "cpu-manager-policy", "none"  # Its field, its flag and its default.


class CpuManager:
    def __init__(self, kubelet: ManagerFiles) -> None:
        self._kubelet, self._state = kubelet, kubelet.state(CPU_STATE)
        self._configured = kubelet.setting(*_POLICY)
        self.reserved = parse_cpus(kubelet.setting("reservedSystemCPUs", "reserved-cpus"))

    @property
    def policy(self) -> str | None:
        """The state file's own, else the configured one. None where neither can be read."""
        policy = self._state.get("policyName") or self._configured
        return str(policy) if policy else None

    @property
    def options(self) -> list[str]:
        """Those that are on, such as full-pcpus-only."""
        given = self._kubelet.setting("cpuManagerPolicyOptions", "cpu-manager-policy-options")
        if not isinstance(given, dict):
            given = dict(pair.partition("=")[::2] for pair in str(given or "").split(","))
        return sorted(name for name, value in given.items() if str(value).lower() == "true")

    @property
    def booked(self) -> set[int] | None:
        """The CPUs that containers have for themselves. None without a state file of the static policy."""
        if self._state.get("policyName") != "static":
            return None
        entries = dig(self._state, "entries", default={})
        pods = entries.values() if isinstance(entries, dict) else ()
        # Before 1.18, the entries were by container and not by pod.
        lists = (cpus for pod in pods for cpus in (pod.values() if isinstance(pod, dict) else [pod]))
        return {cpu for cpus in lists for cpu in parse_cpus(cpus)}

    def differences(self) -> list[str]:
        """Why the kubelet would not accept its state file."""
        stated, booked = self._state.get("policyName"), self.booked
        if not stated or self._kubelet.is_removed_at_start(CPU_STATE):
            return []
        if other := self._kubelet.other_policy(stated, *_POLICY):
            return [f"the CPU manager's policy is set to {other} instead of {stated}"]
        online = set(parse_cpus(self._kubelet.files.read("sys/devices/system/cpu/online")))
        if booked is None or not online:
            return []
        recorded = booked | set(parse_cpus(self._state.get("defaultCpuSet")))
        # Under strict-cpu-reservation, the file leaves out the reserved CPUs.
        if "strict-cpu-reservation" in self.options:
            recorded |= set(self.reserved) or online - recorded
        if recorded != online:
            return [f"the CPUs {cpus_text(online)} are online instead of {cpus_text(recorded)}"]
        taken = booked & set(self.reserved)
        return [f"the CPUs {cpus_text(taken)} are reserved now, and booked for containers"] if taken else []
