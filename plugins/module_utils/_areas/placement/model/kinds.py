"""The objects through which a placement travels, and where each keeps it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...._kube.kinds import KUBEVIRT, Kind
from ...._kube.trim import metadata
from ...._model.data import Json, dig

INFRA, WORKLOADS = SIDES = ("infra", "workloads")
Path = tuple[str, ...]

_OLM = "operators.coreos.com"

HYPERCONVERGED = Kind("HyperConverged", "hyperconvergeds", "hco.kubevirt.io", ("v1", "v1beta1"), namespaced=True)
SUBSCRIPTION = Kind("Subscription", "subscriptions", _OLM, ("v1alpha1",), namespaced=True)
SERVICE_VERSION = Kind("ClusterServiceVersion", "clusterserviceversions", _OLM, ("v1alpha1",), namespaced=True)
INSTALL_PLAN = Kind(
    "InstallPlan",
    "installplans",
    _OLM,
    ("v1alpha1",),
    namespaced=True,
    keep={"metadata": metadata(), "spec": True, "status": {"phase": True}},
)

HCO_PATHS: Mapping[str, Mapping[str, Path]] = {
    "v1beta1": {side: ("spec", side, "nodePlacement") for side in SIDES},
    "v1": {
        INFRA: ("spec", "deployment", "nodePlacements", "infra"),
        WORKLOADS: ("spec", "deployment", "nodePlacements", "workload"),
    },
}


def hco_path(hco: Json, side: str) -> Path:
    """By the object's own version: the other version's path would be dropped without an error."""
    return HCO_PATHS["v1" if str(hco.get("apiVersion")).endswith("/v1") else "v1beta1"][side]


def nested(path: Path, value: Any) -> Json:
    return {path[0]: nested(path[1:], value) if path[1:] else value}


def asked_of(hco: Json, side: str) -> Json:
    return dict(dig(hco, *hco_path(hco, side), default={}))


@dataclass(frozen=True, eq=False)
class Operand:
    """A CR that the HyperConverged operator writes for another operator."""

    kind: Kind
    paths: Mapping[str, Path]
    patch_annotation: str = ""


_SHORT_PATHS = {INFRA: ("spec", "infra"), WORKLOADS: ("spec", "workload")}

COMPUTE = Operand(KUBEVIRT, HCO_PATHS["v1beta1"], "kubevirt.kubevirt.io/jsonpatch")
STORAGE = Operand(
    Kind("CDI", "cdis", "cdi.kubevirt.io", ("v1beta1", "v1alpha1")),
    _SHORT_PATHS,
    "containerizeddataimporter.kubevirt.io/jsonpatch",
)
NETWORK = Operand(
    Kind(
        "NetworkAddonsConfig", "networkaddonsconfigs", "networkaddonsoperator.network.kubevirt.io", ("v1", "v1alpha1")
    ),
    {side: ("spec", "placementConfiguration", side) for side in SIDES},
    "networkaddonsconfigs.kubevirt.io/jsonpatch",
)
TEMPLATES = Operand(
    Kind("SSP", "ssps", "ssp.kubevirt.io", ("v1beta3", "v1beta2", "v1beta1"), namespaced=True),
    {INFRA: ("spec", "templateValidator", "placement")},
    "ssp.kubevirt.io/jsonpatch",
)
QUOTA = Operand(Kind("AAQ", "aaqs", "aaq.kubevirt.io", ("v1alpha1",)), _SHORT_PATHS)
MIGRATION = Operand(
    Kind("MigController", "migcontrollers", "migrations.kubevirt.io", ("v1alpha1",), namespaced=True),
    {INFRA: ("spec", "infra")},
)
OPERANDS = (COMPUTE, STORAGE, NETWORK, TEMPLATES, QUOTA, MIGRATION)
