"""HTTP to the API server: connections, retries, and failures put into words."""

from __future__ import annotations

import json
import random
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from .._model.data import Json, without_none
from .._model.errors import NodecareError
from .auth import Credentials

try:
    import urllib3

    HAS_URLLIB3 = True
except ImportError:
    HAS_URLLIB3 = False

MOST_CONNECTIONS = 40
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
        return " ".join(str(self.json().get("message") or self.body[:200].decode(errors="replace")).split())


class Transport:
    def __init__(self, credentials: Credentials) -> None:
        if not HAS_URLLIB3:
            raise NodecareError("Talking to a cluster needs a Python package. Run: pip install kubernetes")
        self.credentials = credentials
        self.host = credentials.login.host
        self.clock_offset = 0.0
        self._answered = False
        try:
            self._hostname = urlsplit(self.host).hostname or ""
            self._pool = self._connect()
        except ValueError:
            raise NodecareError("The API server or proxy address is no URL. Write it like https://name:6443") from None

    @property
    def proxy(self) -> str | None:
        credentials = self.credentials
        variables = {name.lower(): value for name, value in credentials.environment.items()}
        no_proxy = credentials.options.get("no_proxy") or variables.get("no_proxy", "")
        if proxy_bypass_environment(urlsplit(self.host).netloc, {"no": no_proxy}):
            return None
        return credentials.login.proxy or (None if self._on_loopback else variables.get("https_proxy"))

    @property
    def _on_loopback(self) -> bool:
        return self._hostname in ("localhost", "::1") or self._hostname.startswith("127.")

    def identity_headers(self) -> list[tuple[str, str]]:
        options = self.credentials.options
        headers = [
            ("Authorization", self.credentials.authorization()),
            ("Impersonate-User", options.get("impersonate_user")),
            *(("Impersonate-Group", group) for group in options.get("impersonate_groups") or ()),
        ]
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
        timeout: float = 65,
    ) -> Reply:
        """Any reply is returned, apart from a lasting 401. Writes may be repeated, so each carries a precondition."""
        url = self.host + path + (f"?{urlencode(without_none(query))}" if query else "")
        started, pause, repeated = time.monotonic(), 0.05, False
        while True:
            patience = PATIENCE_SECONDS if self._answered else FIRST_CONTACT_PATIENCE_SECONDS
            last_try = not retry or time.monotonic() - started > patience
            wait = pause
            try:
                reply = self._authenticated(method, url, body, stream, timeout)
            except Unreachable:
                if last_try:
                    raise
                repeated = True
            else:
                if last_try or reply.status not in TRANSIENT_STATUSES or _is_verdict(reply):
                    reply.repeated = repeated
                    return reply
                repeated = repeated or reply.status != 429
                wait = reply.retry_after or pause
            time.sleep(wait * random.uniform(1, 1.25))
            pause = min(pause * 2, 3)

    def close(self) -> None:
        self._pool.clear()

    def _authenticated(self, method: str, url: str, body: Json | None, stream: bool, timeout: float) -> Reply:
        for _attempt in range(_MOST_TOKENS_TRIED):
            presented = self.credentials.authorization()
            reply = self._send(method, url, body, stream, timeout)
            if reply.status != 401 or not self.credentials.renew(presented):
                break
        if reply.status == 401:
            raise NodecareError(
                f"The API server at {self.host} rejected the credentials: they are wrong or have expired. "
                "Log in again, or give a fresh token."
            )
        return reply

    def _send(self, method: str, url: str, body: Json | None, stream: bool, timeout: float) -> Reply:
        headers = urllib3.response.HTTPHeaderDict(self.identity_headers())  # type: ignore[attr-defined]
        headers["User-Agent"] = "nodecare"
        headers["Accept"] = "application/json, */*"
        if not self._on_loopback and not stream:
            headers["Accept-Encoding"] = "gzip"
        if body is not None:
            headers["Content-Type"] = "application/merge-patch+json" if method == "PATCH" else "application/json"
        try:
            response = self._pool.request(
                method,
                url,
                body=None if body is None else json.dumps(body).encode(),
                headers=headers,
                redirect=False,
                retries=False,
                preload_content=not stream,
                timeout=urllib3.Timeout(connect=min(10, timeout), read=timeout),
            )
            streaming = stream and response.status == 200
            content = b"" if streaming else response.data
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self._explain(error) from None
        self._answered = True
        self._note_clock(response.headers.get("Date"))
        retry_after = response.headers.get("Retry-After", "")
        seconds = min(float(retry_after), 32) if retry_after.isdigit() else None
        return Reply(response.status, content, seconds, stream=response if streaming else None)

    def _explain(self, error: BaseException) -> NodecareError:
        cause = error
        while (deeper := cause.__cause__ or cause.__context__) is not None:
            cause = deeper
        if isinstance(cause, ssl.SSLCertVerificationError):
            return NodecareError(
                f"The certificate of the API server at {self.host} is not trusted ({cause.verify_message}). "
                "Give the cluster's CA file as ca_cert or K8S_AUTH_SSL_CA_CERT."
            )
        reason = getattr(cause, "strerror", None) or str(cause) or type(cause).__name__
        return Unreachable(f"Cannot reach the API server at {self.host}: {reason}. Check the address and the network.")

    def _note_clock(self, date: str | None) -> None:
        try:
            # The header is cut to whole seconds, so a difference under two is no sign of a wrong clock.
            offset = parsedate_to_datetime(date or "").timestamp() + 0.5 - time.time()
        except (TypeError, ValueError):
            return
        self.clock_offset = offset if abs(offset) > 2 else 0.0

    def _connect(self) -> urllib3.PoolManager:
        login = self.credentials.login
        settings: Json = {"maxsize": MOST_CONNECTIONS, "ssl_context": login.tls, "cert_reqs": login.tls.verify_mode}
        if login.server_name:
            settings["server_hostname"] = login.server_name
        if login.tls.verify_mode == ssl.CERT_NONE:
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        if not self.proxy:
            return urllib3.PoolManager(**settings)
        wanted = {
            "proxy_basic_auth": urllib3.util.parse_url(self.proxy).auth,
            **self.credentials.options["proxy_headers"],
        }
        return urllib3.ProxyManager(self.proxy, proxy_headers=urllib3.make_headers(**wanted), **settings)


def _is_verdict(reply: Reply) -> bool:
    """A webhook's denial may carry a transient status, but asking again will not change it."""
    return "denied the request" in reply.message
