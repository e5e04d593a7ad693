"""The node_managed_file module: putting back a file of the node's rendered MachineConfig."""

from __future__ import annotations

import contextlib
import json
import os
import posixpath
import stat
import tempfile
import time
from dataclasses import dataclass

from ...._domain.pools.files import file_content
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.run import Run

CURRENT_CONFIG = "/etc/machine-config-daemon/currentconfig"
# Not beside the file: many programs read all of a directory such as conf.d.
BACKUPS = "/var/lib/nodecare/backups"
_UNITS = "/etc/systemd/system"
_DEFAULT_MODE = 0o644
# The daemon writes these from elsewhere, so the rendered copy may be older than the one on the disk.
_ROTATED = (
    "/etc/kubernetes/kubelet-ca.crt",
    "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem",
)


@dataclass(frozen=True)
class _File:
    content: bytes
    mode: int


def restore_file(run: Run) -> None:
    files, path = RootFiles(run.params["root"]), run.params["path"]
    if posixpath.normpath(path) != path or not path.startswith("/"):
        raise NodecareError(f"path is {path!r}. Give the absolute path, as the MachineConfig has it.")
    config = _rendered_config(files)
    name, expected = dig(config, "metadata", "name"), run.params["config"]
    run.result["config"] = name
    if expected and name != expected:
        run.refuse(
            "other-config",
            f"The config on this node's disk is {name}, not {expected}, so the node is between two configs. Read the "
            "log of its machine-config-daemon.",
        )
    wanted = _wanted(config, path)
    if path in _ROTATED:
        run.refuse("rotated-file", f"The daemon renews {path} by itself, so the copy in {name} may be stale. Leave it.")
    target = files.locate(path)
    try:
        present = _present(target, path)
        if present == wanted:
            return
        if not run.check_mode:
            if present:
                run.result["backup"] = _back_up(files, path, present)
            _write(target, wanted)
    except OSError as error:
        raise NodecareError(f"Cannot restore {path}: {error.strerror}. Use become, and check the disk.") from None
    # Not even a digest is shown: of a short secret, that would give it away.
    same = present and present.content == wanted.content
    before = {"content": "as rendered" if same else "changed", "mode": f"{present.mode:04o}"} if present else {}
    run.record(path, before, {"content": "as rendered", "mode": f"{wanted.mode:04o}"})
    programs = Programs(files)
    if not run.check_mode and files.live and programs.find("restorecon"):
        programs.run("restorecon", "--", path)


def _rendered_config(files: RootFiles) -> Json:
    text = files.read(CURRENT_CONFIG)
    if text is None:
        raise NodecareError(f"Cannot read {CURRENT_CONFIG}. Use become, on a node of the Machine Config Operator.")
    with contextlib.suppress(ValueError):
        if dig(config := json.loads(text), "spec", "config"):
            return dict(config)
    raise NodecareError(f"{CURRENT_CONFIG} is not a MachineConfig. Read the log of the node's machine-config-daemon.")


def _wanted(config: Json, path: str) -> _File:
    name = dig(config, "metadata", "name")
    # Of several entries for one path, the last counts.
    for entry in reversed(dig(config, "spec", "config", "storage", "files", default=[])):
        if entry.get("path") == path:
            source = dig(entry, "contents", "source")
            own = {"config": {"storage": {"files": [entry]}}}
            content = b"" if not source else file_content(own, path) if source.startswith("data:") else None
            if content is None or entry.get("append"):
                raise NodecareError(f"{name} does not hold the whole content of {path}. Restore it by hand.")
            return _File(content, dig(entry, "mode", default=_DEFAULT_MODE))
    for unit in dig(config, "spec", "config", "systemd", "units", default=[]):
        texts = {
            f"{_UNITS}/{unit.get('name')}.d/{one.get('name')}": one.get("contents") or ""
            for one in unit.get("dropins") or ()
        }
        if unit.get("contents") and not unit.get("mask"):
            texts[f"{_UNITS}/{unit.get('name')}"] = unit["contents"]
        if path in texts:
            return _File(texts[path].encode(), _DEFAULT_MODE)
    raise NodecareError(f"{name} has no file {path}. Give the path that the Node's reason annotation names.")


def _present(target: str, path: str) -> _File | None:
    if not os.path.lexists(target):
        return None
    status = os.lstat(target)
    if not stat.S_ISREG(status.st_mode):
        raise NodecareError(f"{path} is a link or a directory. Find out who made it so, and remove it first.")
    with open(target, "rb") as stream:
        return _File(stream.read(), stat.S_IMODE(status.st_mode))


def _back_up(files: RootFiles, path: str, present: _File) -> str:
    os.makedirs(files.locate(BACKUPS), mode=0o700, exist_ok=True)
    stamp = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    handle, backup = tempfile.mkstemp(prefix=f"{path[1:].replace('/', '_')[-150:]}.{stamp}.", dir=files.locate(BACKUPS))
    _fill(handle, present.content)
    return f"{BACKUPS}/{os.path.basename(backup)}"


def _write(target: str, wanted: _File) -> None:
    """The draft is private until it has its mode, and the daemon never sees half a file."""
    os.makedirs(os.path.dirname(target), exist_ok=True)
    handle, draft = tempfile.mkstemp(prefix=".nodecare-", dir=os.path.dirname(target))
    try:
        _fill(handle, wanted.content)
        with contextlib.suppress(FileNotFoundError, PermissionError):
            old = os.stat(target)
            os.chown(draft, old.st_uid, old.st_gid)
        os.chmod(draft, wanted.mode)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)


def _fill(handle: int, content: bytes) -> None:
    with open(handle, "wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(handle)
