"""Renewing a Lease between the task that takes it and the one that releases it."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from ..module_utils._domain.leases.lease import RENEW_SECONDS, SECONDS, Leases
from ..module_utils._kube.run import ClusterRun
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.run import Run
from ._playbook_process import playbook_ends_within, start_in_background


def keep_leases(run: Run, node_names: Sequence[str], seconds: int = SECONDS) -> None:
    def renew() -> None:
        client = ClusterRun({**run.params, "cluster_id": None}, False).client
        leases, held = Leases(client, run.params["holder"], seconds), list(node_names)
        while held and not playbook_ends_within(RENEW_SECONDS):
            with contextlib.suppress(NodecareError):
                held = [name for name in held if leases.renew(name)]

    if node_names and not run.check_mode:
        start_in_background(renew)
