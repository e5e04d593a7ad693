"""`make nodes`: starts a cluster of whole nodes, and gives you a shell on its network. Leaving the shell removes it.

Usage: python -m tests.lab.nodes [COMMAND...]. WORKERS sets the number of workers.
"""

import os
import signal
import subprocess
import sys

from tests.lab.running import CHECKOUT, PROGRAMS

from .cluster import WholeCluster

_GREETING = """
The cluster is up. This shell is on its network, and leaving it removes the cluster. Try:

  kubectl get nodes
  ssh w-1 sudo systemctl stop containerd
  ansible-playbook nodecare.core.diagnose -i inventory/nodes.yml --become
"""


def environment_for(cluster):
    plane, tools = cluster.lab.control_plane, cluster.folder / "bin"
    tools.mkdir()
    (tools / "ssh").write_text(f'#!/bin/sh\nexec /usr/bin/ssh -F {cluster.folder}/ssh_config "$@"\n')
    (tools / "ssh").chmod(0o755)
    (tools / "kubectl").symlink_to(plane.programs / "kubectl")
    # Nothing leads from here to a cluster of yours, nor to a proxy.
    kept = {name: value for name, value in os.environ.items() if not name.startswith("K8S_AUTH_")}
    return {
        **{name: value for name, value in kept.items() if not name.lower().endswith("_proxy")},
        **cluster.ssh_environment(),
        "KUBECONFIG": str(plane.kubeconfig("nodecare")),
        "KUBECACHEDIR": str(cluster.folder / "kubectl"),
        "PATH": os.pathsep.join((str(tools), str(PROGRAMS), os.environ["PATH"])),
        "PS1": "(nodes) \\w \\$ ",
    }


def main(command):
    if os.geteuid():
        sys.exit("Whole nodes need root, for their namespaces, cgroups and loop devices.")
    print("Starting the nodes. The first time, their files are built too.", flush=True)
    with WholeCluster(int(os.environ.get("WORKERS", "2"))) as cluster:
        print("" if command else _GREETING, flush=True)
        shell = subprocess.Popen(command or ["bash", "--norc"], env=environment_for(cluster), cwd=CHECKOUT)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the shell's.
        return shell.wait()


sys.exit(main(sys.argv[1:]))
