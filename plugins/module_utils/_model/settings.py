"""Every nodecare_ variable, declared once. The roles' argument specs and the manual's table are made from this."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, TypeVar

from .actions import CONSENTS, Consent
from .commands import Invocation
from .data import Json
from .forecast import SCENARIOS

PREFIX = "nodecare_"
FailOn = Literal["error", "warning", "drift", "skipped", "new"]
# A host is in this batch of the play, in another batch, or takes no part.
Turn = Literal["now", "later", "outside"]
T = TypeVar("T")
_ORDERS = WORKERS_FIRST, CONTROL_PLANE_FIRST = "workers-first", "control-plane-first"


class Purpose(Enum):
    DIAGNOSE = "diagnose"
    REMEDIATE = "remediate"
    APPLY = "apply"
    DRAIN_NODES = "drain_nodes"
    RELEASE_NODES = "release_nodes"
    FORECAST = "forecast"
    MAINTAIN = "maintain"
    FENCE_NODES = "fence_nodes"

    @property
    def repairs(self) -> bool:
        return self in (Purpose.REMEDIATE, Purpose.APPLY)

    @property
    def maintains(self) -> bool:
        return self in (Purpose.DRAIN_NODES, Purpose.RELEASE_NODES, Purpose.MAINTAIN, Purpose.FENCE_NODES)

    @property
    def runs_users_tasks(self) -> bool:
        return self in (Purpose.MAINTAIN, Purpose.FENCE_NODES)

    @property
    def writes(self) -> bool:
        return self.repairs or self.maintains


class Form(Enum):
    """How a value is written. Each can also be given as text, which is all that -e and AWX's surveys send."""

    TEXT = "text"
    PATH = "path"
    TASKS = "file of tasks"
    NODE_PATH = "path on the node"
    SWITCH = "true or false"
    SECONDS = "seconds"
    NUMBER = "number"
    LIMIT = "number or share"
    WORDS = "words"
    SELECTORS = "selectors"
    DATA = "YAML"
    LOGIN = "path or mapping"  # It may hold credentials, so it is never copied into a result.


_LIST = {"type": "list", "elements": "str"}
OPTION_TYPES: dict[Form, Json] = {
    Form.TEXT: {"type": "str"},
    Form.PATH: {"type": "path"},
    Form.TASKS: {"type": "path"},
    Form.NODE_PATH: {"type": "path"},
    Form.SWITCH: {"type": "bool"},
    Form.SECONDS: {"type": "int"},
    Form.NUMBER: {"type": "int"},
    Form.LIMIT: {"type": "str"},
    Form.WORDS: _LIST,
    Form.SELECTORS: _LIST,
    Form.DATA: {"type": "raw"},
    Form.LOGIN: {"type": "raw"},
}


class Holds(Enum):
    RUN = "run"  # Set on any host of the play, it applies to all. Two values stop the run.
    COLLECTED = "collected"  # The union over the hosts of the batch.
    NODE = "node"  # Each node has the value of its own host.


@dataclass(frozen=True)
class Setting:
    name: str
    form: Form
    holds: Holds
    description: str
    roles: Sequence[str] = ()  # Those that document it. With none, all do.
    default: Any = None
    choices: Sequence[str] = ()

    @property
    def variable(self) -> str:
        return PREFIX + self.name


def setting(
    form: Form, description: str, default: T, roles: str = "", holds: Holds | None = None, choices: Sequence[str] = ()
) -> T:
    declared = {"form": form, "description": description, "roles": roles.split(), "holds": holds, "choices": choices}
    return field(default=default, metadata=declared)  # pylint: disable=invalid-field-call


_REPAIRING = "remediate"
_DRAINING = "remediate drain_nodes maintain"
_FORECASTING = f"{_DRAINING} forecast"
_REBOOTING = "remediate maintain"
_WRITING = f"{_DRAINING} release_nodes fence_nodes"


@dataclass(frozen=True)
class DrainSettings:
    """Each is a variable, an option of node_drain with the same name, and a field of DrainOptions."""

    override: tuple[str, ...] = setting(Form.WORDS, "The ids of refusals to lift.", (), _WRITING)
    max_unavailable: str = setting(
        Form.LIMIT, "How many nodes of the pool all runs together may have out of service.", "1", _DRAINING
    )
    room_timeout: int = setting(Form.SECONDS, "How long to wait for a pool that is at that limit.", 30, _DRAINING)
    reason: str | None = setting(Form.TEXT, "Why, for whoever finds the cordon.", None, "drain_nodes maintain")
    force: bool = setting(Form.SWITCH, "Evict pods that no controller will replace.", False, _FORECASTING)
    delete_emptydir_data: bool = setting(
        Form.SWITCH, "Evict pods whose emptyDir data will be lost.", False, _FORECASTING
    )
    terminate_grace_period: int | None = setting(
        Form.NUMBER, "Seconds that each pod has to stop, instead of its own setting.", None, _FORECASTING
    )
    skip_wait_for_delete_timeout: int | None = setting(
        Form.NUMBER, "Do not wait for pods that are this many seconds overdue.", None, _FORECASTING
    )
    pod_selectors: tuple[str, ...] = setting(
        Form.SELECTORS, "Evict only the pods that match these label selectors.", (), "drain_nodes forecast"
    )
    on_outage: str = setting(
        Form.TEXT, "What a forecast of a blocker or an outage does.", "refuse", _DRAINING, choices=("warn", "refuse")
    )
    protect: bool = setting(
        Form.SWITCH, "Keep the autoscaler and the health checks from deleting a node that is out.", True, _DRAINING
    )
    wait_for_workloads: bool = setting(
        Form.SWITCH, "After the drain, wait until the evicted workloads are as available as before.", False, _DRAINING
    )
    wait_for_volumes: bool | None = setting(
        Form.SWITCH,
        "After the drain, wait until the volumes have detached. By default, only in maintain.",
        None,
        _DRAINING,
    )


@dataclass(frozen=True)
class NodeSettings(DrainSettings):
    allow: tuple[Consent, ...] = setting(
        Form.WORDS, "The consents.", (), f"{_FORECASTING} fence_nodes", choices=CONSENTS
    )
    root: str = setting(Form.NODE_PATH, "The directory that holds the host's proc and sys.", "/")
    facts_timeout: int = setting(Form.SECONDS, "How long the host has to give its facts.", 180)
    drain_timeout: int = setting(Form.SECONDS, "How long a drain may take.", 600, _FORECASTING)
    tasks_before: str | None = setting(Form.TASKS, "Run on the node's host before its cordon.", None, "maintain")
    tasks: str | None = setting(
        Form.TASKS,
        "Run on the node's host once it is drained. In fence_nodes they power it off, from the controller.",
        None,
        "maintain fence_nodes",
    )
    tasks_verify: str | None = setting(
        Form.TASKS,
        "Run on its host once it is back, before the uncordon. If they fail, it stays out.",
        None,
        "maintain",
    )
    tasks_after: str | None = setting(Form.TASKS, "Run on its host once it is back in service.", None, "maintain")
    tasks_gate: str | None = setting(
        Form.TASKS, "Run on the controller after each batch. If they fail, the campaign stops.", None, "maintain"
    )
    tasks_always: str | None = setting(
        Form.TASKS, "Run on its host when the work on a node ends, well or badly.", None, "maintain"
    )
    reboot: bool = setting(
        Form.SWITCH, "Reboot after nodecare_tasks, which may set this. It needs the consent reboot.", False, "maintain"
    )
    kubelet_service: str = setting(Form.TEXT, "The kubelet's systemd unit.", "kubelet", _REPAIRING)
    restart_timeout: int = setting(Form.SECONDS, "How long a restarted kubelet has to report back.", 300, _REPAIRING)
    reboot_timeout: int = setting(Form.SECONDS, "How long a rebooted node has to come back.", 1800, _REBOOTING)
    rollout_timeout: int = setting(Form.SECONDS, "How long a pool's rollout may go without progress.", 3600, _REBOOTING)

    def to_json(self) -> Json:
        return _to_json(vars(self))

    @classmethod
    def agreed(cls, of_nodes: Iterable[NodeSettings]) -> NodeSettings:
        """For a change that reaches several nodes: only what all of them permit, and the longest of their timeouts."""
        first, *rest = dict.fromkeys(of_nodes)
        common: Json = {}
        for one in NODE_SETTINGS:
            values = [getattr(own, one.name) for own in (first, *rest)]
            if one.form is Form.WORDS:
                common[one.name] = tuple(word for word in values[0] if all(word in other for other in values))
            elif one.form is Form.SWITCH:
                common[one.name] = all(values)
            elif one.form is Form.SECONDS:
                common[one.name] = max(values)
        return dataclasses.replace(first, **common)


@dataclass(frozen=True)
class Host:
    node_name: str | None = setting(Form.TEXT, "The host's Node, if its name and address do not tell.", None)
    address: str | None = None
    own: NodeSettings = NodeSettings()
    turn: Turn = "now"
    connects: bool = True  # False with the connection "none".
    work: str = ""  # In a campaign, a digest of what is to be done on it.


@dataclass(frozen=True)
class Settings:
    """What holds for a whole run."""

    purpose: Purpose = Purpose.DIAGNOSE
    areas: tuple[str, ...] = setting(Form.WORDS, "The areas to work on. By default, all.", ())
    nodes: tuple[str, ...] = setting(Form.WORDS, "Only these Nodes.", (), holds=Holds.COLLECTED)
    selector: str | None = setting(Form.TEXT, "Only the Nodes with these labels, written as for kubectl.", None)
    must_gather: str | None = setting(
        Form.PATH, "Diagnose this dump, and contact nothing.", None, "diagnose forecast export"
    )
    collect_file: str | None = setting(
        Form.PATH, "The .tar.gz to write. By default a new one in the report's folder, or else here.", None, "collect"
    )
    export_file: str | None = setting(
        Form.PATH, "The YAML file to write. By default a new one in the report's folder, or else here.", None, "export"
    )
    state_name: str | None = setting(
        Form.TEXT,
        "Names the desired state. What it has made and no longer describes is then drift.",
        None,
        "diagnose remediate",
    )
    report_dir: str | None = setting(Form.PATH, "Where to write the report.", None)
    baseline: str | None = setting(
        Form.PATH, "An earlier report.json, or its folder, against which findings are new or resolved.", None
    )
    fail_on: tuple[FailOn, ...] = setting(
        Form.WORDS,
        "Fail on what remains. With warning, errors count too.",
        (),
        choices=("error", "warning", "drift", "skipped", "new"),
    )
    rules: tuple[Json, ...] = setting(Form.DATA, "Site rules.", (), holds=Holds.COLLECTED)
    causes: tuple[Json, ...] = setting(Form.DATA, "Your own known causes.", (), holds=Holds.COLLECTED)
    ignore: tuple[Json, ...] = setting(Form.DATA, "Accepted findings.", (), holds=Holds.COLLECTED)
    kubeconfig: str | None = setting(Form.LOGIN, "The kubeconfig to use.", None)
    context: str | None = setting(Form.TEXT, "Its context.", None)
    cluster_id: str | None = setting(
        Form.TEXT, "Stop unless this is OpenShift's cluster id, or else the UID of kube-system.", None
    )
    approved: tuple[str, ...] | None = setting(
        Form.WORDS, "If set, only the changes with these keys are made. Empty approves nothing.", None, _REPAIRING
    )
    planned: tuple[Json, ...] = setting(
        Form.DATA,
        "A plan's artifact. A change that differs from the approved one then fails the run.",
        (),
        _REPAIRING,
    )
    manifests_dir: str | None = setting(
        Form.PATH, "Write manifests here, and change nothing in the cluster.", None, _REPAIRING
    )
    scenario: str | None = setting(
        Form.TEXT,
        "What to forecast. By default upgrade on OpenShift when no node is named, and otherwise drain.",
        None,
        "forecast",
        choices=SCENARIOS,
    )
    pool: str | None = setting(Form.TEXT, "Only the nodes of this pool.", None, "forecast")
    together: bool = setting(Form.SWITCH, "Take all the nodes out at once, and not each by itself.", False, "forecast")
    campaign: str | None = setting(
        Form.TEXT,
        "Names a piece of work. A node that has finished it is not done again.",
        None,
        "maintain release_nodes",
    )
    order: str = setting(Form.TEXT, "Which nodes go first.", WORKERS_FIRST, "maintain", choices=_ORDERS)
    max_batches: int | None = setting(Form.NUMBER, "Stop, without an error, after so many batches.", None, "maintain")
    window: str | None = setting(
        Form.TEXT, "When work on a node may start, such as Sat,Sun 01:00-05:00 Europe/Berlin.", None, "maintain"
    )
    gate_timeout: int = setting(
        Form.SECONDS,
        "How long the workloads have to recover after a batch, or after fencing.",
        1800,
        "maintain fence_nodes",
    )
    settle: int = setting(Form.SECONDS, "How long they must then stay healthy.", 30, "maintain")
    desired: Json = field(default_factory=dict)  # By the names in the areas' manifests.
    hosts: Mapping[str, Host] = field(default_factory=dict)
    limit: Sequence[str] | None = None  # The hosts that --limit leaves, if there is one.
    left_out: Sequence[str] = ()  # The hosts that it excludes.
    nodes_span_batches: bool = False  # Every batch of the play names the same nodes, and so takes its own share.
    invocation: Invocation = field(default_factory=Invocation)
    without_host: NodeSettings = field(default_factory=NodeSettings)  # localhost's, for a node that has no host.

    def of_host(self, name: str | None) -> NodeSettings:
        return self.hosts[name].own if name and name in self.hosts else self.without_host

    @property
    def narrowed(self) -> bool:
        """Then a change that reaches beyond one node is only reported."""
        return bool(self.nodes or self.selector) or self.limit is not None

    def to_json(self) -> Json:
        # Thousands of hosts mostly share a few sets of values.
        alike = dict.fromkeys((self.without_host, *(host.own for host in self.hosts.values())))
        numbers = {own: number for number, own in enumerate(alike)}
        return {
            **_to_json(vars(self)),
            "purpose": self.purpose.value,
            "invocation": vars(self.invocation),
            "hosts": {name: {**vars(host), "own": numbers[host.own]} for name, host in self.hosts.items()},
            "without_host": 0,
            "node_settings": [own.to_json() for own in alike],
        }

    @classmethod
    def from_json(cls, data: Json) -> Settings:
        alike = [NodeSettings(**_from_json(own)) for own in data["node_settings"]]
        records = {
            "purpose": Purpose(data["purpose"]),
            "invocation": Invocation(**data["invocation"]),
            "hosts": {name: Host(**{**host, "own": alike[host["own"]]}) for name, host in data["hosts"].items()},
            "without_host": alike[data["without_host"]],
        }
        plain = _from_json({one.name: data[one.name] for one in dataclasses.fields(cls)})
        return cls(**{**plain, **records})


def _to_json(values: Json) -> Json:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def _from_json(values: Json) -> Json:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}


def _declared(record: type[Any], holds: Holds) -> tuple[Setting, ...]:
    return tuple(
        Setting(one.name, **{**one.metadata, "holds": one.metadata["holds"] or holds, "default": one.default})
        for one in dataclasses.fields(record)
        if one.metadata
    )


HOST_SETTINGS = _declared(Host, Holds.NODE)
NODE_SETTINGS = _declared(NodeSettings, Holds.NODE)
RUN_SETTINGS = _declared(Settings, Holds.RUN)
DRAIN_SETTINGS = _declared(DrainSettings, Holds.NODE)
