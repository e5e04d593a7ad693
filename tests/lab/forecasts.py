"""Pods as the tests of forecasts need them."""

from .dumps import ago
from .objects import pod
from .scheduling import container

READY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
UNREADY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "False"}]}


def web(name="web-0", on="a", app="web", asks=None, status=READY, labels=None, metadata=None, **spec):
    """A pod of the Deployment named like its app."""
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"{app}-5d8", "uid": app, "controller": True}
    metadata = {"ownerReferences": [owner], "creationTimestamp": ago(9000), **(metadata or {})}
    labels = {"app": app, "pod-template-hash": "5d8", **(labels or {})}
    spec = {"containers": [container(**asks or {})], **spec}
    return pod(name, on, labels=labels, metadata=metadata, spec=spec, status=status)
