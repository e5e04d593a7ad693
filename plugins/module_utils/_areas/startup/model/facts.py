"""The facts that the startup area gathers on a node."""

from __future__ import annotations

from ...._domain.kubelet_config.node_settings import KUBELET_FACT, read_kubelet
from ...._domain.kubelet_log.sources import STARTUP_FACT, read_startup
from ...._host.facts import Readers
from .mount_facts import MOUNTS_FACT, read_mounts

READERS: Readers = {
    MOUNTS_FACT: read_mounts,
    STARTUP_FACT: read_startup,
    KUBELET_FACT: read_kubelet,
}
