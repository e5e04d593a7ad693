"""Recognising objects that a GitOps tool or Hive would put back as they were."""

from __future__ import annotations

import contextlib
import json

from .._model.data import Json, dig
from .objects import annotations_of, field_owners, labels_of

HIVE_MANAGED, HIVE_POOL = "hive.openshift.io/managed", "hive.openshift.io/machine-pool"

_APPLIED_COPY = "kubectl.kubernetes.io/last-applied-configuration"
_MANAGERS = {
    "argocd-controller": "Argo CD",
    "argocd-application-controller": "Argo CD",
    "kustomize-controller": "Flux",
    "helm-controller": "Flux",
}
# app.kubernetes.io/instance is left out: Argo CD may track by it, but so does nearly every Helm chart.
_MARKS = {
    "argocd.argoproj.io/tracking-id": "Argo CD application",
    "argocd.argoproj.io/instance": "Argo CD application",
    "kustomize.toolkit.fluxcd.io/name": "Flux Kustomization",
    "helm.toolkit.fluxcd.io/name": "Flux HelmRelease",
}


def gitops_owner(obj: Json, *field: str) -> str | None:
    """Who keeps this object in Git. With a field's path, None also where the object shows that Git leaves it out."""
    marks = {**labels_of(obj), **annotations_of(obj)}
    marked = next((f"{tool} {marks[key].split(':')[0]}" for key, tool in _MARKS.items() if marks.get(key)), None)
    # Hive labels a MachinePool's objects alike, but resets only their size and bounds.
    if marks.get(HIVE_MANAGED) == "true" and obj.get("kind") not in ("MachineSet", "MachineAutoscaler"):
        marked = marked or "a Hive SyncSet on the hub cluster"
    writers = _writers(obj)
    if not (marked or writers) or (field and git_declares(obj, *field) is False):
        return None
    return marked or _MANAGERS[writers[0]["manager"]]


def git_declares(obj: Json, *field: str) -> bool | None:
    """Whether the manifest that was last applied has this field. None where the object does not show it."""
    writers = _writers(obj)
    owning = [entry for entry in field_owners(obj, *field) if entry in writers]
    # After a client-side apply, managedFields gives the tool the CRD's defaults too, and loses what others rewrite.
    if not any(entry.get("operation") == "Apply" for entry in writers):
        with contextlib.suppress(KeyError, TypeError, ValueError, RecursionError):
            return dig(json.loads(annotations_of(obj)[_APPLIED_COPY]), *field) is not None
    return bool(owning) if writers else None


def _writers(obj: Json) -> list[Json]:
    return [entry for entry in dig(obj, "metadata", "managedFields", default=[]) if entry.get("manager") in _MANAGERS]
