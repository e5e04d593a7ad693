"""Which cluster a task or a connection means when it names none."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..module_utils._kube.auth import AUTH_OPTIONS
from ..module_utils._model.data import Json

# The inventory plugin fills this before Ansible forks. In a host variable, a token would be printed and stored.
INVENTORY_LOGINS: dict[str, Json] = {}


def with_inventory_login(options: Mapping[str, Any], inventory: Json | None) -> Json:
    """`inventory` is the variable nodecare_inventory. Its hosts must never be repaired through another cluster."""
    if not inventory:
        return dict(options)
    given = {name: value for name, value in options.items() if value not in (None, "")}
    if any(name in given for name in ("kubeconfig", "context", "host")):
        return dict(options)
    login = INVENTORY_LOGINS.get(inventory["source"], {})
    aliased = {name for name, spec in AUTH_OPTIONS.items() if any(alias in given for alias in spec.get("aliases", ()))}
    inherited = {name: value for name, value in login.items() if name not in aliased}
    return {**options, **inherited, "cluster_id": inventory["cluster_id"], **given}
