"""Recognising objects that a GitOps tool would put back as they were."""

from __future__ import annotations

from .._data import Json, dig
from .objects import annotations_of, field_owners, labels_of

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
    """Who keeps this object in Git. With a field's path, None also where managedFields shows that Git leaves it out."""
    marks = {**labels_of(obj), **annotations_of(obj)}
    marked = next((f"{tool} {marks[key].split(':')[0]}" for key, tool in _MARKS.items() if marks.get(key)), None)
    writers = [
        entry for entry in dig(obj, "metadata", "managedFields", default=[]) if entry.get("manager") in _MANAGERS
    ]
    if not writers:
        return marked
    if field and not any(entry in writers for entry in field_owners(obj, *field)):
        return None
    return marked or _MANAGERS[writers[0]["manager"]]
