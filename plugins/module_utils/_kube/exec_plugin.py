"""Running a kubeconfig's login command, as client-go does."""

from __future__ import annotations

import base64
import contextlib
import json
import os
import ssl
import subprocess
import time
from collections.abc import Mapping
from typing import Callable

from .._model.data import Json, dig, without_none
from .._model.errors import NodecareError
from .._model.untrusted import shortened
from .deadline import Overdue, Waiting, finish_by
from .kubeconfig import Context
from .objects import parse_time
from .tls import present_certificate

PATIENCE_SECONDS = 180.0  # Some wait for a login in the browser.
_CLUSTER_FIELDS = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url", "disable-compression")
_CLUSTER_EXTENSION = "client.authentication.k8s.io/exec"


class ExecPlugin:
    """Its answer is kept until it expires or the server rejects it."""

    def __init__(
        self, context: Context, tls: ssl.SSLContext, environment: Mapping[str, str], progress: Callable[[str], None]
    ) -> None:
        self._context, self._tls, self._environment = context, tls, environment
        self._config: Json = context.user.fields["exec"]
        self._command = str(dig(self._config, "command", default=""))
        self._waiting = Waiting(f"the login command {self._command}", progress)
        self._token: str | None = None
        self._expires = 0.0
        self.certificate: str | None = None

    def token(self) -> str | None:
        if time.time() >= self._expires:
            status = self._status(self._run())
            self._token, self.certificate = status.get("token"), status.get("clientCertificateData")
            if self.certificate:
                present_certificate(self._tls, self.certificate.encode(), str(status.get("clientKeyData")).encode())
            self._expires = parse_time(status.get("expirationTimestamp")) or float("inf")
        return self._token

    def _run(self) -> bytes:
        if self._config.get("interactiveMode") == "Always":
            raise self._failure("it needs a terminal, which a task does not have")
        program = self._context.user.resolve(self._command) if os.sep in self._command else self._command
        started = time.monotonic()
        try:
            variables = {str(one["name"]): str(one.get("value", "")) for one in self._config.get("env") or ()}
            process = subprocess.Popen(
                [program, *map(str, self._config.get("args") or ())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**self._environment, **variables, "KUBERNETES_EXEC_INFO": json.dumps(self._request())},
            )
            output, errors = finish_by(
                started + PATIENCE_SECONDS, process.communicate, lambda: self._waiting.since(started)
            )
        except (KeyError, TypeError):
            raise self._failure("its env or args are malformed") from None
        except OSError as error:
            raise self._failure(f"{error.strerror}. {self._config.get('installHint') or ''}") from None
        except Overdue:
            process.kill()
            raise self._failure(f"it did not end within {PATIENCE_SECONDS:.0f} s") from None
        if process.returncode:
            raise self._failure(shortened(errors.decode(errors="replace"), 500) or f"exit status {process.returncode}")
        return output

    def _request(self) -> Json:
        spec: Json = {"interactive": False}
        if self._config.get("provideClusterInfo"):
            cluster = self._context.cluster
            authority = cluster.pem("certificate-authority")
            if isinstance(authority, str):
                with open(authority, "rb") as file:
                    authority = file.read()
            extensions = {one["name"]: one.get("extension") for one in cluster.fields.get("extensions") or ()}
            spec["cluster"] = without_none(
                {
                    **{key: cluster.fields.get(key) or None for key in _CLUSTER_FIELDS},
                    "certificate-authority-data": base64.b64encode(authority).decode() if authority else None,
                    "config": extensions.get(_CLUSTER_EXTENSION),
                }
            )
        return {"kind": "ExecCredential", "apiVersion": self._config.get("apiVersion"), "spec": spec}

    def _status(self, output: bytes) -> Json:
        """The output is never quoted: it may hold a token."""
        reply = None
        with contextlib.suppress(ValueError):
            reply = json.loads(output)
        if not (dig(reply, "status", "token") or dig(reply, "status", "clientCertificateData")):
            raise self._failure("it printed no ExecCredential with a token or a certificate")
        if dig(reply, "apiVersion") != self._config.get("apiVersion"):
            raise self._failure(f"its answer is not of the apiVersion {self._config.get('apiVersion')}")
        return dict(dig(reply, "status"))

    def _failure(self, cause: str) -> NodecareError:
        cause = " ".join(cause.split()).rstrip(".")
        return NodecareError(f"The kubeconfig's login command {self._command} failed: {cause}. Run it by hand.")
