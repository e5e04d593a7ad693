"""The files by which the processes of one playbook talk about its campaign."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterator
from pathlib import Path

from ansible import constants

from ...module_utils._engine.campaign.notebook import Notebook
from ...module_utils._host.atomic_write import write_atomically
from ...module_utils._model.waiting import Waiter

_FOLDER = Path(constants.DEFAULT_LOCAL_TMP, "nodecare-campaign")
NOTEBOOK = Notebook(str(_FOLDER / "state"))
REPORT_BASIS = _FOLDER / "report-basis"
_LOOK_EVERY_SECONDS = 0.02


def ask_keeper(order_id: str, seconds: float) -> str | None:
    """Why the order's work must stop, or empty if it may go on. None if no answer came in time."""
    question = _FOLDER / f"question.{order_id}.{uuid.uuid4().hex}"
    reply = question.with_name(f"answer{question.suffix}")
    question.touch()
    if Waiter(seconds, every=_LOOK_EVERY_SECONDS).until(reply.exists):
        text = reply.read_text()
        reply.unlink()
        return text
    question.unlink(missing_ok=True)
    return None


def questions() -> Iterator[tuple[str, Path]]:
    """Each with the id of its order."""
    return ((path.name.split(".")[1], path) for path in _FOLDER.glob("question.*"))


def answer(question: Path, text: str) -> None:
    write_atomically(str(question.with_name(f"answer{question.suffix}")), text.encode())
    question.unlink(missing_ok=True)


def note_stop(order_id: str, why: str) -> None:
    (_FOLDER / f"stopped.{order_id}").write_text(why)


def why_stopped(order_id: str) -> str | None:
    path = _FOLDER / f"stopped.{order_id}"
    return path.read_text() if path.exists() else None


def forget_campaign() -> None:
    if NOTEBOOK.exists():
        os.unlink(NOTEBOOK.path)
