"""Who a request says that it is from."""

from __future__ import annotations

import base64
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Callable
from urllib.parse import quote

from .._model.encoding import as_text, as_utf8
from .._model.errors import NodecareError
from .exec_plugin import ExecPlugin
from .kubeconfig import Context, Entry
from .oidc import OidcProvider
from .tls import present_certificate

_TOKEN_FILE_SECONDS = 60


@dataclass(frozen=True)
class Identity:
    authorization: Callable[[], str | None] = field(default=lambda: None, repr=False)
    certificate: Callable[[], object] = field(default=lambda: None, repr=False)  # Tells one from its successor.


def from_options(options: Mapping[str, Any], tls: ssl.SSLContext) -> Identity:
    present_certificate(tls, options.get("client_cert"), options.get("client_key"))
    header = None
    if options.get("api_key"):
        token = str(options["api_key"]).strip()
        header = _bearer(token[len("bearer ") :] if token.lower().startswith("bearer ") else token)
    elif options.get("username") and options.get("password"):
        header = _basic(options["username"], options["password"])
    return Identity(lambda: header)


def from_kubeconfig(
    context: Context,
    tls: ssl.SSLContext,
    environment: Mapping[str, str],
    persist: bool,
    progress: Callable[[str], None],
) -> Identity:
    user = context.user
    certificate = user.pem("client-certificate")
    present_certificate(tls, certificate, user.pem("client-key"))
    has_token = user.text("token") or user.text("tokenFile")
    if has_token and user.text("username"):
        raise NodecareError(f"The kubeconfig's user {user.name} has both a token and a username. Remove one of them.")
    if has_token:
        file = _TokenFile(user)
        return Identity(lambda: _bearer(file.token()), lambda: certificate)
    if user.text("username"):
        return Identity(lambda: _basic(user.text("username"), user.text("password")), lambda: certificate)
    if user.fields.get("auth-provider"):
        provider = OidcProvider(user, environment, persist)
        return Identity(lambda: _bearer(provider.token()), lambda: certificate)
    if isinstance(user.fields.get("exec"), dict) and not certificate:
        plugin = ExecPlugin(context, tls, environment, progress)
        return Identity(lambda: _bearer(token) if (token := plugin.token()) else None, lambda: plugin.certificate)
    return Identity(certificate=lambda: certificate)


def impersonation(options: Mapping[str, Any], user: Entry) -> list[tuple[str, str]]:
    """The headers. As with kubectl's --as and --as-group, an option replaces only its own field."""
    name = options.get("impersonate_user") or user.text("as")
    groups, extras = user.fields.get("as-groups") or [], user.fields.get("as-user-extra") or {}
    if not (isinstance(extras, dict) and all(isinstance(one, list) for one in (groups, *extras.values()))):
        raise NodecareError(f"The kubeconfig's user {user.name} has malformed as-groups or as-user-extra. Use lists.")
    headers = [
        *([("Impersonate-Uid", user.text("as-uid"))] if user.text("as-uid") else []),
        *(("Impersonate-Group", str(group)) for group in options.get("impersonate_groups") or groups),
        *((f"Impersonate-Extra-{quote(str(key), safe='')}", str(one)) for key in extras for one in extras[key]),
    ]
    if headers and not name:
        raise NodecareError("Groups are impersonated, but no user is. Give impersonate_user, or as in the kubeconfig.")
    headers = [("Impersonate-User", name), *headers] if name else []
    if not all(value.isprintable() for _header, value in headers):
        raise NodecareError("A name to impersonate holds a line break or another stray character. Type it again.")
    return headers


class _TokenFile:
    """The file outranks a token beside it, and is read again now and then: it may be rotated."""

    def __init__(self, user: Entry) -> None:
        self._path, self._token = user.path("tokenFile"), user.text("token")
        self._read_at: float | None = None

    def token(self) -> str:
        if self._path and (self._read_at is None or time.monotonic() - self._read_at > _TOKEN_FILE_SECONDS):
            self._read_at, problem = time.monotonic(), "it is empty"
            try:
                with open(self._path, "rb") as stored, as_text(as_utf8(stored)) as file:
                    self._token = file.read().strip() or self._token
            except OSError as error:
                problem = str(error.strerror)
            if not self._token:
                self._read_at = None
                raise NodecareError(f"Cannot use the token file {self._path}: {problem}. Put a token there.")
        return self._token


def _bearer(token: object) -> str:
    text = str(token).strip()
    # Left to the HTTP library, the error would quote the token.
    if not text.isascii() or not text.isprintable():
        raise NodecareError("The token holds a line break or another stray character. Copy it again.")
    return f"Bearer {text}"


def _basic(username: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{username}:{password}".encode()).decode()
