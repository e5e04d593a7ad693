"""Adding a replica to a Deployment, and taking it away again."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..._kube.client import FIELD_MANAGER
from ..._kube.kinds import DEPLOYMENT, Kind
from ..._kube.objects import name_of, namespace_of
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from .surge_record import MARK, SurgeRecord, surge_record
from .surge_rules import SCALERS, SurgeRules, usual_replicas


def add_replica(run: ClusterRun, rules: SurgeRules, deployment: Json, nodes: Sequence[str]) -> int:
    """Returns the raised count. One that an earlier run has raised is taken over."""
    count = usual_replicas(deployment) + 1
    # The Deployment's mark comes first, as it is what the next run looks for.
    _raise(run, DEPLOYMENT, deployment, "replicas", count, nodes)
    if found := rules.scaler_of(deployment):
        scaler, raw = found
        _raise(run, scaler.kind, raw, scaler.minimum, count, nodes)
        _raise(run, DEPLOYMENT, deployment, "replicas", count, nodes)  # In case that it was put back meanwhile.
    return count


def remove_replicas(run: ClusterRun, nodes: Collection[str]) -> None:
    """Those that were added for these nodes, by this run or an earlier one."""
    if deployments := _marked(run, DEPLOYMENT, nodes):
        for kind in (scaler.kind for scaler in SCALERS):
            for obj in _marked(run, kind, nodes):
                _restore(run, kind, obj, nodes)
        for obj in deployments:
            _restore(run, DEPLOYMENT, obj, nodes)


def _marked(run: ClusterRun, kind: Kind, nodes: Collection[str]) -> list[Json]:
    try:
        marked = run.client.list(kind, labels=MARK)
    except Unavailable:
        return []
    return [obj for obj in marked if (record := surge_record(obj)) and not set(record.nodes).isdisjoint(nodes)]


def _raise(run: ClusterRun, kind: Kind, obj: Json, field: str, count: int, nodes: Sequence[str]) -> None:
    def decide(raw: Json) -> Json | None:
        now, record = dig(raw, "spec", field), surge_record(raw)
        if record and (record.still_holds(raw) or (now == record.before and record.during == count)):
            return replace(record, nodes=tuple(sorted({*record.nodes, *nodes}))).to_patch()
        raised = SurgeRecord(field, now, count, tuple(sorted(nodes)), run.client.now())
        return raised.to_patch() if (now or 0) < count else None

    run.update(kind, name_of(obj), decide, namespace=namespace_of(obj))


def _restore(run: ClusterRun, kind: Kind, obj: Json, nodes: Collection[str]) -> None:
    def decide(raw: Json) -> Json | None:
        record = surge_record(raw)
        if record is None:
            return None
        still_ours = record.still_holds(raw)
        if still_ours and (others := tuple(name for name in record.nodes if name not in nodes)):
            return replace(record, nodes=others).to_patch()
        if not still_ours:
            run.warn(f"Someone has changed the {record.field} of {kind.kind} {name_of(raw)}, so it stays as it is.")
        unmarked = {"metadata": {"labels": {MARK: None}, "annotations": {MARK: None}}}
        return {**unmarked, "spec": {record.field: record.before}} if still_ours else unmarked

    restored = run.update(kind, name_of(obj), decide, namespace=namespace_of(obj), known=obj)
    if not run.check_mode:
        run.update(kind, name_of(obj), _giving_back, namespace=namespace_of(obj), known=restored)


def _giving_back(raw: Json) -> Json | None:
    """While we own the count, a server-side apply of another one is a conflict."""
    entries = dig(raw, "metadata", "managedFields", default=[])
    others = [entry for entry in entries if entry.get("manager") != FIELD_MANAGER]
    if surge_record(raw) or others == entries:
        return None
    # The API server takes an empty list for "no change".
    return {"metadata": {"managedFields": others or [{}]}}
