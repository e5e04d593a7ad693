"""The kubelet's files inside a MachineConfig."""

from __future__ import annotations

import base64
import gzip
import hashlib
import re
import zlib
from typing import Any
from urllib.parse import unquote_to_bytes

from ..._model.data import Json, dig

KUBELET_CONF = "/etc/kubernetes/kubelet.conf"
NODE_SIZING = "/etc/node-sizing-enabled.env"
LOG_LEVEL = "/etc/systemd/system/kubelet.service.d/20-logging.conf"
KUBELET_FILES = (KUBELET_CONF, NODE_SIZING, LOG_LEVEL)

_MEMORY_POLICY = re.compile(rb"""\bmemoryManagerPolicy["']? *: *["']?(\w{1,32})""")


def file_content(spec: Any, path: str) -> bytes | None:
    """From the spec of a whole MachineConfig. None if it has no such file that can be read."""
    files = dig(spec, "config", "storage", "files", default=[])
    contents = next((dig(file, "contents") for file in files if dig(file, "path") == path), None)
    head, comma, data = str(dig(contents, "source", default="")).partition(",")
    try:
        content = base64.b64decode(data) if head.endswith("base64") else unquote_to_bytes(data)
        return (gzip.decompress(content) if dig(contents, "compression") == "gzip" else content) if comma else None
    except (ValueError, OSError, EOFError, zlib.error):
        return None


def kubelet_summary(spec: Any) -> Json:
    """What is kept of these files in a listed config: enough to tell whose copy a rendered config holds."""
    contents = {path: content for path in KUBELET_FILES if (content := file_content(spec, path)) is not None}
    summary: Json = {"digests": {path: hashlib.sha256(content).hexdigest() for path, content in contents.items()}}
    if KUBELET_CONF in contents:
        policy = _MEMORY_POLICY.search(contents[KUBELET_CONF])
        summary["memoryManagerPolicy"] = policy[1].decode() if policy else "None"
    return summary


def digest_of(listed_config: Json | None, path: str) -> str | None:
    digest: str | None = dig(listed_config, "spec", "kubelet", "digests", path)
    return digest
