"""Where a node's kubelet gets a setting from: a flag beats a drop-in, which beats the config file."""

from __future__ import annotations

import posixpath
import re
from typing import Any

from ..._host.files import HostFiles
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from .config_text import ConfigText
from .generated_files import why_edits_are_lost
from .kubelet_process import Kubelet, edited_since_start, find_kubelet
from .rollback import BACKUP, change_is_pending
from .settings import flag_of

KUBELET_FACT = "nodecare_kubelet"
MODEL_FIELDS = ("kubeAPIQPS", "kubeAPIBurst", "syncFrequency")
OPENSHIFT_CONFIG = "/etc/kubernetes/kubelet.conf"
_USUAL_CONFIGS = ("/var/lib/kubelet/config.yaml", "/etc/kubernetes/kubelet/config.json", OPENSHIFT_CONFIG)
_ENVIRONMENT_FILES = ("/var/lib/kubelet/kubeadm-flags.env", "/etc/default/kubelet", "/etc/sysconfig/kubelet")


def content_of(files: HostFiles, path: str) -> bytes | None:
    try:
        with files.open(path.lstrip("/")) as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise NodecareError(f"Cannot read {path}: {error.strerror}. Check the path, and use become.") from None


def config_paths(files: HostFiles, kubelet: Kubelet | None) -> list[str]:
    """The config file, then its drop-ins in the order in which the kubelet applies them."""
    if kubelet is None:
        # On a kubeadm node, kubelet.conf is a kubeconfig.
        return [path for path in _USUAL_CONFIGS if "KubeletConfiguration" in (files.read(path) or "")][:1]
    main, folder = (kubelet.flags.get(flag) for flag in ("config", "config-dir"))
    return [*([posixpath.join("/", main)] if main else []), *(_drop_ins(files, folder) if folder else [])]


def _drop_ins(files: HostFiles, folder: str, depth: int = 0) -> list[str]:
    paths = []
    for name in files.names_in(folder):
        path = posixpath.join("/", folder, name)
        paths += [path] if name.endswith(".conf") else _drop_ins(files, path, depth + 1) if depth < 4 else []
    return paths


def flag_paths(files: HostFiles, service: str) -> list[str]:
    """The files in which an administrator or an installer puts the kubelet's flags."""
    unit = f"/etc/systemd/system/{service.removesuffix('.service')}.service"
    units = [unit, *(f"{unit}.d/{name}" for name in files.names_in(f"{unit}.d") if name.endswith(".conf"))]
    texts = "\n".join(files.read(path) or "" for path in units)
    named = re.findall(r"^EnvironmentFile=-?(/\S+)", texts, re.MULTILINE)
    return [path for path in dict.fromkeys([*_ENVIRONMENT_FILES, *named, *units]) if files.read(path)]


def read_kubelet(files: HostFiles) -> Json:
    """The settings that the running kubelet started with. One that nothing sets has the version's default."""
    kubelet = find_kubelet(files)
    if files.live and kubelet is None:
        return {"running": False, "settings": {}}
    pending = change_is_pending(files, kubelet)
    settings: dict[str, Any] = {}
    paths, unread = config_paths(files, kubelet), []
    for path in paths:
        content = content_of(files, path + BACKUP) if pending else None
        content = content or (None if edited_since_start(files, kubelet, path) else content_of(files, path))
        config = ConfigText(path, content) if content else None
        unread += [] if config else [path]
        for field in MODEL_FIELDS:
            if config and (value := config.get(field)) is not None:
                settings[field] = {"value": value, "source": path}
    for field in MODEL_FIELDS:
        if kubelet and flag_of(field) in kubelet.flags:
            settings[field] = {"value": kubelet.flags[flag_of(field)], "source": f"the flag --{flag_of(field)}"}
    return {
        "running": kubelet is not None and not kubelet.embedded,
        "config_files": paths,
        "unread_files": unread,
        "restart_pending": pending,
        "generated": why_edits_are_lost(
            files, kubelet, [dig(settings, "kubeAPIQPS", "source") or path for path in paths[:1]]
        ),
        "settings": settings,
    }
