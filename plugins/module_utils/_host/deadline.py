"""Doing work that may hang in the kernel, as any call on a dead mount does."""

from __future__ import annotations

import contextlib
import json
import os
import select
import signal
import time
import warnings
from typing import Any, Callable, NoReturn

from .._model.errors import NodecareError, Unavailable


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """The JSON result of the work, or Unavailable. A thread that hangs would keep this process from ending."""
    reading, writing = os.pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # About other threads, whose locks the child does not use.
        child = os.fork()
    if not child:
        _answer(writing, work)
    os.close(writing)
    deadline, parts = time.monotonic() + seconds, []
    try:
        while select.select([reading], [], [], max(0, deadline - time.monotonic()))[0]:
            parts.append(os.read(reading, 2**16))
            if not parts[-1]:
                os.waitpid(child, 0)
                return _result(b"".join(parts))
    finally:
        os.close(reading)
    # It is not waited for: some calls cannot be killed either.
    with contextlib.suppress(OSError):
        os.kill(child, signal.SIGKILL)
    raise TimedOut(f"it gave no answer in {seconds:g} s")


class TimedOut(Unavailable):
    """The work hangs."""


def _answer(pipe: int, work: Callable[[], Any]) -> NoReturn:
    try:
        # Whoever runs this module waits until every holder of its output has let go.
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nothing, stream)
        try:
            answer = {"result": work()}
        except (NodecareError, OSError, ValueError) as error:
            answer = {"error": str(error)}
        with open(pipe, "w", encoding="utf-8") as output:
            json.dump(answer, output)
    finally:
        os._exit(0)


def _result(text: bytes) -> Any:
    answer = json.loads(text or '{"error": "its reader ended with no answer"}')
    if "error" in answer:
        raise Unavailable(answer["error"])
    return answer["result"]
