"""From a log's bytes to its few lines of interest, in whatever format they were saved."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

CHUNK_BYTES = 2**20
LONGEST_LINE = 2**18

# These run over raw bytes, so that other lines cost no Python at all. A pattern that begins with one fixed letter is
# scanned ten times as fast as a choice of letters, so there are several, each beginning at a rare letter.
# Most lines of interest are a volume's steps, whose fields are taken at once; \W is a quote, however it is escaped.
VOLUME_STEP = re.compile(
    rb"Volume(?:(?<=AttachedVolume) started()|(?:(?<=MountVolume)|(?<=MapVolume)) started()"
    rb"|\.(?:SetUp|MapPodDevice) succeeded)"
    rb" for volume \W{1,8}([^ ]{1,260}) [^)]{0,900}\) pod \W{1,8}([^ ]{1,260}) \(UID: \W{1,8}([\w-]{1,64})"
)
CONTAINER_START = re.compile(rb"ID\W{1,12}([\w-]{1,64})\W{1,12}Type\W{1,12}ContainerStarted")
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rb"V(?:olume(?:\.\w{1,40} failed| not attached|sInUse)|ersion(?:(?<=kubeletVersion)|: v))",
        rb"Loop \(?(?:ADD|DELETE|REMOVE)",
        rb"S(?:tart(?:ed(?:(?<=ContainerStarted)| kubelet)|TransientUnit)|etting volume own|uccessfully registered)",
    )
]
_PHRASES = (
    b"unmounted volumes=[",
    b" reserve",
    b" not responding",
    b"hrottling",
    b" found, but ",
    b"Waiting for detach",
    b"--kube-api-qps",
    b"not get consistent ",
    b"start transient scope",
    b"cgroups exist and are",
    b"error processing PVC",
)

_HOST = re.compile(
    r"(?:[^:]{0,64}:\d\d:\d\d\S{0,16}(?: [A-Z]{3,5})?|\d{10}\.\d{1,9}|.{0,200}? \d\d:\d\d:\d\d\S{0,16})"
    r" ([\w.-]{1,253}) [\w.@/()-]{1,64}(?:\[\d{1,9}\])?: "
)
_NO_PREFIX = re.compile(r"[IWEF]\d{4} |\{")
_KLOG_HEADER = re.compile(r"[IWEF]\d{4} [\d:.]{8,18} +(\d{1,9}) [\w./-]{1,80}:\d{1,6}\] ")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")


def chunks(stream: BinaryIO) -> Iterator[bytes]:
    """Whole lines of UTF-8, about a megabyte at a time."""
    rest = b""
    while data := stream.read(CHUNK_BYTES):
        text = rest + (data if b"\n" in data else data.replace(b"\r", b"\n"))
        end = text.rfind(b"\n") + 1
        yield text[:end]
        rest = text[end : end + LONGEST_LINE]
    yield rest + b"\n"


def other_places(chunk: bytes) -> list[int]:
    """Where a chunk has something of interest that is not a volume's step, last first."""
    places = [match.start() for pattern in _PATTERNS for match in pattern.finditer(chunk)]
    # What mount printed comes on a line of its own, after the line of the failure.
    failures = any(chunk.startswith(b"Volume.", place) for place in places)
    for phrase in (*_PHRASES, b"Output: ") if failures else _PHRASES:
        place = chunk.find(phrase)
        while place >= 0:
            places.append(place)
            place = chunk.find(phrase, place + 1)
    return sorted(places, reverse=True)


def unquoted(name: bytes) -> str:
    """A name as VOLUME_STEP takes it, with its closing quote."""
    return name.decode(errors="replace").rstrip('\\"\u201d')


class Entry:
    """A line, with its message as klog's text format would have it and its quotes unescaped."""

    __slots__ = ("host", "pid", "text")

    def __init__(self, line: bytes) -> None:
        text = line[:LONGEST_LINE].decode(errors="replace").strip()
        self.host = self.pid = ""
        if text.startswith("{") and '"MESSAGE"' in text:
            fields = _object(text)
            self.host, text = str(fields.get("_HOSTNAME") or "")[:253], _journal_message(fields.get("MESSAGE"))
        elif not _NO_PREFIX.match(text) and (prefix := _HOST.match(text)):
            self.host, text = prefix[1], text[prefix.end() :]
        if header := _KLOG_HEADER.search(text, 0, 400):
            self.pid, text = header[1], text[header.end() :]
        elif (start := text.find('{"ts"', 0, 400)) >= 0 or text.startswith("{"):
            text = _as_klog(_object(text[max(start, 0) :])) or text
        text = _COLOUR.sub("", text) if "\x1b" in text else text
        if not text.isascii():
            text = text.replace("\u201c", '"').replace("\u201d", '"')  # A forum makes quotes curly.
        self.text = text.replace('\\\\\\"', '"').replace('\\"', '"')


def _object(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _journal_message(message: object) -> str:
    """journalctl writes a message with unprintable bytes as a list of numbers."""
    if isinstance(message, list):
        return bytes(byte for byte in message if isinstance(byte, int) and 0 <= byte < 256).decode(errors="replace")
    return str(message or "")


def _as_klog(fields: dict[str, Any]) -> str:
    def reference(pod: Any) -> str:
        named = isinstance(pod, dict) and "name" in pod
        return f"{pod.get('namespace', '')}/{pod['name']}".lstrip("/") if named else str(pod)

    parts = [str(fields.pop("msg", "")).strip()]
    for key, value in fields.items():
        if key == "pods" and isinstance(value, list):
            parts.append(f"pods=[{' '.join(map(reference, value))}]")
        elif key not in ("ts", "v", "caller"):
            parts.append(f'{key}="{reference(value)}"')
    return " ".join(parts).strip()
