"""Running the product: a module in this process, or a playbook as a user does."""

import contextlib
import importlib
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible_collections.nodecare.core.plugins.module_utils._engine.diagnosis import DEFECT

from .processes import eventually

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(sys.executable).parent


def run_module(module_name, /, *, check=False, fails=False, may_have_defects=False, **arguments):
    """The module's result, with its diff, and with `warnings` and `progress`. It must fail if and only if `fails`."""
    module = importlib.import_module(f"ansible_collections.nodecare.core.plugins.modules.{module_name}").MODULE
    validated = ArgumentSpecValidator(module.argument_spec, **module.rules).validate(arguments)
    if validated.error_messages:
        result = {"failed": True, "changed": False, "msg": "; ".join(validated.error_messages)}
    else:
        progress = []
        run = module.start(validated.validated_parameters, check, progress.append)
        result = {**run.outcome(module.work, True), "warnings": run.warnings, "progress": progress}
    assert fails is None or bool(result.get("failed")) == fails, result.get("msg", "it did not fail")
    assert may_have_defects or DEFECT not in json.dumps(result), result["skipped_checks"]
    return result


def ansible_environment(folder, **more):
    """An environment in which nothing of the developer's own, least of all a real cluster, is within reach."""
    own = ("K8S_AUTH_", "KUBE", "ANSIBLE_")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(own)},
        "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}",
        "KUBECONFIG": f"{folder}/no-kubeconfig",
        "ANSIBLE_HOME": f"{folder}/ansible",
        "ANSIBLE_NOCOLOR": "1",
        "ANSIBLE_PIPELINING": "1",
        "ANSIBLE_LOCALHOST_WARNING": "0",
        "ANSIBLE_INVENTORY_UNPARSED_WARNING": "0",
        "ANSIBLE_CONNECTION_PLUGINS": str(Path(__file__).parent / "connection_plugins"),
        "LC_ALL": "C.UTF-8",
        **{name: str(value) for name, value in more.items()},
    }


@dataclass
class Played:
    status: int
    stdout: str
    stderr: str
    report: dict
    folder: Path
    environment: dict

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def changed(self):
        return sum(int(count) for count in re.findall(r" changed=(\d+) ", self.stdout))

    def ids(self, section="findings"):
        return sorted(finding["id"] for finding in self.report[section])

    def gaps(self):
        """The checks that apply and could not run."""
        return [one for one in self.report["skipped_checks"] if one["cause"] != "not_applicable"]

    def faults(self):
        return faults_in(self.report)


def faults_in(result):
    """The (id, subject name) of each error and warning."""
    return {(one["id"], one["subject"]["name"]) for one in result["findings"] if one["severity"] != "info"}


def _children(pid):
    with contextlib.suppress(OSError):
        lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return [int(child) for children in lists for child in children.split()]
    return []


def _is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


class Playbook:
    """`playbook` is the name of one of ours, a path, a list of plays, or a list of tasks for localhost."""

    def __init__(self, playbook, folder, *, variables=None, hosts=None, options=(), environment=None, report=True):
        self.folder = Path(tempfile.mkdtemp(dir=folder, prefix="play-"))
        if isinstance(playbook, list):
            play = {"hosts": "localhost", "gather_facts": False, "tasks": playbook}
            playbook = self._saved("playbook.yml", playbook if "hosts" in playbook[0] else [play])
        name = playbook if isinstance(playbook, Path) else f"nodecare.core.{playbook}"
        variables = {"nodecare_report_dir": str(self.folder), **(variables or {})} if report else variables or {}
        self.command = [
            str(PROGRAMS / "ansible-playbook"),
            str(name),
            "-e",
            f"@{self._saved('vars.yml', variables)}",
            *map(str, options),
        ]
        if hosts:
            self.command += ["-i", str(self._saved("hosts.yml", {"all": {"hosts": hosts}}))]
        self.environment = ansible_environment(folder, **(environment or {}))

    def start(self):
        with open(self.folder / "stdout", "w") as stdout, open(self.folder / "stderr", "w") as stderr:
            self.process = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        return self

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, 9)
        self.process.wait()

    def kill_and_outlast(self):
        """Also waits for its workers, which have sessions of their own and must notice by themselves."""
        workers = _children(self.process.pid)
        self.kill()
        eventually(lambda: not any(map(_is_running, workers)), what="the workers of a killed playbook to end")

    def finish(self, fails=False, timeout=280):
        try:
            status = self.process.wait(timeout)
        finally:
            self.kill()
        report = self.folder / "report.json"
        played = Played(
            status,
            (self.folder / "stdout").read_text(),
            (self.folder / "stderr").read_text(),
            json.loads(report.read_text()) if report.exists() else {},
            self.folder,
            self.environment,
        )
        assert fails is None or bool(status) == fails, played.output[-6000:]
        assert DEFECT not in played.output, played.output[-6000:]
        return played

    def _saved(self, name, data):
        (self.folder / name).write_text(yaml.safe_dump(json.loads(json.dumps(data, default=str)), sort_keys=False))
        return self.folder / name
