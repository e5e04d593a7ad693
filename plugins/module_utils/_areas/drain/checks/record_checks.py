"""Records of ours that someone else has changed."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.campaigns.record import PREFIX, campaigns_on
from ...._domain.cordons.protection import RECORD, protection_of
from ...._domain.cordons.record import ANNOTATION, written_record
from ...._domain.disruption.surge_record import MARK, surge_record
from ...._domain.observation import Cluster, check
from ...._domain.pools.pause import PAUSE_ANNOTATION, written_pause
from ...._domain.pools.pools import POOLS
from ...._kube.objects import annotations_of, full_name, name_of, namespace_of, subject_of
from ...._model.data import Json
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from .findings import BAD_RECORD
from .inputs import PAUSED_CHECKS, SURGED


@check(BAD_RECORD, needs=[SURGED, PAUSED_CHECKS, POOLS])
def bad_records(cluster: Cluster) -> Iterator[Finding]:
    for obj, is_valid in _records(cluster):
        if keys := [key for key, valid in is_valid.items() if key in annotations_of(obj) and not valid]:
            group = str(obj.get("apiVersion")).rpartition("/")[0]
            kind = ".".join(filter(None, (obj["kind"].lower(), group)))
            place = [f"--namespace={namespace_of(obj)}"] if namespace_of(obj) else []
            command = ["kubectl", *place, "annotate", f"{kind}/{name_of(obj)}", *(f"{key}-" for key in keys)]
            yield BAD_RECORD.about(
                subject_of(obj),
                f"The annotation {listed(keys)} of {obj['kind']} {full_name(obj)} is no valid record, and is not used.",
                evidence=["Its content is not quoted, as anyone who may edit the object can have written it."],
                remedy=Remedy(BAD_RECORD.advice, command=shlex.join(command)),
            )


def _records(cluster: Cluster) -> Iterator[tuple[Json, dict[str, object]]]:
    """Each object that may have records, with what could be read of each, by its annotation."""
    for node in cluster.nodes:
        keys = [key for key in node.annotations if key.startswith(PREFIX)]
        campaigns = {key: campaigns_on(node).get(key.removeprefix(PREFIX)) for key in keys}
        yield node.raw, {ANNOTATION: written_record(node), RECORD: protection_of(node.raw), **campaigns}
    for deployment in cluster.optional(SURGED) or ():
        yield deployment, {MARK: surge_record(deployment)}
    for health_check in cluster.optional(PAUSED_CHECKS) or ():
        yield health_check, {RECORD: protection_of(health_check)}
    for pool in (cluster.optional(POOLS) or {}).values():
        yield pool.raw, {PAUSE_ANNOTATION: written_pause(pool.raw)}
