"""What a pod's persistent volumes ask of a node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..._kube.kinds import CLAIM, MIGRATED_VOLUMES, VOLUME, Kind
from ..._kube.lookup import list_if_possible
from ..._kube.objects import full_name, is_terminating, labels_of, name_of, namespace_of
from ..._kube.source import Source
from ..._model.data import Json, dig

CSI_NODE = Kind("CSINode", "csinodes", "storage.k8s.io", keep={"metadata": {"name": True}, "spec": True})
CSI_DRIVER = Kind(
    "CSIDriver", "csidrivers", "storage.k8s.io", keep={"metadata": {"name": True}, "spec": {"attachRequired": True}}
)
_PLACE_LABELS = {
    f"{prefix}/{place}": f"topology.kubernetes.io/{place}"
    for prefix in ("topology.kubernetes.io", "failure-domain.beta.kubernetes.io")
    for place in ("zone", "region")
}
Disk = tuple[str, str]  # A CSI driver, and its handle.


@dataclass(frozen=True, eq=False)
class Volume:
    claim: Json
    raw: Json

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def disk(self) -> Disk | None:
        spec = self.raw.get("spec") or {}
        if "csi" in spec:
            return spec["csi"].get("driver"), spec["csi"].get("volumeHandle")
        migrated = ((driver, dig(spec, source, field)) for source, (driver, field) in MIGRATED_VOLUMES.items())
        return next((disk for disk in migrated if disk[1]), None)

    @property
    def is_for_one_node(self) -> bool:
        return not {"ReadWriteMany", "ReadOnlyMany"} & set(dig(self.claim, "spec", "accessModes", default=()))

    @property
    def node_terms(self) -> list[Json] | None:
        """A node must meet one of these. None for a volume that any node can reach."""
        terms = dig(self.raw, "spec", "nodeAffinity", "required", "nodeSelectorTerms")
        places = [
            {"key": _PLACE_LABELS[key], "operator": "In", "values": value.split("__")}
            for key, value in labels_of(self.raw).items()
            if key in _PLACE_LABELS
        ]
        return terms or ([{"matchExpressions": places}] if places else None)


def claims_of(pod: Json) -> Iterator[str]:
    for volume in dig(pod, "spec", "volumes", default=()):
        if "persistentVolumeClaim" in volume:
            yield f"{namespace_of(pod)}/{dig(volume, 'persistentVolumeClaim', 'claimName')}"
        elif "ephemeral" in volume:
            yield f"{full_name(pod)}-{volume.get('name')}"


class Volumes:
    """Nothing is read until a pod with a claim is asked about."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def of(self, pod: Json) -> list[Volume]:
        """Those that are bound, and could be read."""
        return [volume for claim in claims_of(pod) if (volume := self._by_claim.get(claim))]

    def why_unknown(self, pod: Json) -> str | None:
        if any("ephemeral" in volume for volume in dig(pod, "spec", "volumes", default=())):
            return "its replacement needs a new ephemeral volume, and where one can be made is not modelled"
        for claim in claims_of(pod):
            if claim not in self._by_claim:
                return f"the volume of its claim {claim} is not bound, or could not be read"
            if self._by_claim[claim].disk and self._limits is None:
                return "the nodes' limits of attached volumes (csinodes) could not be read"
        return None

    def attaches_to_one_node(self, volume: Volume) -> bool:
        """As the attach controller decides it, by the volume's own modes. A driver is taken to attach."""
        modes = dig(volume.raw, "spec", "accessModes", default=())
        is_shared = bool({"ReadWriteMany", "ReadOnlyMany"} & set(modes))
        return volume.disk is not None and not is_shared and volume.disk[0] not in self._never_attaching

    def deleted_claims(self, pod: Json) -> list[str]:
        """Their finalizer keeps them only for as long as a pod uses them."""
        return [claim for claim in claims_of(pod) if claim in self._claims and is_terminating(self._claims[claim])]

    def attach_limit(self, node_name: str, driver: str) -> int | None:
        return (self._limits or {}).get((node_name, driver))

    @cached_property
    def _by_claim(self) -> dict[str, Volume]:
        volumes = {name_of(volume): volume for volume in list_if_possible(self._source, VOLUME) or ()}
        bound = ((claim, volumes.get(dig(claim, "spec", "volumeName"))) for claim in self._claims.values())
        return {full_name(claim): Volume(claim, volume) for claim, volume in bound if volume}

    @cached_property
    def _claims(self) -> dict[str, Json]:
        return {full_name(claim): claim for claim in list_if_possible(self._source, CLAIM) or ()}

    @cached_property
    def _never_attaching(self) -> set[str]:
        drivers = list_if_possible(self._source, CSI_DRIVER) or ()
        return {name_of(driver) for driver in drivers if dig(driver, "spec", "attachRequired") is False}

    @cached_property
    def _limits(self) -> dict[tuple[str, str], int] | None:
        nodes = list_if_possible(self._source, CSI_NODE)
        if nodes is None:
            return None
        return {
            (name_of(node), driver["name"]): count
            for node in nodes
            for driver in dig(node, "spec", "drivers", default=())
            if (count := dig(driver, "allocatable", "count")) is not None
        }
