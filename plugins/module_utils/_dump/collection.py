"""What `collect` saves: each question that a live diagnosis asked, with its answer. Read back, it answers again.

The file is JSON Lines: a header, each host's facts, then each answer, followed by its objects if it is a list.
"""

from __future__ import annotations

import gzip
import io
import json
import tarfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, BinaryIO, Callable, NamedTuple

from .._kube.client import ApiError
from .._kube.kinds import Kind
from .._kube.objects import name_of
from .._kube.source import Objects, T
from .._kube.transport import Reply
from .._kube.trim import shared
from .._model.data import Json
from .._model.errors import Forbidden, NodecareError, NotInDump, NotServed, Unanswered, Unavailable
from .limits import LARGEST_OBJECT, BrokenDocument, check_depth
from .saved import Saved, count_by_kind, selected

COLLECTION_FILE = "nodecare-collection.jsonl"
FORMAT = 1
_ERRORS = {error.__name__: error for error in (Forbidden, NotServed, Unanswered, Unavailable)}


class Question(NamedTuple):
    verb: str
    about: str
    namespace: str | None = None
    name: str | None = None
    labels: str | None = None
    fields: str | None = None


def about(kind: Kind) -> str:
    """Areas may keep different fields of one kind. A user's own kind goes by its name, as its group may be unknown."""
    shape = "" if kind.__class__ is Kind else kind.__class__.__name__
    return f"{kind.kind.lower()} {kind.variant}" if kind.variant else f"{kind.resource} {shape}".strip()


def failed(error: NodecareError) -> Json:
    """The answer that stands for an error."""
    if isinstance(error, ApiError):
        return {"error": "ApiError", "message": str(error), "status": error.reply.status}
    return {"error": next(name for name, known in _ERRORS.items() if isinstance(error, known)), "message": str(error)}


class Collection(Saved):
    live = True

    def __init__(self, header: Json, facts: Mapping[str, Json], answers: Mapping[Question, Sequence[Json]]) -> None:
        self._header, self._facts, self._answers = header, facts, answers
        self._asked: dict[Question, int] = {}
        self.scope = header["scope"]
        found = [(question.verb, answer.get("value")) for question, given in answers.items() for answer in given]
        lists = [value if verb == "list" else [value] for verb, value in found if value and verb in ("list", "get")]
        self.contents = {
            "formats": ["collection"],
            "files": 1,
            "objects": count_by_kind(lists),
            "hosts": sorted(host for host, entry in facts.items() if not entry.get("error")),
            "areas": header["areas"],
        }

    @classmethod
    def read(cls, stream: BinaryIO) -> Collection:
        lines, share = _lines(stream), shared()
        try:
            header = next(lines)
            if header["format"] > FORMAT:
                raise BrokenDocument("a later release of nodecare.core wrote it. Update nodecare.core")
            facts = dict(next(lines) for _host in range(header["hosts"]))
            answers: dict[Question, list[Json]] = {}
            for _answer in range(header["answers"]):
                answer = next(lines)
                if "count" in answer:
                    answer["value"] = [_sharing(next(lines), share) for _object in range(answer["count"])]
                answers.setdefault(Question(**answer["question"]), []).append(answer)
            return cls({**header, "time": float(header["time"]), "cluster_id": header["cluster_id"]}, facts, answers)
        except (StopIteration, RuntimeError, LookupError, TypeError, ValueError, AttributeError):
            raise BrokenDocument("it is damaged or cut short. Run collect again") from None

    def packed(self) -> bytes:
        """As a .tar.gz."""
        content = io.BytesIO()
        content.writelines(json.dumps(line, separators=(",", ":")).encode() + b"\n" for line in self._as_lines())
        member, packed = tarfile.TarInfo(COLLECTION_FILE), io.BytesIO()
        member.size, member.mtime, member.mode = content.tell(), int(self.now()), 0o600
        content.seek(0)
        with gzip.GzipFile("", "wb", 6, packed) as stream, tarfile.open(fileobj=stream, mode="w|") as archive:
            archive.addfile(member, content)
        return packed.getvalue()

    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        question = Question("list", about(kind), namespace, None, labels, fields)
        if question in self._answers:
            return [*self._answer(question)]
        for wider in (Question("list", about(kind), namespace), Question("list", about(kind))):
            if wider in self._answers:
                return selected(self._answer(wider), namespace, labels, fields)
        raise _not_collected(f"these {kind.plural}")

    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        question = Question("get", about(kind), namespace, name)
        if question in self._answers:
            return self._answer(question)  # type: ignore[no-any-return]
        return next((obj for obj in self.list(kind, namespace) if name_of(obj) == name), None)

    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        return str(self._answer(Question("text", path)))

    def derived(self, name: str, compute: Callable[[], T]) -> T:
        question = Question("derived", name)
        return self._answer(question) if question in self._answers else compute()

    def now(self) -> float:
        return float(self._header["time"])

    def cluster_id(self) -> str:
        return str(self._header["cluster_id"])

    def node_facts(self) -> Mapping[str, Json]:
        return self._facts

    def _answer(self, question: Question) -> Any:
        """A question that was asked several times, as for samples, gets its answers in their order."""
        if question not in self._answers:
            raise _not_collected(question.about)
        given, turn = self._answers[question], self._asked.get(question, 0)
        answer, self._asked[question] = given[min(turn, len(given) - 1)], turn + 1
        if answer.get("error") == "ApiError":
            error = ApiError("", Reply(answer["status"], b"", None))
            error.args = (answer["message"],)
            raise error
        if "error" in answer:
            raise _ERRORS.get(answer["error"], Unanswered)(answer["message"])
        return answer.get("value")

    def _as_lines(self) -> Iterator[Any]:
        counts = {"hosts": len(self._facts), "answers": sum(map(len, self._answers.values()))}
        yield {"format": FORMAT, **self._header, **counts}
        yield from self._facts.items()
        for question, answers in self._answers.items():
            asked = {"question": {key: value for key, value in question._asdict().items() if value is not None}}
            for answer in answers:
                if question.verb == "list" and "value" in answer:
                    yield {**asked, "count": len(answer["value"])}
                    yield from answer["value"]
                else:
                    yield {**asked, **answer}


def _not_collected(what: str) -> NotInDump:
    return NotInDump(f"The collection does not hold {what}. Run collect with the variables of this run.")


def _lines(stream: BinaryIO) -> Iterator[Any]:
    while line := stream.readline(LARGEST_OBJECT):
        check_depth(value := json.loads(line))
        yield value


def _sharing(obj: Json, share: Callable[[Any], Any]) -> Json:
    """Equal parts are stored once, as in objects from a cluster."""
    return {
        part: {key: share(value) for key, value in content.items()} if isinstance(content, dict) else content
        for part, content in obj.items()
    }
