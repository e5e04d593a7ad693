"""The facts that the startup area gathers on a node."""

from __future__ import annotations

from .._host.facts import Readers
from .log_sources import STARTUP_FACT, read_startup
from .mount_facts import MOUNTS_FACT, read_mounts
from .node_settings import KUBELET_FACT, read_kubelet

READERS: Readers = {
    MOUNTS_FACT: read_mounts,
    STARTUP_FACT: read_startup,
    KUBELET_FACT: read_kubelet,
}
