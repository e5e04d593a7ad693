"""The one auth-provider that kubectl still has built in."""

from __future__ import annotations

import base64
import contextlib
import fcntl
import json
import os
import time
from collections.abc import Iterator, Mapping
from urllib.parse import quote_plus, urlencode

from .._model.data import Json, dig
from .._model.errors import NodecareError
from .deadline import Overdue, finish_by
from .kubeconfig import Entry, save_provider_config, stored_provider_config
from .route import Route, proxy_from_environment
from .tls import client_context

with contextlib.suppress(ImportError):  # Route says that it is missing.
    import urllib3

_EARLY_SECONDS = 10
_PATIENCE_SECONDS = 30


class OidcProvider:
    def __init__(self, user: Entry, environment: Mapping[str, str], persist: bool) -> None:
        if (name := dig(user.fields, "auth-provider", "name")) != "oidc":
            raise NodecareError(
                f"The kubeconfig's user {user.name} has the auth-provider {name}, which kubectl dropped in 1.26. "
                "Get a new kubeconfig, with an exec plugin such as gke-gcloud-auth-plugin or kubelogin."
            )
        self._user, self._environment, self._persist = user, environment, persist
        self._config = Entry(user.name, dict(dig(user.fields, "auth-provider", "config", default={})), user.file)

    def token(self) -> str:
        if self._has_expired():
            with self._alone():
                if self._persist:
                    self._config.fields.update(stored_provider_config(self._user))
                if self._has_expired():
                    self._refresh()
        return self._config.text("id-token")

    def _has_expired(self) -> bool:
        return _expiry(self._config.text("id-token")) < time.time() + _EARLY_SECONDS

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """A refresh token may be good for one use, and each of Ansible's forks would spend it."""
        if not (self._persist and self._user.file):
            yield
            return
        # The file itself is replaced when it is saved, so the lock is on its folder.
        folder = os.open(os.path.dirname(os.path.realpath(self._user.file)), os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def _refresh(self) -> None:
        config = self._config
        if not config.text("refresh-token"):
            raise self._failure("there is no refresh-token")
        discovery = self._ask(f"{config.text('idp-issuer-url').rstrip('/')}/.well-known/openid-configuration")
        endpoint = str(discovery.get("token_endpoint"))
        form = {"grant_type": "refresh_token", "refresh_token": config.text("refresh-token")}
        client = {"client_id": config.text("client-id"), "client_secret": config.text("client-secret")}
        # Issuers take the client's secret in a header or in the form, and kubectl tries them in this order.
        reply = self._ask(endpoint, form, ":".join(map(quote_plus, client.values())))
        if not reply.get("id_token"):
            reply = self._ask(endpoint, {**form, **{key: value for key, value in client.items() if value}})
        if not reply.get("id_token"):
            raise self._failure(f"the issuer answered {reply.get('error') or 'with no id_token'}")
        config.fields["id-token"] = reply["id_token"]
        is_rotated = reply.get("refresh_token") not in (None, "", config.text("refresh-token"))
        config.fields["refresh-token"] = reply.get("refresh_token") or config.text("refresh-token")
        try:
            if self._persist:
                save_provider_config(self._user, config.fields)
        except NodecareError:
            # A kubeconfig that cannot be written stays usable as long as its refresh token does.
            if is_rotated:
                raise

    def _ask(self, url: str, form: Json | None = None, basic_auth: str | None = None) -> Json:
        tls = client_context(self._config.pem("idp-certificate-authority"))
        route = Route(url, tls, proxy=proxy_from_environment(url, self._environment))
        headers = {**urllib3.make_headers(basic_auth=basic_auth), "Content-Type": "application/x-www-form-urlencoded"}

        def send() -> bytes:
            method, body = ("POST", urlencode(form)) if form else ("GET", None)
            return route.pool.request(method, url, body=body, headers=headers, timeout=_PATIENCE_SECONDS).data

        try:
            reply = json.loads(finish_by(time.monotonic() + _PATIENCE_SECONDS, send))
        except (urllib3.exceptions.HTTPError, Overdue, ValueError):
            raise self._failure(f"{url} cannot be reached, is not trusted, or does not answer in JSON") from None
        finally:
            route.pool.clear()
        return reply if isinstance(reply, dict) else {}

    def _failure(self, cause: str) -> NodecareError:
        return NodecareError(f"The id-token of {self._user.name} has expired, and {cause}. Log in again.")


def _expiry(token: str) -> float:
    try:
        return float(json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["exp"])
    except (IndexError, KeyError, TypeError, ValueError):
        return 0
