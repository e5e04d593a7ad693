"""The facts that the startup area gathers on a node."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Callable

from .._data import Json
from .._host.files import HostFiles

READERS: Mapping[str, Callable[[HostFiles], Json]] = {}
