"""The fact nodecare_health. Each part is read with a deadline of its own, so a dead mount costs only that part."""

from __future__ import annotations

import time
from functools import partial

from ...._host.deadline import within
from ...._host.facts import Readers
from ...._host.files import HostFiles, RootFiles
from ...._model.data import Json
from ...._model.errors import Unavailable
from .disk_facts import read_filesystems
from .host_facts import (
    is_set_up_by_kubeadm,
    read_boot_time,
    read_certificates,
    read_clock,
    read_full_process_limits,
    read_kernel_faults,
    read_other_kernel_lines,
    read_swap,
    read_system_memory,
)
from .mount_probes import read_hung_mounts
from .network_facts import read_network
from .service_facts import read_failed_units, read_logs, read_units
from .trait_facts import cgroup_drivers_differ, read_changes, read_traits

HEALTH_FACT = "nodecare_health"
DEFAULT_TIMEOUT = 20
_PARTS = {
    "units": read_units,
    "logs": read_logs,
    "clock": read_clock,
    "certificates": read_certificates,
    "swap": read_swap,
    "kernel_faults": read_kernel_faults,
    "kernel_lines": read_other_kernel_lines,
    "system_memory_bytes": read_system_memory,
    "network": read_network,
    "hung_mounts": read_hung_mounts,
    "full_process_limits": read_full_process_limits,
    "failed_units": read_failed_units,
    "traits": read_traits,
    "changes": read_changes,
    "cgroup_drivers_differ": cgroup_drivers_differ,
    "kubeadm": is_set_up_by_kubeadm,
}


def read_health(files: HostFiles, timeout: float = DEFAULT_TIMEOUT) -> Json:
    on_disk = isinstance(files, RootFiles)
    fact: Json = {"time": time.time() if files.live else None, "booted": read_boot_time(files), "unread": {}}
    for name, read in _PARTS.items():
        try:
            fact[name] = within(timeout, partial(read, files)) if on_disk else read(files)
        except Unavailable as reason:
            fact[name], fact["unread"][name] = None, str(reason)
    fact["filesystems"] = read_filesystems(files, timeout)
    return fact


READERS: Readers = {HEALTH_FACT: read_health}
