"""Asking the node's container runtime which pods it knows."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Sequence, Sized

from ...._domain.kubelet_config.config_text import ConfigText
from ...._domain.kubelet_config.kubelet_process import Kubelet
from ...._domain.kubelet_config.node_settings import config_paths, content_of
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.data import dig
from ...._model.errors import NodecareError

_UID_LABEL = "io.kubernetes.pod.uid"
_CONTAINERD = "unix:///run/containerd/containerd.sock"


def known_to_runtime(files: RootFiles, kubelet: Kubelet | None, uids: Sequence[str]) -> set[str]:
    """Those of the pods that have a sandbox, running or not. With no clear answer it raises, and never guesses."""
    programs, endpoint = Programs(files), _endpoint(files, kubelet)
    try:
        if programs.find("crictl"):
            known = _of_crictl(programs, endpoint)
            _require_some(known, kubelet)
            return set(uids) & known
        if programs.find("ctr") and "containerd" in (endpoint or _CONTAINERD) and kubelet:
            address = (endpoint or _CONTAINERD).removeprefix("unix://")
            listing = (f"--address={address}", "--namespace=k8s.io", "containers", "list", "--quiet")
            _require_some(programs.run("ctr", *listing).strip(), kubelet)
            return {uid for uid in uids if programs.run("ctr", *listing, f'labels."{_UID_LABEL}"=="{uid}"').strip()}
        problem = "This node has no crictl program."
    except NodecareError as error:
        problem = str(error)
    raise NodecareError(f"Nothing was unmounted, as the runtime's pods are unknown. {problem} Make crictl pods work.")


def _require_some(listed: Sized, kubelet: Kubelet | None) -> None:
    """A kubelet always has some pod, so an empty list is that of another runtime, or of one that lost its state."""
    if kubelet and not len(listed):
        raise NodecareError("The runtime lists no pod at all while the kubelet runs, so it may be the wrong one.")


def _of_crictl(programs: Programs, endpoint: str | None) -> set[str]:
    output = programs.run("crictl", *([f"--runtime-endpoint={endpoint}"] if endpoint else []), "pods", "-o", "json")
    try:
        sandboxes = json.loads(output)["items"]
        uids = {dig(sandbox, "metadata", "uid") or sandbox["labels"][_UID_LABEL] for sandbox in sandboxes}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise NodecareError("crictl pods gave no list of pods.") from None
    return set(map(str, uids))


def _endpoint(files: RootFiles, kubelet: Kubelet | None) -> str | None:
    """The kubelet's own. A node may run two runtimes, and the other one knows no pod at all."""
    endpoint = kubelet.flags.get("container-runtime-endpoint") if kubelet else None
    for path in [] if endpoint else config_paths(files, kubelet):
        with contextlib.suppress(NodecareError):
            endpoint = ConfigText(path, content_of(files, path) or b"").get("containerRuntimeEndpoint") or endpoint
    return re.sub(r"^/", "unix:///", str(endpoint)) if endpoint else None
