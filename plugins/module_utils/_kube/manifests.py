"""Saving a manifest as a file, for teams whose objects live in Git."""

from __future__ import annotations

import os
import re

from .._host.atomic_write import write_atomically
from .._model.data import Json
from .._model.errors import NodecareError
from .._model.run import Run
from .objects import full_name


def write_manifest(run: Run, folder: str, manifest: Json, really: bool) -> None:
    import yaml

    name = re.sub(r"[^a-z0-9.]+", "-", f"{manifest['kind']}-{full_name(manifest)}".lower())
    path = os.path.join(folder, f"{name}.yaml")
    text = yaml.safe_dump(manifest, explicit_start=True)
    try:
        with open(path, encoding="utf-8") as saved:
            if saved.read() == text:
                return
    except (OSError, ValueError):
        pass
    run.record(path, {}, manifest)
    try:
        if really:
            write_atomically(path, text.encode())
    except OSError as error:
        raise NodecareError(f"Cannot write {path}: {error.strerror}. Give a folder that you may write to.") from None
