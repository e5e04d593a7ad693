"""Workers in zones, each a stand-in host whose reboot gives its Node a new boot id."""

import dataclasses
import json
import os

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign.notebook import Notebook
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import Host as Inventoried
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import (
    NodeSettings,
    Purpose,
    Settings,
)

from .binaries import KUBERNETES_VERSION
from .draining import add_budget
from .kinds import NODE, POD
from .objects import NAMESPACE, node, workload
from .processes import eventually
from .scheduling import HOST, ZONE
from .standins.heartbeats import Heartbeats
from .standins.host import Host, attend
from .standins.kubelet import Kubelet
from .standins.lows import Lows

RECORD = "campaign.nodecare.core/firmware"
NOTE_THE_NODE = {
    "name": "Update the firmware",
    "ansible.builtin.shell": "echo {{ nodecare_node }} >> {{ nodecare_root }}/run/worked",
}


class Fleet:
    def __init__(self, lab, zones, replicas=3):
        """`zones` has the zone of each node, and m1 is a master. The Deployment web has a budget of one."""
        self.lab, self.machines = lab, {}
        self.kubelet, self.heartbeats = lab.start(Kubelet()), lab.start(Heartbeats(zones))
        for name, zone in zones.items():
            self.machines[name] = host = attend(lab, Host(lab.new_folder()))
            host.write("run/worked", "")
            host.on_reboot = lambda name=name: self.report_boot(name)
            roles = ("control-plane",) if name.startswith("m") else ("worker",)
            info = {"bootID": host.boot_id, "kubeletVersion": f"v{KUBERNETES_VERSION}"}
            lab.create(node(name, roles=roles, labels={ZONE: zone}, status={"nodeInfo": info}))
        evenly = {"maxSkew": 1, "topologyKey": HOST, "whenUnsatisfiable": "ScheduleAnyway"}
        selector = {"labelSelector": {"matchLabels": {"app": "web"}}}
        lab.create(workload("Deployment", "web", replicas, topologySpreadConstraints=[{**evenly, **selector}]))
        eventually(lambda: [pod["status"]["phase"] for pod in lab.list(POD, NAMESPACE)] == ["Running"] * replicas, 60)
        add_budget(lab, "web", maxUnavailable=1)
        self.lows = lab.start(Lows("web"))

    def report_boot(self, name):
        self.lab.patch(
            NODE, name, {"status": {"nodeInfo": {"bootID": self.machines[name].boot_id}}}, subresource="status"
        )

    @property
    def hosts(self):
        return {name: host.variables() for name, host in self.machines.items()}

    def tasks_file(self, *tasks):
        path = self.lab.new_folder() / "tasks.yml"
        path.write_text(yaml.safe_dump(list(tasks or [NOTE_THE_NODE])))
        return str(path)

    def variables(self, **more):
        own = {"campaign": "firmware", "nodes": list(self.machines), "tasks": self.tasks_file(), "settle": 0}
        return {f"nodecare_{name}": value for name, value in {**own, **more}.items() if value is not None}

    def maintain(self, fails=False, options=(), **variables):
        settings = {"hosts": self.hosts, "variables": self.variables(**variables), "options": options}
        return self.lab.playbook("maintain", fails=fails, **settings)

    def start(self, **variables):
        return self.lab.start_playbook("maintain", hosts=self.hosts, variables=self.variables(**variables))

    def record(self, name):
        return json.loads(self.lab.get(NODE, name)["metadata"].get("annotations", {}).get(RECORD, "{}"))

    def times_worked(self):
        return {name: len(host.read("run/worked").split()) for name, host in self.machines.items()}

    def reboots(self):
        return {name: len(host.restarts()) for name, host in self.machines.items()}

    def marks(self):
        """By node, all that a campaign has left on it, apart from its record."""
        found = {}
        for one in self.lab.list(NODE):
            annotations = [
                key for key in one["metadata"].get("annotations", {}) if "nodecare.core/" in key or "scale-down" in key
            ]
            left = [key for key in annotations if not key.startswith("campaign.")]
            left += ["cordoned"] * bool(one["spec"].get("unschedulable")) + [
                taint["key"] for taint in one["spec"].get("taints", ())
            ]
            found.update({one["metadata"]["name"]: left} if left else {})
        return found


class Run:
    """One run of a campaign in this process. The test stands in for the role, and says how each order ends."""

    def __init__(self, lab, names, own=None, holder="test", **settings):
        own = NodeSettings(**{"tasks": "work.yml", **(own or {})})
        settings = {"campaign": "firmware", "settle": 0, "gate_timeout": 60, **settings}
        self.lab, self.names, self.options = lab, names, {"holder": holder}
        self.settings = Settings(Purpose.MAINTAIN, hosts={name: Inventoried(own=own) for name in names}, **settings)
        self.notebook, self.warnings = Notebook(str(lab.new_folder() / "state")), []

    @property
    def state(self):
        return self.notebook.read()

    @property
    def failure(self):
        return " ".join(one.message for one in self.state.failures)

    @property
    def orders(self):
        return [(order.stage.name, order.job.node) for order in self.state.orders]

    def start(self, **options):
        self.options.update(options)
        return self._take("start", hosts=dict(zip(self.names, self.names)))

    def advance(self, **receipt):
        return self._take("advance", receipts={order.id: receipt for order in self.state.orders})

    def change(self, **fields):
        self.notebook.write(dataclasses.replace(self.state, **fields))

    def up_to(self, stage):
        """Every order before that stage passes."""
        self.start()
        while self.orders and self.orders[0][0] != stage:
            self.advance()
        assert self.orders, self.failure
        return self

    def to_the_end(self):
        if not os.path.exists(self.notebook.path):
            self.start()
        while self.orders:
            self.advance()
        return self._take("finish")

    def _take(self, step, **arguments):
        given = {"settings_from": self.settings.to_json(), "notebook": self.notebook.path, **self.options}
        self.warnings += self.lab.run("run_campaign", step=step, **given, **arguments)["warnings"]
        return self
