"""Writing a file so that a reader, or a crash, finds the old content or the new and never a part."""

from __future__ import annotations

import contextlib
import os
import stat


def write_atomically(path: str, content: bytes) -> None:
    """Keeps an existing file's mode and owner, and follows a link to it."""
    path = os.path.realpath(path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.draft"
    try:
        with open(draft, "wb") as stream:
            with contextlib.suppress(FileNotFoundError):
                old = os.stat(path)
                os.fchmod(stream.fileno(), stat.S_IMODE(old.st_mode))
                with contextlib.suppress(PermissionError):
                    os.fchown(stream.fileno(), old.st_uid, old.st_gid)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
