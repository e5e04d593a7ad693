"""TLS contexts from certificates that are files or, as in a kubeconfig, bytes."""

from __future__ import annotations

import contextlib
import os
import ssl
import tempfile
from collections.abc import Iterator
from typing import Union

from .._model.errors import NodecareError

Pem = Union[bytes, str, None]  # The content, or a path.


def client_context(authority: Pem, verify: bool = True) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # For Go, an intermediate authority can end a chain too.
    if not verify:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif authority:
        with _explained(authority), _as_file(authority) as path:
            context.load_verify_locations(path)
    else:
        context.load_default_certs()
    return context


def present_certificate(context: ssl.SSLContext, certificate: Pem, key: Pem) -> None:
    """Connections that are made from now on present it."""
    if certificate:
        with _explained(certificate), _as_file(certificate) as path, _as_file(key or certificate) as key_path:
            context.load_cert_chain(path, key_path, password=lambda: "")


@contextlib.contextmanager
def _as_file(pem: bytes | str) -> Iterator[str]:
    """The ssl module reads keys only from files."""
    if isinstance(pem, str):
        yield os.path.expanduser(pem)
        return
    with tempfile.NamedTemporaryFile() as file:
        file.write(pem)
        file.flush()
        yield file.name


@contextlib.contextmanager
def _explained(pem: bytes | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        which = pem if isinstance(pem, str) else "from the kubeconfig"
        raise NodecareError(
            f"Cannot use the certificate {which}: {error.strerror or error}. Give a readable one, in PEM format."
        ) from None
