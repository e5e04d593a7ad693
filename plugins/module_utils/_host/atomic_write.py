"""Writing a file so that a reader, or a crash, finds the old content or the new and never a part."""

from __future__ import annotations

import contextlib
import os
import stat


def write_atomically(path: str, content: bytes, private: bool = False) -> None:
    """Keeps an existing file's owner and, unless it is `private`, its mode. It follows a link to it."""
    path = os.path.realpath(path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.draft"
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as stream:
            with contextlib.suppress(FileNotFoundError):
                old = os.stat(path)
                os.fchmod(stream.fileno(), 0o600 if private else stat.S_IMODE(old.st_mode))
                with contextlib.suppress(PermissionError):
                    os.fchown(stream.fileno(), old.st_uid, old.st_gid)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
