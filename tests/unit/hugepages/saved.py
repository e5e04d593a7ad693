"""A saved cluster whose nodes are stand-in hosts."""

import json

from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab import objects
from tests.lab.dumps import ago
from tests.lab.objects import MCO
from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import NEW_KERNEL, HugepagesHost
from tests.lab.standins.machine_config_operator import machine_config

RIGHT, LOST = "default_hugepagesz=1G hugepagesz=1G hugepages=40", "default_hugepagesz=1G hugepages=40"
RENDERED = "rendered-hp-1"
NOT_READY = {"conditions": [{"type": "Ready", "status": "Unknown", "lastTransitionTime": "2026-01-05T08:00:00Z"}]}


def rendered(name, line, **spec):
    owner = {"kind": "MachineConfigPool", "name": "hp", "controller": True}
    return machine_config(name, "", line.split(), metadata={"ownerReferences": [owner]}, spec=spec)


def annotated(**values):
    return {"annotations": {MCO + name: value for name, value in values.items()}}


class Saved:
    def __init__(self, folder):
        self.folder, self.objects, self.hosts = folder, [], {}

    def configure(self, line=RIGHT, **spec):
        self.objects += [
            objects.pool("hp"),
            machine_config("50-hp", "hp", line.split()),
            rendered(RENDERED, line, **spec),
        ]

    def node(self, line=RIGHT, kernel=NEW_KERNEL, name="n", pages=None, host_settings=None, **patch):
        """`pages` were there when its kubelet started. Change the returned host for what happened later."""
        host = self.hosts[name] = HugepagesHost(self.folder / name, line, kernel, **(host_settings or {}))
        for size, counts in (pages or {}).items():
            host.set_pages(size, counts)
        self.objects.append(merged(objects.node(name, roles=("hp",), config=RENDERED, status=host.status()), patch))
        return host

    def diagnose(self, access=True, **options):
        dump = self.folder / "dump/objects.json"
        dump.parent.mkdir(exist_ok=True)
        dump.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": self.objects}))
        facts = {
            name: run_module("node_facts", areas=["hugepages"], root=str(host.root))["ansible_facts"]
            for name, host in (self.hosts if access else {}).items()
        }
        (self.folder / "dump/timestamp").write_text(ago(0))
        options = {"areas": ["hugepages"], **options}
        return run_module("diagnosis_info", must_gather=str(dump.parent), node_facts=facts, **options)

    def found(self, **options):
        findings = self.diagnose(**options)["findings"]
        by_id = {finding["id"].removeprefix("hugepages-"): finding for finding in findings}
        assert len(by_id) == len(findings)
        return by_id


def actions(finding):
    return [change["action"] for change in finding["remedy"]["changes"]]
