"""Cutting a collection down to what the checks read, and masking the rest."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

from .._model.data import Json
from .._model.secrets import REDACTED, SECRET_NAME
from .._model.untrusted import cleaned

_NEVER_READ = re.compile(
    r"args|command|httpHeaders|staticPodURLHeader|stringData|binaryData|cloudInit\w*|helm|volumeAttributes|flexVolume"
    r"|triggers|[\w.-]*(?:user|custom)-?data(?:Base64)?",
    re.IGNORECASE,
)
_ENVIRONMENT = re.compile(r"env|\w+Env|environment")
_PATH_TO_SECRET = re.compile(r"/(?:env|args|command)(?:/|$)")
_LABELS = ("labels", "matchLabels", "nodeSelector")
# A check that reads another one makes collect warn, as the collection then gives other findings.
_READ_ANNOTATIONS = re.compile(
    r"(?:(?:campaign\.|state\.)?nodecare\.core|(?:machine|machineconfiguration|autoscaling)\.openshift\.io|cluster\.x-k8s\.io"
    r"|(?:capacity\.)?cluster-autoscaler\.kubernetes\.io|karpenter\.sh|hive\.openshift\.io)/.+"
    r"|.+/generated-by-controller-version|.+\.kubevirt\.io/jsonpatch|kubevirt\.io/(?:heartbeat|domain)"
    r"|kubernetes\.io/config\.(?:hash|mirror)|batch\.kubernetes\.io/job-index-failure-count"
    r"|argocd\.argoproj\.io/(?:tracking-id|instance)|\w+\.toolkit\.fluxcd\.io/name|app\.kubernetes\.io/instance"
    r"|weave\.works/kured-reboot-in-progress|sriovnetwork\.openshift\.io/state|metal3\.io/BareMetalHost"
    r"|tuned\.openshift\.io/bootcmdline|performance\.openshift\.io/pause-reconcile|hypershift\.openshift\.io/nodePool"
    r"|kubeletconfig\.experimental|autoscaling\.keda\.sh/paused(?:-replicas)?"
)


def redacted(value: Any) -> Any:
    """A part with nothing to take out is returned itself, so that equal parts stay shared."""
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, dict):
        patches_secret = value.keys() >= {"op", "path"} and _PATH_TO_SECRET.search(str(value["path"]))
        clean: Any = {
            cleaned(str(key)): REDACTED if patches_secret and key == "value" else _member(str(key), part)
            for key, part in value.items()
        }
    elif isinstance(value, (list, tuple)):
        clean = [redacted(part) for part in value]
    else:
        return value
    return value if clean == value else clean


def _member(key: str, value: Any) -> Any:
    if not value:
        return value
    if not _is_special(key):
        return redacted(value)
    if _NEVER_READ.fullmatch(key) or key.endswith("/last-applied-configuration"):
        return REDACTED if isinstance(value, str) else [] if isinstance(value, list) else {}
    if _ENVIRONMENT.fullmatch(key) and isinstance(value, list):
        return [{"name": redacted(entry.get("name"))} for entry in value if isinstance(entry, dict)]
    if key == "annotations" and isinstance(value, dict):
        return redacted({name: text for name, text in value.items() if _READ_ANNOTATIONS.fullmatch(str(name))})
    if key in _LABELS and isinstance(value, dict):
        return _labels(value)
    return REDACTED if isinstance(value, str) and SECRET_NAME.search(key) else redacted(value)


def _labels(labels: Json) -> Json:
    """Selectors must still match, whatever a label is called."""
    return {cleaned(str(name)): redacted(value) for name, value in labels.items()}


@lru_cache(maxsize=2**12)
def _is_special(key: str) -> bool:
    is_named = key in (*_LABELS, "annotations") or key.endswith("/last-applied-configuration")
    return is_named or bool(_NEVER_READ.fullmatch(key) or _ENVIRONMENT.fullmatch(key) or SECRET_NAME.search(key))


def _text(text: str) -> str:
    if text.lstrip()[:1] in ("{", "["):
        # Annotations hold patches as JSON, and a kubelet gives its settings so.
        try:
            data = json.loads(text)
            return cleaned(text) if (clean := redacted(data)) == data else json.dumps(clean)
        except (ValueError, RecursionError):
            pass
    return cleaned(text)
