"""Pods that a cordon does not keep off a node."""

from __future__ import annotations

import dataclasses

from ..._kube.kinds import POD
from ..._kube.objects import controller_of, field_owners
from ..._kube.trim import trimmer
from ..._model.data import Json
from ..scheduling.constraints import CORDON_TAINT, tolerates

_WHO_CHOSE_THE_NODE = trimmer({"manager": True, "fieldsV1": {"f:spec": {"f:nodeName": True}}})
# What is read of the pods on a node that is being taken out or brought back.
POD_ON_A_NODE = dataclasses.replace(
    POD,
    keep={
        "metadata": {**POD.keep["metadata"], "managedFields": _WHO_CHOSE_THE_NODE},
        "spec": {
            key: POD.keep["spec"][key]
            for key in ("nodeName", "tolerations", "volumes", "terminationGracePeriodSeconds")
        },
        "status": {
            "phase": True,
            "conditions": {"type": True, "status": True},
            "containerStatuses": {"state": {"running": True}},
        },
    },
)


def can_return(pod: Json) -> bool:
    """Its controller's next pod could land on the node in spite of the cordon."""
    pinned = any(one.get("manager") == "kube-controller-manager" for one in field_owners(pod, "spec", "nodeName"))
    return bool(controller_of(pod)) and (pinned or tolerates(pod["spec"], CORDON_TAINT))
