"""Removing a run's debug pods when it ends. No task can, since none knows that it is the last."""

from __future__ import annotations

import contextlib
import hashlib
import time
from pathlib import Path

from ansible import constants

from ...module_utils._kube.client import Client
from ...module_utils._kube.kinds import DEBUG_POD_LABEL, POD
from ...module_utils._kube.objects import is_terminating, labels_of
from ...module_utils._kube.run import ClusterRun
from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.waiting import Waiter
from .._playbook_process import RUN_TOKEN, playbook_ends_within, start_in_background
from .pod import has_ended

_PREFIX = "nodecare-cleanup-"
_ATTEMPTS = 5


def arrange_cleanup(login: Json, server: str, namespace: str) -> None:
    """Starts the one process that waits to clean this namespace, unless it is there already."""
    marker = Path(constants.DEFAULT_LOCAL_TMP, _PREFIX + hashlib.sha256(f"{server} {namespace}".encode()).hexdigest())
    try:
        marker.touch(exist_ok=False)
    except FileExistsError:
        return

    def wait_then_remove() -> None:
        try:
            client = ClusterRun({**login, "cluster_id": None}, False).client
            while not playbook_ends_within(0.1) and not _is_due(marker):
                pass
            for _attempt in range(_ATTEMPTS):
                with contextlib.suppress(NodecareError):
                    _remove_pods(client, namespace)
                    return
                time.sleep(1)
        finally:
            marker.unlink(missing_ok=True)

    start_in_background(wait_then_remove)


def clean_up_now(seconds: float = 120) -> None:
    """In a container, as under AWX, nothing outlives the playbook. So our own playbooks ask before they end."""
    markers = list(Path(constants.DEFAULT_LOCAL_TMP).glob(f"{_PREFIX}*"))
    for marker in markers:
        marker.write_text("now")
    Waiter(seconds, every=0.05).until(lambda: not any(marker.exists() for marker in markers))


def _remove_pods(client: Client, namespace: str) -> None:
    for pod in client.list(POD, namespace, labels=DEBUG_POD_LABEL):
        # Pods that expired after their run was killed go too.
        if not is_terminating(pod) and (labels_of(pod)[DEBUG_POD_LABEL] == RUN_TOKEN or has_ended(pod)):
            client.delete(POD, pod, exact=False)


def _is_due(marker: Path) -> bool:
    with contextlib.suppress(OSError):
        return marker.stat().st_size > 0
    return True
