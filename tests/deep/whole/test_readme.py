"""The README's commands, in order, as its reader types them."""

import re
import shutil
import subprocess
import sys

from tests.lab.draining import cordoned, pods_on
from tests.lab.objects import node, pod
from tests.lab.processes import free_port
from tests.lab.running import CHECKOUT, ansible_environment
from tests.lab.standins.kubelet import Kubelet

RUN_ELSEWHERE = {"pip install .": "tests/deep/release/test_install.py", "make demo": ".ci/run", "make test": ".ci/run"}


def test_every_command(lab, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL)
    lines = (line for block in blocks for line in block.replace("\\\n", "").splitlines())
    commands = list(filter(None, (line.partition("#")[0].strip() for line in lines)))
    assert set(RUN_ELSEWHERE) < set(commands)
    assert all(command in (CHECKOUT / ".ci/run").read_text() for command in commands if command.startswith("make"))

    lab.start(Kubelet())
    for name in ("worker-1", "worker-2"):
        lab.create(node(name, status={"addresses": [{"type": "InternalIP", "address": "127.0.0.1"}]}))
    lab.create(pod("web", "worker-1"))
    for folder in ("inventory", "examples"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    kubeconfig = lab.control_plane.kubeconfig("nodecare")
    environment = ansible_environment(tmp_path, KUBECONFIG=kubeconfig, HOME=tmp_path, ANSIBLE_REMOTE_PORT=free_port())
    environment = {name: value for name, value in environment.items() if not name.endswith("_WARNING")}
    environment["PATH"] += f":{lab.control_plane.programs}"

    for command in [command for command in commands if command not in RUN_ELSEWHERE]:
        if command.startswith("export "):
            environment.update([command.removeprefix("export ").split("=")])
            continue
        # The nodes have no sshd, and maintain refuses a host that it cannot reach.
        reach = f" -e ansible_connection=local -e ansible_python_interpreter={sys.executable}"
        command += reach if ".maintain " in command and "--check" in command else ""
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert not done.returncode, done.stdout + done.stderr
        assert command.startswith("kubectl") or ("nodecare: 0 errors, 0 warnings" in done.stdout and not done.stderr)
    assert (tmp_path / "report/report.html").exists() and not pods_on(lab, "worker-1") and not cordoned(lab, "worker-1")
