"""For molecule: stages an incident, returns, and leaves the lab running until FOLDER/lab.running is removed.

Usage: python -m tests.lab.serve INCIDENT FOLDER
"""

import json
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import name_of

from .campaigns import Fleet
from .incidents import all_incidents
from .lab import Lab
from .objects import node

LONGEST_LIFE_SECONDS = 600


def _stage_a_dead_node(lab):
    lab.create(node("worker-1", ready="Unknown"))
    lab.create(node("worker-2"))
    return {}


def _with_nothing_to_repair(area, stage):
    return SimpleNamespace(area=area, stage=stage, state=lambda lab: None, repaired=None)


_OTHERS = (
    _with_nothing_to_repair("none", lambda lab: Fleet(lab, {"worker-1": "east", "worker-2": "east"}).hosts),
    _with_nothing_to_repair("dead-node", _stage_a_dead_node),
)


class Scenario:
    """An incident, staged in a lab. FOLDER gets its inventory, and in lab.json what a scenario verifies."""

    def __init__(self, lab, area, folder):
        self._lab, self._folder = lab, folder
        self._incident = next(one for one in (*all_incidents(), *_OTHERS) if one.area == area)
        group = {
            "hosts": self._incident.stage(lab),
            "vars": {"nodecare_kubeconfig": str(lab.control_plane.kubeconfig("nodecare"))},
        }
        (folder / "inventory").mkdir(exist_ok=True)
        (folder / "inventory/lab.json").write_text(json.dumps({"all": group}))

    def publish_while(self, wanted):
        lab, incident = self._lab, self._incident
        while wanted():
            specs = {name_of(one): one["spec"] for one in lab.list(NODE)}
            state = {
                "repaired": incident.state(lab) == incident.repaired,
                "cordoned": [name for name, spec in specs.items() if spec.get("unschedulable")],
                "taints": {name: [taint["key"] for taint in spec.get("taints", ())] for name, spec in specs.items()},
                "occupied": [pod["spec"].get("nodeName") for pod in lab.list(POD)],
            }
            draft = self._folder.with_name(f"{self._folder.name}.json")  # Molecule empties the folder as it ends.
            draft.write_text(json.dumps(state))
            draft.replace(self._folder / "lab.json")
            time.sleep(0.5)


def serve(area, folder, ready):
    with Lab() as lab:
        scenario = Scenario(lab, area, folder)
        (folder / "lab.running").touch()
        ready()
        deadline = time.monotonic() + LONGEST_LIFE_SECONDS
        scenario.publish_while(lambda: (folder / "lab.running").exists() and time.monotonic() < deadline)


def main(area, folder):
    staged, tell = os.pipe()
    if os.fork():
        os.close(tell)
        sys.exit(None if os.read(staged, 1) else Path(folder, "lab.log").read_text())
    os.setsid()
    with open(Path(folder, "lab.log"), "w") as log:
        for stream in (0, 1, 2):
            os.dup2(log.fileno(), stream)
    serve(area, Path(folder), lambda: os.write(tell, b"."))


if __name__ == "__main__":
    main(*sys.argv[1:])
