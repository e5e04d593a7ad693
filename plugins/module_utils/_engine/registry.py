"""The one list of areas. Every other is derived from these manifests."""

from __future__ import annotations

from .._areas.autoscaling.manifest import MANIFEST as AUTOSCALING
from .._areas.drain.manifest import MANIFEST as DRAIN
from .._areas.forecast.manifest import MANIFEST as FORECAST
from .._areas.health.manifest import MANIFEST as HEALTH
from .._areas.hugepages.manifest import MANIFEST as HUGEPAGES
from .._areas.placement.manifest import MANIFEST as PLACEMENT
from .._areas.startup.manifest import MANIFEST as STARTUP
from .._model.manifest import Manifest

MANIFESTS: dict[str, Manifest] = {
    manifest.name: manifest
    for manifest in sorted(
        (AUTOSCALING, DRAIN, FORECAST, HEALTH, HUGEPAGES, PLACEMENT, STARTUP), key=lambda manifest: manifest.order
    )
}
NAMES = tuple(MANIFESTS)
DEFAULT_NAMES = tuple(name for name in NAMES if MANIFESTS[name].by_default)
DESIRED_STATE = {variable.name: variable for manifest in MANIFESTS.values() for variable in manifest.desired}
