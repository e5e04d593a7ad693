"""What a drain may do on one node."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from ..._kube.selectors import parse_selector
from ..._model.data import Json, without_none
from ..._model.errors import NodecareError
from ..._model.forecast import Scenario
from ..._model.settings import DRAIN_SETTINGS, OPTION_TYPES, DrainSettings, NodeSettings, Setting
from ..leases.admission import LIMIT_OPTIONS


@dataclass(frozen=True)
class DrainOptions(DrainSettings):
    timeout: int = 600
    stop_vms: bool = False
    surge: bool = False
    # A module does only what it is asked. The roles' defaults go further.
    protect: bool = False
    wait_for_volumes: bool = False
    scenario: Scenario = "drain"  # In any other, no option is the user's to set.

    @classmethod
    def of(cls, params: Mapping[str, Any]) -> DrainOptions:
        options = cls(**{one.name: params[one.name] for one in fields(cls) if params.get(one.name) is not None})
        if options.timeout <= 0:
            raise NodecareError("Set timeout to at least 1 second: a drain that may wait forever hides its blocker.")
        options.selector  # noqa: B018 # pylint: disable=pointless-statement
        return options

    @classmethod
    def from_settings(cls, own: NodeSettings, whole: bool = False, in_campaign: bool = False) -> DrainOptions:
        """A node that is to reboot is drained `whole`, whatever the pod selectors say."""
        values = {setting.name: getattr(own, setting.name) for setting in DRAIN_SETTINGS}
        values.update(timeout=own.drain_timeout, stop_vms="stop_vms" in own.allow, surge="surge" in own.allow)
        if whole:
            values.update(reason=None, pod_selectors=())
        if own.wait_for_volumes is None:
            values["wait_for_volumes"] = in_campaign
        return cls.of(values)

    def as_params(self) -> Json:
        """As node_drain takes them."""
        values = {name: getattr(self, name) for name in (*NODE_OPTIONS, "override") if name != "holder"}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}

    @classmethod
    def unasked(cls, scenario: Scenario) -> DrainOptions:
        """An upgrade's drain tries again without end, though after an hour its node is Degraded."""
        return cls(timeout=3600, force=True, delete_emptydir_data=True, stop_vms=True, scenario=scenario)

    @property
    def is_upgrade(self) -> bool:
        return self.scenario == "upgrade"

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


def _option(setting: Setting) -> Json:
    default = getattr(DrainOptions, setting.name)
    choices = {"choices": list(setting.choices)} if setting.choices else {}
    return without_none({**OPTION_TYPES[setting.form], "default": [] if default == () else default, **choices})


NODE_OPTIONS: Json = {
    **{setting.name: _option(setting) for setting in DRAIN_SETTINGS if setting.name != "override"},
    "timeout": {"type": "int", "default": DrainOptions.timeout},
    "stop_vms": {"type": "bool", "default": False},
    "surge": {"type": "bool", "default": False},
    **LIMIT_OPTIONS,
}
NODE_OPTIONS["pod_selectors"]["aliases"] = ["label_selectors"]
