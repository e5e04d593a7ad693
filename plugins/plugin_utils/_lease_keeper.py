"""Renewing a Lease between the task that takes it and the one that releases it."""

from __future__ import annotations

import contextlib

from ..module_utils._domain.leases.lease import RENEW_SECONDS, Leases
from ..module_utils._kube.run import ClusterRun
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.run import Run
from ._playbook_process import playbook_ends_within, start_in_background


def keep_lease(run: Run) -> None:
    params = run.params

    def renew() -> None:
        leases = Leases(ClusterRun({**params, "cluster_id": None}, False).client, params["holder"], params["duration"])
        while not playbook_ends_within(RENEW_SECONDS):
            with contextlib.suppress(NodecareError):
                if not leases.renew(params["name"].strip()):
                    return

    if params["state"] == "present" and run.changed and not run.check_mode:
        start_in_background(renew)
