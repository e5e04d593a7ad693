"""One exec into a pod, over the API server's WebSocket."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote, urlencode, urlsplit

from ...module_utils._data import Json, dig
from ...module_utils._errors import NodecareError
from ...module_utils._kube.client import Client, failure
from ...module_utils._kube.kinds import POD
from ...module_utils._kube.objects import name_of, namespace_of
from ...module_utils._kube.transport import Reply
from .pod import CONTAINER

try:
    import websocket

    HAS_WEBSOCKET = True
except ImportError:
    HAS_WEBSOCKET = False

_STDIN, _STDOUT, _STDERR, _STATUS = range(4)
_FRAME_BYTES = 32 * 1024
_QUIET_SECONDS = 15


class Cut(NodecareError):
    """The stream could not be opened, or ended early. That may pass."""


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: bytes
    stderr: bytes


def execute(client: Client, pod: Json, command: Sequence[str], stdin: bytes) -> Outcome:
    """The protocol cannot close stdin, so the command must know how much to read."""
    if not HAS_WEBSOCKET:
        raise NodecareError("node_debug needs a Python package. Run: pip install websocket-client")
    try:
        stream = _open(client, pod, command)
        try:
            for start in range(0, len(stdin), _FRAME_BYTES):
                stream.send_binary(bytes([_STDIN]) + stdin[start : start + _FRAME_BYTES])
            return _outcome(stream)
        finally:
            stream.shutdown()
    except (websocket.WebSocketException, OSError) as error:
        raise Cut(str(error) or type(error).__name__) from None


def _open(client: Client, pod: Json, command: Sequence[str]) -> websocket.WebSocket:
    transport, login = client.transport, client.transport.credentials.login
    query = {"container": CONTAINER, "command": command, "stdin": "true", "stdout": "true", "stderr": "true"}
    path = client.path(POD, namespace_of(pod), name_of(pod), "exec")
    options: Json = {"http_no_proxy": ["*"]}
    if transport.proxy:
        proxy = urlsplit(transport.proxy)
        options = {"http_proxy_host": proxy.hostname, "http_proxy_port": proxy.port or 80, "proxy_type": "http"}
        if proxy.username:
            options["http_proxy_auth"] = unquote(proxy.username), unquote(proxy.password or "")
    try:
        return websocket.create_connection(
            f"{transport.host.replace('http', 'ws', 1)}{path}?{urlencode(query, doseq=True)}",
            timeout=_QUIET_SECONDS,
            header=[f"{name}: {value}" for name, value in transport.identity_headers()],
            subprotocols=["v4.channel.k8s.io"],
            sslopt={"context": login.tls, "server_hostname": login.server_name or urlsplit(transport.host).hostname},
            redirect_limit=0,
            **options,
        )
    except websocket.WebSocketBadStatusException as error:
        reply = Reply(error.status_code, error.resp_body or b"", None)
        if reply.status == 403:
            raise failure("run a command in the debug pod", reply) from None
        raise Cut(reply.message or f"HTTP {reply.status}") from None


def _outcome(stream: websocket.WebSocket) -> Outcome:
    received = {channel: bytearray() for channel in (_STDOUT, _STDERR, _STATUS)}
    while not received[_STATUS]:
        try:
            opcode, frame = stream.recv_data()
        except websocket.WebSocketTimeoutException:
            # Keeps load balancers from closing the stream of a quiet command, and finds out if it is dead.
            stream.ping()
            continue
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Cut("the stream was closed")
        if frame and frame[0] in received:
            received[frame[0]] += frame[1:]
    verdict = json.loads(received[_STATUS])
    codes = [one["message"] for one in dig(verdict, "details", "causes", default=[]) if one.get("reason") == "ExitCode"]
    if verdict.get("status") != "Success" and not codes:
        raise Cut(str(verdict.get("message")))
    return Outcome(int(codes[0]) if codes else 0, bytes(received[_STDOUT]), bytes(received[_STDERR]))
