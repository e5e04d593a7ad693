"""The telling lines in the logs of the few pods that a chain leads to."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

from ...._domain.causes.errors import lines_of_note
from ...._domain.observation import Observer
from ...._domain.pod_states import container_statuses
from ...._kube.client import ApiError
from ...._kube.objects import full_name, name_of, namespace_of
from ...._kube.pods import node_name_of
from ...._kube.source import LogWanted
from ...._model.data import Json, dig
from ...._model.errors import Forbidden, Unavailable

MOST_PODS = 20
_MOST_CONTAINERS = 6
_LINES = 500
_BYTES = 2**17
_SECONDS_FOR_ONE = 5
_SECONDS_FOR_ALL = 20


class PodLogs:
    def __init__(self, observer: Observer, pods: Sequence[Json]) -> None:
        """The first of the pods matter most."""
        self._source = observer.source
        self._silent = {node.name for node in observer.nodes if node.silent}
        self._deadline = time.monotonic() + _SECONDS_FOR_ALL
        self.unread: dict[str, Unavailable] = {}  # By namespace.
        chosen = list({full_name(pod): pod for pod in pods}.values())[:MOST_PODS]
        wanted = [log for pod in chosen for log in _logs_of(pod)]
        self._saved = self._source.saved_logs(set(wanted), _BYTES) if wanted else {}
        self._lines = {full_name(pod): self._read(pod) for pod in chosen}

    def of(self, pod: Json) -> list[str]:
        return self._lines.get(full_name(pod), [])

    def _read(self, pod: Json) -> list[str]:
        def digest() -> list[str]:
            return [line for log in _logs_of(pod) for line in self._digest(log, pod)]

        try:
            return self._source.derived(f"the log of {full_name(pod)}", digest)
        except (Unavailable, ApiError) as error:
            if isinstance(error, Forbidden):
                self.unread[namespace_of(pod)] = error
            return []

    def _digest(self, log: LogWanted, pod: Json) -> list[str]:
        text = self._saved.get(log, "")
        if self._source.live and node_name_of(pod) not in self._silent and time.monotonic() < self._deadline:
            path = f"/api/v1/namespaces/{log.namespace}/pods/{log.pod}/log"
            query = {"container": log.container, "tailLines": _LINES, "previous": str(log.previous).lower()}
            try:
                text = self._source.text(path, {**query, "limitBytes": 8 * _BYTES}, _SECONDS_FOR_ONE)
            except Forbidden:
                raise
            except (Unavailable, ApiError):
                text = ""  # Its container has not run, or its kubelet does not answer.
        return lines_of_note(text.splitlines()[-_LINES:])


def _logs_of(pod: Json) -> Iterator[LogWanted]:
    """Of its failing containers, or else of all. One that has crashed before ends with its previous run."""
    statuses = container_statuses(pod)
    failing = [
        one for one in statuses if not one.get("ready") and dig(one, "state", "waiting", "reason") != "PodInitializing"
    ]
    running = dig(pod, "status", "containerStatuses") or dig(pod, "spec", "containers", default=())
    for container in (failing or running)[:_MOST_CONTAINERS]:
        yield LogWanted(namespace_of(pod), name_of(pod), str(container.get("name")))
        if failing and container.get("restartCount"):
            yield LogWanted(namespace_of(pod), name_of(pod), str(container.get("name")), previous=True)
