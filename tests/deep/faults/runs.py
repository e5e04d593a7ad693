"""A changing module and the remediate playbook, behind one interface: start it, kill it, see how it ended."""

import json
import subprocess
import sys

from tests.lab.incidents import all_incidents, all_scenarios
from tests.lab.running import CHECKOUT, Playbook, ansible_environment

_RUN_MODULE = """
import json, sys
from tests.lab.running import run_module
result = run_module(sys.argv[1], fails=None, **json.loads(sys.argv[2]))
print(json.dumps({"changed": result["changed"], "failure": result.get("msg") if result.get("failed") else None}))
"""


class ModuleRun:
    def __init__(self, scenario):
        self.name, self.scenario, self.state = scenario.module, scenario, scenario.state

    def stage(self, lab):
        self.scenario.stage(lab)

    def start(self, lab, kubeconfig):
        arguments = json.dumps({**self.scenario.arguments, "kubeconfig": str(kubeconfig)})
        self.process = subprocess.Popen(
            [sys.executable, "-c", _RUN_MODULE, self.name, arguments],
            cwd=CHECKOUT,
            env=ansible_environment(lab.folder),
            stdout=subprocess.PIPE,
        )

    def kill(self):
        self.process.kill()

    def finish(self):
        """Its failure message, "killed", or None."""
        try:
            output = self.process.communicate(timeout=120)[0]
        finally:
            self.process.kill()
        if self.process.returncode == -9:
            return "killed"
        assert not self.process.returncode, "it ended with a traceback"
        return json.loads(output)["failure"]


class RemediateRun:
    def __init__(self, incident):
        self.name, self.incident, self.state = f"remediate-{incident.area}", incident, incident.state

    def stage(self, lab):
        self.hosts = self.incident.stage(lab)

    def start(self, lab, kubeconfig):
        variables = {"nodecare_allow": list(self.incident.allow), "nodecare_areas": self.incident.area}
        self.playbook = Playbook(
            "remediate", lab.folder, hosts=self.hosts, variables=variables, environment={"KUBECONFIG": kubeconfig}
        )
        self.playbook.start()

    def kill(self):
        self.playbook.kill()

    def finish(self):
        played = self.playbook.finish(fails=None)
        assert "Traceback" not in played.output and "Unexpected failure" not in played.output, played.output
        return "killed" if played.status == -9 else played.output[-3000:] if played.status else None


MODULE_RUNS = list(map(ModuleRun, all_scenarios()))
REMEDIATE_RUNS = list(map(RemediateRun, all_incidents()))
