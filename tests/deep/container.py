"""A stand-in for a container: a read-only root in a private mount namespace, and a uid that has no account.

Its programs are this machine's and this checkout's, since the image is not built.
"""

import shlex
import sys
from pathlib import Path

import ansible_builder

from tests.lab.running import CHECKOUT, PROGRAMS

UID = 1000680000  # Such as OpenShift gives.
_SCRIPTS = Path(ansible_builder.__file__).parent / "_target_scripts"
# The real script that ansible-builder puts in the image. There, it goes on through dumb-init.
ENTRYPOINT = ["bash", str(_SCRIPTS / "entrypoint")]
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64")


def in_container(folder, command, environment, writable, read_only, workdir="/runner"):
    """The command line that runs `command` so. The two mappings lead from a path inside to a folder outside."""
    root = folder / "root"
    (root / "runner").mkdir(parents=True)
    (root / "etc").mkdir()
    (root / "etc/passwd").write_text("root:x:0:0:root:/root:/bin/bash\n")
    programs = [path for path in (*_SYSTEM, sys.base_prefix, sys.prefix, str(CHECKOUT)) if Path(path).exists()]
    steps = [["mount", "--bind", root, root]]
    for mode, mounts in (("rw", writable), ("ro", {**{path: path for path in programs}, **read_only})):
        for inside, outside in mounts.items():
            steps += [["mkdir", "-p", f"{root}{inside}"], ["mount", "-o", f"bind,{mode}", outside, f"{root}{inside}"]]
    for inside in ("/dev", "/proc"):
        steps += [["mkdir", f"{root}{inside}"], ["mount", "--rbind", inside, f"{root}{inside}"]]
    steps += [["mount", "-t", "tmpfs", "shm", root / "dev/shm"], ["mount", "-o", "remount,bind,ro", root]]
    # A runtime gives a uid that it cannot look up the home folder /.
    variables = {"PATH": f"{PROGRAMS}:/usr/bin:/bin", "HOME": "/", "LC_ALL": "C.UTF-8", **environment}
    user = ["setpriv", f"--reuid={UID}", "--regid=0", "--clear-groups", "--no-new-privs", "--pdeathsig=keep"]
    clean = ["env", "-i", f"--chdir={workdir}", *(f"{name}={value}" for name, value in variables.items())]
    steps.append(["exec", "chroot", root, *user, *clean, *command])
    script = "\n".join(shlex.join(map(str, step)) for step in steps)
    return ["unshare", "--mount", "--propagation=private", "sh", "-ec", f"umask 022\n{script}"]
