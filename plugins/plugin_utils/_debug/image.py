"""Choosing the debug pod's image."""

from __future__ import annotations

import contextlib

from ...module_utils._kube.client import Client
from ...module_utils._kube.kinds import DAEMON_SET, Kind
from ...module_utils._model.data import dig
from ...module_utils._model.errors import Unavailable

IMAGE_STREAM = Kind("ImageStream", "imagestreams", "image.openshift.io", namespaced=True)
ANYWHERE = "busybox:stable"


def default_image(client: Client) -> str:
    """On OpenShift, an image of the release itself, which a disconnected cluster has. The first is on every node."""
    with contextlib.suppress(Unavailable):
        daemon = client.get(DAEMON_SET, "machine-config-daemon", "openshift-machine-config-operator")
        for container in dig(daemon, "spec", "template", "spec", "containers", default=[]):
            if container["name"] == "machine-config-daemon":
                return str(container["image"])
    with contextlib.suppress(Unavailable):
        for tag in dig(client.get(IMAGE_STREAM, "tools", "openshift"), "status", "tags", default=[]):
            if tag.get("tag") == "latest" and tag.get("items"):
                return str(tag["items"][0]["dockerImageReference"])
    return ANYWHERE
