"""What the drains of a run warned of before they went ahead, kept from their tasks until the report."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ansible import constants

_FILE = Path(constants.DEFAULT_LOCAL_TMP, "nodecare-cautions")


def note_cautions(cautions: Iterable[str]) -> None:
    with _FILE.open("a", encoding="utf-8") as file:
        file.writelines(f"{caution}\n" for caution in cautions)


def take_cautions() -> list[str]:
    cautions = _FILE.read_text(encoding="utf-8").splitlines() if _FILE.exists() else []
    _FILE.unlink(missing_ok=True)
    return cautions
