"""A client that notes what it is asked and what it answers, so that `collect` needs no list of what the areas read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Callable

from .._kube.client import ApiError, Client
from .._kube.kinds import EVENT, POD, Kind
from .._kube.source import Objects, T
from .._model.data import Json
from .._model.errors import Unavailable
from .collection import Collection, Question, about, failed
from .read_events import ReadEvents
from .redaction import redacted


class Recorder(Client):
    def __init__(self, client: Client, progress: Callable[[str], None]) -> None:
        super().__init__(client.transport, read_only=True, progress=progress)
        self._answers: dict[Question, list[Json]] = {}
        self._deriving = False
        self._began: float | None = None

    def now(self) -> float:
        now = super().now()
        self._began = self._began or now
        return now

    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        question, ask = Question("list", about(kind), namespace, None, labels, fields), super().list
        return self._noted(_allowed(question, kind), lambda: ask(kind, namespace, labels=labels, fields=fields))

    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        def trimmed(obj: Json | None) -> Json | None:
            return obj and kind.trimmed(dict(obj), obj.get("apiVersion") or kind.api_version())

        question, ask = Question("get", about(kind), namespace, name), super().get
        return self._noted(_allowed(question, kind), lambda: ask(kind, name, namespace), trimmed)

    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        ask = super().text
        return self._noted(Question("text", path), lambda: ask(path, query, timeout))

    def derived(self, name: str, compute: Callable[[], T]) -> T:
        def unrecorded() -> T:
            outer, self._deriving = self._deriving, True
            try:
                return compute()
            finally:
                self._deriving = outer

        return self._noted(Question("derived", name), unrecorded)

    def collection(self, header: Json, node_facts: Mapping[str, Json]) -> Collection:
        facts = {host: redacted(entry or {}) for host, entry in node_facts.items()}
        return Collection({**redacted(header), "time": self._began}, facts, self._with_only_read_events())

    def _with_only_read_events(self) -> dict[Question, Sequence[Json]]:
        every_pod = self._answers.get(Question("list", about(POD)), [{}])[0].get("value")
        read, answers = ReadEvents(every_pod), dict[Question, Sequence[Json]](self._answers)
        for question in (one for one in self._answers if (one.verb, one.about) == ("list", about(EVENT))):
            by_reason = "reason=" in (question.fields or "")
            answers[question] = [
                {"value": [event for event in one["value"] if read.holds(event, by_reason)]} if "value" in one else one
                for one in self._answers[question]
            ]
        return answers

    def _noted(self, question: Question | None, ask: Callable[[], T], kept: Callable[[T], Any] = lambda all: all) -> T:
        if question is None or self._deriving:
            return ask()
        try:
            value = ask()
        except (Unavailable, ApiError) as error:
            self._answers.setdefault(question, []).append(redacted(failed(error)))
            raise
        answer = {"value": redacted(kept(value))}
        self._answers.setdefault(question, []).append(answer)
        return value


def _allowed(question: Question, kind: Kind) -> Question | None:
    """No check reads a Secret. Of a site rule about them, only names and verdicts are kept."""
    return None if kind.kind == "Secret" and not kind.variant else question
