"""What every dump has in common, whoever wrote it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from .._kube.kinds import CLUSTER_VERSION, NODE
from .._kube.lookup import list_if_possible
from .._kube.objects import annotations_of, labels_of, namespace_of
from .._kube.selectors import parse_selector, selects
from .._kube.source import Objects, Source
from .._model.data import Json, dig
from .._model.errors import NodecareError, Unavailable
from .._model.findings import Skipped


class Saved(Source):
    live = False
    gaps: Sequence[Skipped] = ()  # What was left out or overruled.
    scope: Sequence[str] | None = None  # The Nodes that it was saved for, if not all.
    contents: Json  # What it held, for the report.

    def node_facts(self) -> Mapping[str, Json]:
        """Facts that were saved as facts, by host."""
        return {}

    def require_cluster(self, expected: str) -> None:
        """A diagnosis changes nothing, so a dump that does not name its cluster is read, and the report says so."""
        actual = self.cluster_id()
        if actual == expected:
            return
        if actual and (self.live or not self._lacks_openshifts_id()):
            raise NodecareError(
                f"The dump is of the cluster {actual}, not {expected}. Give the right dump, or correct the cluster id."
            )
        reason = (
            f"The dump does not hold its cluster's id, so it may not be of {expected}. "
            "Add: oc get clusterversion -o yaml, or without OpenShift: kubectl get namespace kube-system -o yaml"
        )
        self.gaps = [*self.gaps, Skipped(reason)]

    def _lacks_openshifts_id(self) -> bool:
        nodes = list_if_possible(self, NODE) or ()
        is_openshift = any(
            "openshift.io/" in key for node in nodes for key in (*labels_of(node), *annotations_of(node))
        )
        try:
            return is_openshift and not self.get(CLUSTER_VERSION, "version")
        except Unavailable:
            return True


def selected(objects: Iterable[Json], namespace: str | None, labels: str | None, fields: str | None) -> Objects:
    selector = parse_selector(labels or "")
    return [
        obj
        for obj in objects
        if namespace in (None, namespace_of(obj)) and _has_fields(obj, fields)
        if not labels or selects(selector, labels_of(obj))
    ]


def count_by_kind(lists: Iterable[Objects]) -> dict[str, int]:
    """An object that is in several of the lists counts once."""
    names = {
        (obj["kind"], obj.get("apiVersion"), namespace_of(obj), dig(obj, "metadata", "name"))
        for objects in lists
        for obj in objects
    }
    return dict(sorted(Counter(name[0] for name in names).items()))


def _has_fields(obj: Json, fields: str | None) -> bool:
    for term in filter(None, (fields or "").split(",")):
        path, _sign, value = term.replace("==", "=").partition("=")
        if (str(dig(obj, *path.rstrip("!").split("."), default="")) == value) == path.endswith("!"):
            return False
    return True
