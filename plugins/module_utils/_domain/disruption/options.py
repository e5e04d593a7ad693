"""What a drain may do on one node."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from ..._kube.selectors import parse_selector
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.settings import NodeSettings


@dataclass(frozen=True)
class DrainOptions:
    reason: str | None = None
    timeout: int = 600
    force: bool = False
    delete_emptydir_data: bool = False
    stop_vms: bool = False
    terminate_grace_period: int | None = None
    skip_wait_for_delete_timeout: int | None = None
    pod_selectors: Sequence[str] = ()
    override: Sequence[str] = ()
    on_outage: str = "refuse"
    surge: bool = False
    protect: bool = False
    wait_for_workloads: bool = False
    wait_for_volumes: bool = False
    is_upgrade: bool = False  # The Machine Config Operator drains, so no option is the user's to set.

    @classmethod
    def of(cls, params: Mapping[str, Any]) -> DrainOptions:
        options = cls(**{one.name: params[one.name] for one in fields(cls) if params.get(one.name) is not None})
        if options.timeout <= 0:
            raise NodecareError("Set timeout to at least 1 second: a drain that may wait forever hides its blocker.")
        options.selector  # noqa: B018 # pylint: disable=pointless-statement
        return options

    @classmethod
    def from_settings(cls, own: NodeSettings) -> DrainOptions:
        alike = {one.name: getattr(own, one.name) for one in fields(cls) if hasattr(own, one.name)}
        consents = {consent: consent in own.allow for consent in ("stop_vms", "surge")}
        return cls.of({**alike, **consents, "timeout": own.drain_timeout})

    @classmethod
    def of_an_upgrade(cls) -> DrainOptions:
        """That drain asks no one. It tries again without end, though after an hour its node is Degraded."""
        return cls(timeout=3600, force=True, delete_emptydir_data=True, stop_vms=True, is_upgrade=True)

    @cached_property
    def selector(self) -> Json:
        # Joined, since Ansible has split a single string at its commas, those within brackets too.
        return parse_selector(",".join(self.pod_selectors))

    @property
    def grace_seconds(self) -> int | None:
        """None for the pod's own. 0 would force-delete."""
        seconds = self.terminate_grace_period
        return None if seconds is None or seconds < 0 else max(seconds, 1)

    def lifts(self, refusal_id: str) -> bool:
        consents = {
            "unmanaged-pod": self.force,
            "emptydir-data": self.delete_emptydir_data,
            "vm-would-stop": self.stop_vms,
        }
        return consents.get(refusal_id) or refusal_id in self.override
