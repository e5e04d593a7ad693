"""One exec into a pod, over the API server's WebSocket."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from ...module_utils._kube.client import Client, failure
from ...module_utils._kube.kinds import POD
from ...module_utils._kube.objects import name_of, namespace_of
from ...module_utils._kube.transport import Reply, Unreachable
from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from .pod import CONTAINER

with contextlib.suppress(ImportError):  # The kubernetes package brings it.
    import websocket

_STDIN, _STDOUT, _STDERR, _STATUS = range(4)
_FRAME_BYTES = 32 * 1024
_QUIET_SECONDS = 15


class Cut(NodecareError):
    """The stream could not be opened, or ended early. That may pass."""


class Stream:
    """The protocol cannot close stdin, so the command must know how much to read."""

    def __init__(self, client: Client, pod: Json, command: Sequence[str]) -> None:
        self.stdout, self.stderr = bytearray(), bytearray()
        with _cut_on_error():
            self._socket: Any = _open(client, pod, command)

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *error: object) -> None:
        self._socket.shutdown()

    def send(self, data: bytes) -> None:
        with _cut_on_error():
            for start in range(0, len(data), _FRAME_BYTES):
                self._socket.send_binary(bytes([_STDIN]) + data[start : start + _FRAME_BYTES])

    def receive(self) -> bool:
        """Adds to stdout or stderr. False once the command has ended."""
        with _cut_on_error():
            try:
                opcode, frame = self._socket.recv_data()
            except websocket.WebSocketTimeoutException:
                # Keeps load balancers from closing the stream of a quiet command, and finds out if it is dead.
                self._socket.ping()
                return True
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Cut("the stream was closed")
        if len(frame) > 1 and frame[0] == _STATUS:
            verdict = json.loads(frame[1:])
            if verdict.get("status") != "Success" and verdict.get("reason") != "NonZeroExitCode":
                raise Cut(str(verdict.get("message")))
            return False
        if len(frame) > 1:
            (self.stdout if frame[0] == _STDOUT else self.stderr).extend(frame[1:])
        return True


@contextlib.contextmanager
def _cut_on_error() -> Iterator[None]:
    try:
        yield
    except (websocket.WebSocketException, OSError) as error:
        raise Cut(str(error) or type(error).__name__) from None


def _open(client: Client, pod: Json, command: Sequence[str]) -> websocket.WebSocket:
    transport = client.transport
    query = {"container": CONTAINER, "command": command, "stdin": "true", "stdout": "true", "stderr": "true"}
    path = client.path(POD, namespace_of(pod), name_of(pod), "exec")
    headers = transport.identity_headers(transport.credentials.proof()[0])

    def handshake(connection: Any) -> websocket.WebSocket:
        connection.settimeout(_QUIET_SECONDS)
        return websocket.create_connection(
            f"{transport.host.replace('http', 'ws', 1)}{path}?{urlencode(query, doseq=True)}",
            timeout=_QUIET_SECONDS,
            socket=connection,
            header=[f"{name}: {value}" for name, value in headers],
            subprotocols=["v4.channel.k8s.io"],
            redirect_limit=0,
        )

    try:
        return transport.upgrade(handshake)
    except Unreachable as error:
        raise Cut(str(error)) from None
    except websocket.WebSocketBadStatusException as error:
        reply = Reply(error.status_code, error.resp_body or b"", None)
        if reply.status == 403:
            raise failure("run a command in the debug pod", reply) from None
        raise Cut(reply.message or f"HTTP {reply.status}") from None
