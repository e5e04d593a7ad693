"""Everything that the collection prints itself."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ansible import constants
from ansible.utils.display import Display

from ..module_utils._model.text import printable
from ..module_utils._model.untrusted import cleaned

_LABEL_WIDTH = 9
_WIDTH_WITHOUT_A_TERMINAL, _NARROWEST, _WIDEST = 100, 50, 140
_SHELL_WORD = re.compile(r"""(?:-{1,2}\w+ (?!-))?(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\S)+""")
_COLOURS = {
    **dict.fromkeys(("FAILED", "ERROR", "BLOCKED", "OUTAGE", "STRANDED", "STOPPED", "DOWN"), "COLOR_ERROR"),
    **dict.fromkeys(
        ("WARNING", "TIGHT", "UNKNOWN", "PARTIAL", "NOT DONE", "LEFT", "WINDOW", "INTERRUPTED"), "COLOR_WARN"
    ),
    **dict.fromkeys(("FIXED", "DRAINED", "RELEASED", "FENCED", "DONE", "PLANNED", "CHANGED"), "COLOR_CHANGED"),
    **dict.fromkeys(("SKIPPED", "IGNORED", "INFO"), "COLOR_SKIP"),
    **dict.fromkeys(("SAFE", "RESOLVED"), "COLOR_OK"),
}


@dataclass(frozen=True)
class Line:
    label: str | None  # None for a line that starts at the margin, and empty for one that continues the last.
    text: str
    is_command: bool = False
    most_rows: int | None = None
    tone: str | None = None  # The label whose colour it takes, if not its own.

    def __str__(self) -> str:
        margin = "" if self.label is None else f"{self.label:{_LABEL_WIDTH - 1}} "
        prompt = "$ " if self.is_command else ""
        return printable(f"{margin}{prompt}{cleaned(self.text)}")

    def rows(self, width: int) -> Iterator[str]:
        indent = " " * (2 if self.label is None else _LABEL_WIDTH)
        if not self.is_command:
            yield from textwrap.wrap(
                str(self),
                width,
                subsequent_indent=indent,
                break_on_hyphens=False,
                break_long_words=False,
                max_lines=self.most_rows,
                placeholder=" [...]",
            )
            return
        # Broken only between the shell's words, so that it still works when pasted.
        row = f"{indent}$"
        for word in _SHELL_WORD.findall(printable(cleaned(self.text))):
            if len(f"{row} {word} \\") > width and row.strip() != "$":
                yield f"{row} \\"
                row = f"{indent}   "
            row += f" {word}"
        yield row


class Terminal:
    """The summary callback takes it over before Ansible forks, so every task sees that."""

    width: int | None = None

    @classmethod
    def take_over(cls) -> None:
        columns = shutil.get_terminal_size((_WIDTH_WITHOUT_A_TERMINAL, 0)).columns
        cls.width = min(max(columns - 1, _NARROWEST), _WIDEST)


def say(*lines: str | Line) -> None:
    """Under any other callback it goes to stderr, unbroken, since stdout may be JSON and stderr a log."""
    for line in (Line(None, one) if isinstance(one, str) else one for one in lines):
        colour = getattr(constants, _COLOURS.get(line.tone or line.label or "", ""), None)
        text = "\n".join(line.rows(Terminal.width)) if Terminal.width else str(line)
        Display().display(text, color=colour, stderr=not Terminal.width)


def say_progress(speaker: str, message: str) -> None:
    say(f"{time.strftime('%H:%M:%S')} {speaker}: {message}")


def _outlast_the_reader() -> None:
    """Ansible prints for its workers in the thread that collects their results, which a closed pipe would end."""
    display = Display()
    show = display.display

    def show_if_possible(*arguments: Any, **options: Any) -> None:
        try:
            show(*arguments, **options)
        except OSError:
            stream = sys.stderr if options.get("stderr") else sys.stdout
            with open(os.devnull, "w", encoding="utf-8") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())

    display.display = show_if_possible


_outlast_the_reader()  # Ansible imports this module before it forks.
