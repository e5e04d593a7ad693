"""HTTP to the API server: connections, retries, and failures put into words."""

from __future__ import annotations

import contextlib
import http.client
import json
import random
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Any, Callable, TypeVar
from urllib.parse import urlencode

from .._model.data import Json, without_none
from .._model.errors import NodecareError
from .._model.untrusted import shortened
from .auth import Credentials
from .deadline import Overdue, Waiting, finish_by
from .route import is_loopback

with contextlib.suppress(ImportError):  # Route says that it is missing.
    import urllib3

T = TypeVar("T")

REQUEST_SECONDS = 65.0  # The API server itself gives up on a request after 60 s.
_CONNECT_SECONDS = 10.0
# Long enough for an API server to restart. One that has never answered is more likely a wrong address.
PATIENCE_SECONDS = 60.0
FIRST_CONTACT_PATIENCE_SECONDS = 2.0
_MOST_TOKENS_TRIED = 4
TRANSIENT_STATUSES = (429, 500, 502, 503, 504)


class Unreachable(NodecareError):
    """No reply came."""


@dataclass
class Reply:
    status: int
    body: bytes
    retry_after: float | None
    repeated: bool = False  # An earlier try went unanswered, so the server may have acted on it.
    stream: Any = None

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> Json:
        """The body as an object. Proxies and the server's own rate limiter answer in plain text."""
        try:
            data = json.loads(self.body)
        except ValueError:
            return {}
        return data if isinstance(data, dict) else {}

    @property
    def message(self) -> str:
        return " ".join(
            str(self.json().get("message") or shortened(self.body[:4096].decode(errors="replace"), 200)).split()
        )


@dataclass(frozen=True)
class _Request:
    method: str
    url: str
    body: Json | None
    silence: float | None  # For a stream, how long it may say nothing.
    started: float
    seconds: float
    accept: str


class Transport:
    def __init__(self, credentials: Credentials, progress: Callable[[str], None] = lambda message: None) -> None:
        self.credentials = credentials
        self.host = credentials.host
        self.route = credentials.route()
        self.clock_offset = 0.0
        self.outage_seconds = 0.0  # For how long the server may be away, as when its only node reboots.
        self._answered = False
        self._compress = not is_loopback(self.host)
        self._waiting = Waiting(f"the API server at {self.host}", progress)

    def identity_headers(self, authorization: str | None) -> list[tuple[str, str]]:
        headers = [("Authorization", authorization), *self.credentials.impersonation]
        return [(name, value) for name, value in headers if value]

    def request(
        self,
        method: str,
        path: str,
        query: Mapping[str, Any] | None = None,
        body: Json | None = None,
        *,
        retry: bool = True,
        stream: bool = False,
        timeout: float | None = None,
        accept: str = "application/json, */*",
    ) -> Reply:
        """Any reply is returned, apart from a lasting 401. Writes may be repeated, so each carries a precondition.

        `timeout` is for all tries together. For a stream it is how long that may be silent once it has begun.
        """
        url = self.host + path + (f"?{urlencode(without_none(query))}" if query else "")
        self.credentials.proof()  # A login command has its own time limit.
        timeout = timeout or REQUEST_SECONDS
        started, pause, repeated = time.monotonic(), 0.05, False
        request = _Request(
            method, url, body, timeout if stream else None, started, min(timeout, REQUEST_SECONDS), accept
        )
        while True:
            try:
                reply = self._authenticated(request)
            except Unreachable:
                if retry and time.monotonic() - started < self.outage_seconds:
                    self._waiting.since(started)
                    time.sleep(pause)
                    request = replace(request, started=time.monotonic())
                elif not (retry and self._pause(request, pause)):
                    raise
                repeated = True
            else:
                transient = retry and reply.status in TRANSIENT_STATUSES and not _is_verdict(reply)
                if not (transient and self._pause(request, reply.retry_after or pause)):
                    reply.repeated = repeated
                    return reply
                repeated = repeated or reply.status != 429
            pause = min(pause * 2, 3)

    def upgrade(self, handshake: Callable[[Any], T]) -> T:
        """Hands a new connection, made as a request's would be, to the handshake of another protocol."""
        return self._in_time(time.monotonic(), REQUEST_SECONDS, lambda: handshake(self.route.connect(_CONNECT_SECONDS)))

    def close(self) -> None:
        self.route.pool.clear()

    def _pause(self, request: _Request, seconds: float) -> bool:
        """Waits before another try. False if there is no time for one."""
        patience = PATIENCE_SECONDS if self._answered else FIRST_CONTACT_PATIENCE_SECONDS
        spent, seconds = time.monotonic() - request.started, seconds * random.uniform(1, 1.25)
        if spent > patience or spent + seconds + 1 > request.seconds:
            return False
        self._waiting.since(request.started)
        time.sleep(seconds)
        return True

    def _authenticated(self, request: _Request) -> Reply:
        for attempt in range(_MOST_TOKENS_TRIED):
            presented = self.credentials.proof()
            reply = self._send(request, presented[0])
            if reply.status != 401:
                return reply
            # Open connections go on presenting the certificate that they began with.
            stale_connection = presented[1] is not None and attempt == 0
            if stale_connection:
                self.close()
            if not self.credentials.renew(presented) and not stale_connection:
                break
        raise NodecareError(
            f"The API server at {self.host} rejected the credentials: they are wrong or have expired. "
            "Log in again, or give a fresh token."
        )

    def _send(self, request: _Request, authorization: str | None) -> Reply:
        headers = urllib3.HTTPHeaderDict()
        # One line for each value: joined by commas, several groups would be read as one.
        for name, value in self.identity_headers(authorization):
            headers.add(name, value.encode().decode("latin-1"))
        headers["User-Agent"] = "nodecare"
        headers["Accept"] = request.accept
        if self._compress and not request.silence:
            headers["Accept-Encoding"] = "gzip"
        if request.body is not None:
            patch = request.method == "PATCH"
            headers["Content-Type"] = "application/merge-patch+json" if patch else "application/json"
        begun: list[Any] = []

        def exchange() -> Reply:
            response = self.route.pool.request(
                request.method,
                request.url,
                body=None if request.body is None else json.dumps(request.body).encode(),
                headers=headers,
                redirect=False,
                retries=False,
                preload_content=False,
                timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=request.silence or request.seconds + 1),
            )
            begun.append(response)
            return self._reply(response, bool(request.silence))

        try:
            return self._in_time(request.started, request.seconds, exchange)
        except Unreachable:
            for response in begun:
                interrupt(response)
            raise

    def _reply(self, response: Any, stream: bool) -> Reply:
        self._note_clock(response.headers.get("Date"))
        streaming = stream and response.status == 200
        content = b"" if streaming else response.data
        self._answered = True
        retry_after = response.headers.get("Retry-After", "")
        seconds = min(float(retry_after), 32) if retry_after.isdigit() else None
        return Reply(response.status, content, seconds, stream=response if streaming else None)

    def _in_time(self, started: float, seconds: float, call: Callable[[], T]) -> T:
        try:
            return finish_by(started + seconds, call, lambda: self._waiting.since(started))
        except Overdue:
            raise self._unreachable(f"no complete reply came within {seconds:g} s") from None
        except (urllib3.exceptions.HTTPError, http.client.HTTPException, OSError) as error:
            raise self._explain(error) from None

    def _explain(self, error: BaseException) -> NodecareError:
        cause = error
        while (deeper := cause.__cause__ or cause.__context__) is not None:
            cause = deeper
        if isinstance(cause, ssl.SSLCertVerificationError):
            return NodecareError(
                f"The certificate of the API server at {self.host}{self.route.through} is not trusted "
                f"({cause.verify_message}). Give the cluster's CA file as ca_cert or K8S_AUTH_SSL_CA_CERT."
            )
        return self._unreachable(getattr(cause, "strerror", None) or str(cause) or type(cause).__name__)

    def _unreachable(self, reason: str) -> Unreachable:
        return Unreachable(
            f"Cannot reach the API server at {self.host}{self.route.through}: {reason}. "
            "Check the address and the network."
        )

    def _note_clock(self, date: str | None) -> None:
        try:
            # The header is cut to whole seconds, so a difference under two does not show a wrong clock.
            offset = parsedate_to_datetime(date or "").timestamp() + 0.5 - time.time()
        except (TypeError, ValueError):
            return
        self.clock_offset = offset if abs(offset) > 2 else 0.0


def interrupt(response: Any) -> None:
    """From any thread: ends a read of this response that is under way."""
    with contextlib.suppress(AttributeError, OSError, RuntimeError, ValueError):
        response.shutdown()


def _is_verdict(reply: Reply) -> bool:
    """A webhook's denial may carry a transient status, but asking again will not change it."""
    return "denied the request" in reply.message
