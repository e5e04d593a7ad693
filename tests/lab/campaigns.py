"""Workers in zones, each a stand-in host whose reboot gives its Node a new boot id."""

import yaml

from .draining import add_budget
from .kinds import NODE, POD
from .objects import NAMESPACE, node, workload
from .processes import eventually
from .scheduling import HOST, ZONE
from .standins.host import Host, attend
from .standins.kubelet import Kubelet
from .standins.lows import Lows

NOTE_THE_NODE = {
    "name": "Update the firmware",
    "ansible.builtin.shell": "echo {{ nodecare_node }} >> {{ nodecare_root }}/run/worked",
}


class Fleet:
    def __init__(self, lab, zones, replicas=3):
        """`zones` has the zone of each node. The Deployment web runs on them, under a budget of one."""
        self.lab, self.machines = lab, {}
        lab.start(Kubelet())
        for name, zone in zones.items():
            self.machines[name] = host = attend(lab, Host(lab.new_folder()))
            host.write("run/worked", "")
            host.on_reboot = lambda name=name: self.report_boot(name)
            lab.create(node(name, labels={ZONE: zone}, status={"nodeInfo": {"bootID": host.boot_id}}))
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
