"""The files of a dump that tell how a node starts pods, and which node each is about."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, BinaryIO

from ...._domain.kubelet_config.endpoints import parse_configz, parse_metrics, parse_stacks
from ...._domain.kubelet_log.sources import read_stream
from ...._domain.kubelet_log.symptoms import SLOW_SECONDS
from ...._domain.kubelet_log.timeline import STAGES, WAIT
from ...._kube.nodes import Node, NodeIndex
from ...._kube.source import Capture, Captured
from ...._model.data import Json
from ...._model.encoding import as_text
from .mount_facts import summarise_saved

_LARGEST = 256 * 2**20
_NO_PATH = r"^(?!)"


def _text(stream: BinaryIO) -> str:
    return as_text(stream).read(_LARGEST)


def _is_a_kubelet_s(log: Json) -> bool:
    """Any Go program of Kubernetes writes lines of that form."""
    signs = ("host", "node", "version", "starts", "kube_api_qps", "signals", "recent_pods")
    return bool(log["pod_count"]) or any(kubelet.get(sign) for kubelet in log["kubelets"] for sign in signs)


LOG = Capture(
    r"(?:^|/)nodes/(?P<node>[^/]+)/[^/]+_logs_kubelet(?:\.gz)?$"
    r"|(?:^|/)host_service_logs/[^/]+/kubelet_service\.log(?:\.gz)?$"
    r"|(?:^|/)sos_commands/[^/]+/journalctl_--no-pager_--unit_kubelet[^/]*$"
    r"|(?:^|/)sos_commands/logs/journalctl_--no-pager(?:_--boot)?$"
    r"|^(?!.*namespaces/)(?:.*/)?(?:[^/]*[._-])?kubelet\.log(?:\.gz)?$",
    lambda stream, path: read_stream(stream),
    content=r"SyncLoop|FLAG: --|for volume \W|unmounted volumes=|\b(?:kubelet|kubenswrapper|hyperkube|k3s)\[\d+\]: "
    r'|"kubelet\.service"|Flag --\S{1,60} has been deprecated|\] feature gates: |\{"ts": ?\d'
    r"|[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6} +\d+ \w+\.go:\d+\]",
    tells_something=_is_a_kubelet_s,
)
MOUNTS = Capture(
    _NO_PATH,
    lambda stream, path: summarise_saved(stream.read(_LARGEST)),
    content=r"\A\s*\d+ \d+ \d+:\d+ \S+ /\S* [^\n]{0,900} - ",
)
CONFIGZ = Capture(_NO_PATH, lambda stream, path: parse_configz(_text(stream)), content=r'\A\s*\{\s*"kubeletconfig"')
STACKS = Capture(_NO_PATH, lambda stream, path: parse_stacks(_text(stream)), content=r"\A\s*goroutine \d+ \[")
METRICS = Capture(_NO_PATH, lambda stream, path: parse_metrics(_text(stream)), content=r"\A\s*# (?:HELP|TYPE) ")
ALL: tuple[Capture[Any], ...] = (MOUNTS, CONFIGZ, STACKS, METRICS, LOG)


def kubelets_in(fact: Json | None) -> list[Json]:
    """A fact that was put together by hand may have only `pods`."""
    if not fact:
        return []
    return list(fact["kubelets"] if "kubelets" in fact else [{"recent_pods": _slow(fact.get("pods") or [])}])


def _slow(pods: list[Json]) -> list[Json]:
    """A long wait speaks for itself, whatever the stage is called."""
    staged = (
        {**pod, "slow_stage": WAIT}
        if pod.get("slow_stage") not in STAGES and (pod.get("wait_for_volumes_seconds") or 0) >= SLOW_SECONDS
        else pod
        for pod in pods
    )
    return [pod for pod in staged if pod.get("slow_stage") and pod.get("name")]


class Naming:
    def __init__(self, names: Collection[str], nodes: Collection[Node]) -> None:
        """`names` are those of further nodes, which only pods or captures mention."""
        known = {node.name for node in nodes}
        self._index = NodeIndex([*nodes, *(named(name) for name in names if name and name not in known)])
        self._all = known | set(filter(None, names))

    def match(self, *aliases: str | None) -> str | None:
        return self._index.match(*filter(None, aliases))

    def of(self, captured: Captured[Any], *own_names: str | None) -> str:
        """By the folder it was gathered in, then by what it calls itself, then by its file name."""
        given = [name for name in (captured.node, *own_names) if name]
        if given:
            return next(filter(None, map(self.match, given)), given[0].lower())
        file = captured.path.rpartition("/")[2]
        stems = [file[: end.start()] for end in re.finditer(r"[._-]", file)]
        by_file = next(filter(None, map(self.match, [*reversed(stems), *captured.path.split("/")[:-1]])), None)
        return by_file or (min(self._all) if len(self._all) == 1 else "unnamed-node")


def named(name: str) -> Node:
    """A node of which there is no Node object."""
    return Node({"kind": "Node", "metadata": {"name": name}})
