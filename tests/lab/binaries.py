"""Real programs from conda-forge, installed once into the user's cache. Run as a module, it gives a Python."""

import asyncio
import fcntl
import os
import re
import sys
from pathlib import Path

NEWEST_KUBERNETES = "1.34.3"
KUBERNETES_VERSION = os.environ.get("NODECARE_LAB_KUBERNETES", NEWEST_KUBERNETES)
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nodecare"


def conda_programs(*packages):
    """The bin folder of an environment that holds these packages."""
    prefix = CACHE / re.sub(r"[^\w.]+", "-", "-".join(packages))
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(f"{prefix}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / ".complete").exists():
            asyncio.run(_install(packages, prefix))
            (prefix / ".complete").touch()
    return prefix / "bin"


def kubernetes_programs(version=KUBERNETES_VERSION):
    """etcd, the control plane, kubelet and kubectl."""
    return conda_programs(f"kubernetes-server={version}", f"kubernetes-client={version}", "etcd")


async def _install(packages, prefix):
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], list(packages), virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    print(conda_programs(f"python={sys.argv[1]}") / "python")
