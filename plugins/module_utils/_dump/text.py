"""A file's text in chunks, without the logs that `kubectl cluster-info dump` puts between its lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Callable, TextIO

from .._model.encoding import without_marks
from .limits import LARGEST_OBJECT, BrokenDocument

CHUNK = 2**18
_LOG_START = "==== START logs for container "
_LOG_TITLE = re.compile(rf"^{_LOG_START}(\S+) of pod (\S+)/(\S+) ====(?= *$)", re.MULTILINE)
# What a terminal adds around the output: the prompt with its command, a code fence, and kubectl's own remarks.
_REMARK = re.compile(
    r"\n(?! )(?:Cluster info dumped to |```|Warning: [a-z0-9./]+ \w+ is deprecated|No resources found"
    r"|(?:\S{0,80}[$#%>]|\[[^]\n]{1,80}\][$#]|PS [^>\n]{1,200}>) (?:oc|kubectl) ).*"
)


@dataclass
class PodLog:
    namespace: str
    pod: str
    container: str
    chunks: Iterator[str]  # Valid only until the reader moves on.
    complete: bool = False


class Text:
    """Refuses to feed one object without end."""

    def __init__(self, text: TextIO, on_log: Callable[[PodLog], None], may_be_pasted: bool) -> None:
        self._text, self._on_log, self._may_be_pasted = text, on_log, may_be_pasted
        self._unread = ""
        self._spent = 0
        self._chunks = self._without_logs()
        self.head = self._ahead = next(self._chunks, "")
        while self.head.isspace() and len(self.head) < CHUNK and (more := next(self._chunks, "")):
            self.head = self._ahead = self.head + more

    def start_object(self) -> None:
        self._spent = 0

    def read(self) -> str:
        """The next chunk, or nothing at the end."""
        if self._spent > LARGEST_OBJECT + 2 * CHUNK:
            raise BrokenDocument(f"one object in it is larger than {LARGEST_OBJECT // 2**20} MiB")
        chunk, self._ahead = self._ahead or next(self._chunks, ""), ""
        self._spent += len(chunk)
        return chunk

    def _lines(self) -> str:
        """Ends with a whole line, unless that is very long."""
        chunk, self._unread = self._unread or self._text.read(CHUNK) + self._text.readline(CHUNK), ""
        return without_marks(chunk)

    def _without_logs(self) -> Iterator[str]:
        while chunk := self._lines():
            if not self._may_be_pasted:
                yield chunk
                continue
            title = _LOG_TITLE.search(chunk) if _LOG_START in chunk else None
            if title:
                chunk, self._unread = chunk[: title.start()], chunk[title.end() :]
            if chunk := _REMARK.sub("\n", f"\n{chunk}")[1:]:
                yield chunk
            if title:
                # Empty lines in its place keep the line numbers of errors true.
                yield "\n" * max(1, min(self._pass_log(title), CHUNK))

    def _pass_log(self, title: re.Match[str]) -> int:
        lines = 0

        def chunks() -> Iterator[str]:
            nonlocal lines
            while not log.complete and (chunk := self._lines()):
                # The mark follows the log's last byte, which need not end a line.
                chunk, mark, self._unread = chunk.partition(title[0].replace("START", "END", 1))
                log.complete, lines = bool(mark), lines + chunk.count("\n")
                yield chunk

        log = PodLog(title[2], title[3], title[1], chunks())
        self._on_log(log)
        for _rest in log.chunks:
            pass
        return lines
