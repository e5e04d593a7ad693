"""The node_lease module."""

from __future__ import annotations

from ..._domain.leases.admission import Admission, claims_for
from ..._domain.leases.lease import RENEW_SECONDS, Leases, lease_name, new_holder
from ..._kube.lookup import named_nodes
from ..._kube.run import ClusterRun
from ..._model.errors import NodecareError


def lease_node(run: ClusterRun) -> None:
    params = run.params
    if params["duration"] < 2 * RENEW_SECONDS:
        raise NodecareError(f"duration is {params['duration']}. Give at least {2 * RENEW_SECONDS} seconds.")
    name = params["name"].strip()
    if params["state"] == "absent":
        leases = Leases(run.client, params["holder"] or new_holder())
        if leases.holders().get(name) == leases.holder:
            if not run.check_mode:
                leases.release(name)
            run.record(f"Lease {lease_name(name)}", {"holder": leases.holder}, {})
        return
    claims = claims_for(run, named_nodes(run.client, [name]), stops_work=True, limit="1")
    admission = Admission(run, params["duration"])
    run.result["holder"] = admission.leases.holder
    if admission.leases.holders().get(name) == admission.leases.holder:
        if not run.check_mode:
            admission.leases.renew(name)
    elif claims:
        admission.claim(claims)
        run.record(f"Lease {lease_name(name)}", {}, {"holder": admission.leases.holder})
